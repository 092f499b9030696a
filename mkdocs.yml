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
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to light }
  features:
    - content.code.copy
    - navigation.footer
    - navigation.instant
    - navigation.sections

extra:
  repository: !ENV [REPOSITORY_URL, ""]
  generator: false

extra_css:
  - assets/css/book.css
  - assets/css/menu.css
  - assets/css/layers.css
  - assets/css/rules.css
  - assets/css/widget.css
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
  - scripts/sitebuild/previews/hook.py
  - scripts/sitebuild/runtime/hook.py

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

nav:
  - Home: index.md
  - tour.md
  - choose.md
  - history.md
  - compare.md
  - table.md
  - workshop.md
  - card.md
  - disputes.md
  - Questions:
      - All the questions: questions/index.md
      - Losing the spell: questions/spell-loss.md
      - Original and Basic:
          - Initiative in 1974: questions/original-initiative.md
          - Holmes's daggers: questions/holmes-daggers.md
          - Spells in Basic: questions/basic-spell-loss.md
          - Two-handed weapons: questions/two-handed.md
      - AD&D:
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
      - Third edition onward:
          - Improved Initiative: questions/improved-initiative.md
          - A bonus or two rolls: questions/bonus-or-advantage.md
          - Delaying: questions/delaying.md
          - Surprised but first: questions/surprised-and-first.md
          - Alert by sides: questions/alert-by-sides.md
          - Greyhawk's archers: questions/greyhawk-archers.md
      - Any edition:
          - Acting twice running: questions/acting-twice.md
          - Side initiative: questions/side-initiative.md
          - Going first: questions/going-first.md
  - The original game:
      - systems/chainmail-mass.md
      - systems/chainmail-man-to-man.md
      - systems/odnd.md
      - systems/strategic-review.md
      - systems/eldritch-wizardry.md
      - systems/swords-and-spells.md
      - systems/holmes.md
  - Advanced D&D:
      - systems/adnd1.md
      - systems/adnd2.md
      - systems/adnd2-group.md
      - systems/adnd2-individual.md
      - systems/combat-and-tactics.md
  - The Basic line:
      - systems/moldvay.md
      - systems/cook.md
      - systems/mentzer.md
      - systems/cyclopedia.md
  - Third edition onward:
      - systems/dnd3.md
      - systems/dnd35.md
      - systems/dnd4.md
      - systems/dnd5.md
      - systems/dnd5-side.md
      - systems/dnd5-speed-factor.md
      - systems/greyhawk.md
      - systems/dnd2024.md
  - Clones and house rules:
      - systems/osric2.md
      - systems/osric3.md
      - systems/ose.md
      - systems/basic-fantasy.md
      - systems/adnd1-turn-watcher.md
      - systems/house-returning.md
      - systems/house-spriggan.md
  - Descendants:
      - systems/swords-and-wizardry.md
      - systems/popcorn.md
      - systems/demon-lord.md
      - systems/shadowdark.md
  - Notebooks:
      - Spell loss: notebooks/spell-loss.py
      - Ties and double turns: notebooks/ties.py
      - Weapon choice: notebooks/weapons.py
      - Side or individual: notebooks/lethality.py
  - Reference:
      - features.md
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
      - manual/architecture.md
      - manual/contributing.md
      - manual/publishing.md
      - manual/speed.md
