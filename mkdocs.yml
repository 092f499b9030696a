site_name: Who Strikes First?
site_description: An annotated history of D&D initiative in which every rule runs.
site_url: !ENV SITE_URL
copyright: >-
  An unofficial fan work, not approved or endorsed by Wizards of the Coast.
  Researched by language models from the sources listed, with no printed book at hand.

theme:
  name: material
  custom_dir: scripts/sitebuild/theme
  font: false
  favicon: assets/die.svg
  icon:
    logo: material/dice-5-outline
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
  features:
    - content.code.copy
    - navigation.footer
    - navigation.instant

extra:
  repository: !ENV [REPOSITORY_URL, ""]
  generator: false

extra_css:
  - assets/css/book.css
  - assets/css/menu.css
  - assets/css/layers.css
  - assets/css/rules.css
  - assets/css/widget.css
  - assets/css/steps.css
  - assets/css/picture.css
  - assets/css/analysis.css
  - assets/css/figures.css
  - assets/css/disputes.css
  - assets/css/notebooks.css
  - assets/css/runner.css
  - assets/css/editor.css
  - assets/css/cite.css
  - assets/css/access.css
  - assets/css/print.css

extra_javascript:
  - path: assets/js/main.js
    type: module

exclude_docs: |
  __pycache__/
  /notebooks/charts.py

hooks:
  - scripts/sitebuild/hooks.py
  - scripts/sitebuild/notebooks.py
  - scripts/sitebuild/search.py
  - scripts/sitebuild/layers.py
  - scripts/sitebuild/runnable.py
  - scripts/sitebuild/wheel.py
  - scripts/sitebuild/reporting.py
  - scripts/sitebuild/styles.py
  - scripts/sitebuild/previews/hook.py
  - scripts/sitebuild/runtime/hook.py
  - scripts/sitebuild/offline/hook.py

validation:
  # MkDocs cannot see the anchors that fences make. The tests check them in the built site.
  anchors: ignore

plugins:
  - search
  - mkdocs-jupyter:
      include: ["notebooks/*.py"]
      ignore: ["*.md", "charts.py"]
      ignore_h1_titles: true
      execute: true
      allow_errors: false
      # The cache would keep its figures after a rule had changed.
      cache: false

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - smarty
  - toc:
      permalink: true

not_in_nav: /link.md

# One section is open at a time, and one group within it. At most 30 lines may show at once.
nav:
  - Home: index.md
  - Learn:
      - tour.md
      - history.md
      - choose.md
      - compare.md
      - features.md
      - The editions:
          - OD&D and Chainmail:
              - "Chainmail: mass battle": systems/chainmail-mass.md
              - "Chainmail: man-to-man": systems/chainmail-man-to-man.md
              - OD&D (1974): systems/odnd.md
              - Strategic Review FAQ: systems/strategic-review.md
              - Eldritch Wizardry: systems/eldritch-wizardry.md
              - Swords & Spells: systems/swords-and-spells.md
          - Basic, B/X and BECMI:
              - Holmes Basic: systems/holmes.md
              - "B/X: Basic (Moldvay)": systems/moldvay.md
              - "B/X: Expert (Cook)": systems/cook.md
              - BECMI (Mentzer): systems/mentzer.md
              - Rules Cyclopedia: systems/cyclopedia.md
          - AD&D 1e and 2e:
              - AD&D 1e: systems/adnd1.md
              - AD&D 2e: systems/adnd2.md
              - "2e: group initiative": systems/adnd2-group.md
              - "2e: individual initiative": systems/adnd2-individual.md
              - "2e: Combat & Tactics": systems/combat-and-tactics.md
          - 3e, 4e and 5e:
              - 3e (3.0): systems/dnd3.md
              - 3.5e: systems/dnd35.md
              - 4e: systems/dnd4.md
              - 5e (2014): systems/dnd5.md
              - "5e: side initiative": systems/dnd5-side.md
              - "5e: speed factor": systems/dnd5-speed-factor.md
              - "5e: Greyhawk Initiative": systems/greyhawk.md
              - 5e (2024): systems/dnd2024.md
          - Old-school clones:
              - OSRIC 2: systems/osric2.md
              - OSRIC 3.0: systems/osric3.md
              - Old-School Essentials: systems/ose.md
              - Basic Fantasy: systems/basic-fantasy.md
              - Swords & Wizardry: systems/swords-and-wizardry.md
          - Other games, house rules:
              - Shadowdark: systems/shadowdark.md
              - Shadow of the Demon Lord: systems/demon-lord.md
              - Popcorn initiative: systems/popcorn.md
              - Turn Watcher's AD&D: systems/adnd1-turn-watcher.md
              - Returning Attacks: systems/house-returning.md
              - Spriggan's Den: systems/house-spriggan.md
  - Run a fight:
      - At the table: table.md
      - card.md
      - workshop.md
  - Settle an argument:
      - Questions:
          - All the questions: questions/index.md
          - Losing the spell: questions/spell-loss.md
          - On OD&D and Basic:
              - Initiative in 1974: questions/original-initiative.md
              - Holmes's daggers: questions/holmes-daggers.md
              - Spells in Basic: questions/basic-spell-loss.md
              - Two-handed weapons: questions/two-handed.md
          - On AD&D:
              - Dice that spoil a spell: questions/spoiling-dice.md
              - Magic missile in 1e: questions/interrupting-magic-missile.md
              - Page 65 or 66: questions/page-65-or-66.md
              - The speed subtraction: questions/speed-subtraction.md
              - When casting begins: questions/casting-start.md
              - Weapon speed: questions/weapon-speed.md
              - Charges: questions/charge.md
              - Length of surprise: questions/surprise-length.md
              - The example of melee: questions/example-of-melee.md
              - Magic missile in 2e: questions/magic-missile.md
          - On 3e, 4e and 5e:
              - Improved Initiative: questions/improved-initiative.md
              - A bonus or two rolls: questions/bonus-or-advantage.md
              - Delaying: questions/delaying.md
              - Surprised but first: questions/surprised-and-first.md
              - Alert by sides: questions/alert-by-sides.md
              - Greyhawk's archers: questions/greyhawk-archers.md
          - On any edition:
              - Acting twice running: questions/acting-twice.md
              - Side initiative: questions/side-initiative.md
              - Going first: questions/going-first.md
      - In depth:
          - disputes.md
          - Notebooks:
              - Spell loss: notebooks/spell-loss.py
              - Ties and double turns: notebooks/ties.py
              - Weapon choice: notebooks/weapons.py
              - Side or individual: notebooks/lethality.py
  - Reference:
      - glossary.md
      - bibliography.md
      - method.md
      - licences.md
  - Manual:
      - manual/widget.md
      - manual/table.md
      - manual/house-rules.md
      - manual/encounters.md
      - manual/spells.md
      - manual/stat-blocks.md
      - manual/command-line.md
      - manual/links.md
      - manual/python.md
      - manual/browsers.md
      - manual/architecture.md
      - manual/contributing.md
      - manual/publishing.md
      - manual/speed.md
