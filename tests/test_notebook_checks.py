"""A wrong figure in a notebook is only named for a reader, but fails the site's build."""

import ast
import shutil
import subprocess
import sys

from scripts.support.steps import ROOT

CONFIG = f"""
site_name: One notebook
exclude_docs: charts.py
hooks: ['{ROOT / "scripts/sitebuild/notebooks.py"}']
plugins:
  - mkdocs-jupyter: {{include: [notebooks/*.py], ignore: [charts.py], execute: true, cache: false}}
"""
NOTEBOOK = """# %% [markdown]
# # Sums
#
# Two and two make five.

# %% tags=["check"]
from charts import claim

with claim("Two and two make five."):
    assert 2 + 2 == 5
"""


def test_a_claim_that_fails_stops_the_build(tmp_path):
    (folder := tmp_path / "docs/notebooks").mkdir(parents=True)
    shutil.copy(ROOT / "docs/notebooks/charts.py", folder)
    (folder / "sums.py").write_text(NOTEBOOK)
    (tmp_path / "mkdocs.yml").write_text(CONFIG)
    command = [sys.executable, "-m", "mkdocs", "build"]
    build = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert build.returncode
    assert "A notebook is wrong. No longer holds: Two and two make five." in build.stderr


def test_every_assertion_is_a_claim_and_every_claim_is_in_a_check():
    claims = 0
    for notebook in set(ROOT.glob("docs/notebooks/*.py")) - {ROOT / "docs/notebooks/charts.py"}:
        for cell in notebook.read_text(encoding="utf-8").split("# %%")[1:]:
            heading, _, code = cell.partition("\n")
            for statement in ast.parse(code).body:
                if ast.unparse(statement).startswith("with claim("):
                    assert '"check"' in heading, notebook.name
                    claims += 1
                else:
                    assert ast.Assert not in map(type, ast.walk(statement)), notebook.name
    assert claims
