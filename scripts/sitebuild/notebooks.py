"""MkDocs hooks for the notebooks: dresses them as the site's own pages, and writes downloads."""

import os
import re
from pathlib import Path

import jupytext
from bs4 import BeautifulSoup, Tag
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from rulescore.render.markup import Markup, join, tag
from sitebuild import wheel

FOLDER = "notebooks"
_CHARTS_IMPORT = re.compile(r"^from charts import .*\n+", re.MULTILINE)
_FIRST_CODE_CELL = re.compile(r"^(?=# %%$)", re.MULTILINE)
_HOW_TO_RUN = """\
# %% [markdown]
# To run this you need Python 3.11 or later, and the package that the site offers:
#
#     python -m pip install {wheel}
#
# As a script it prints its charts as text. As a notebook it draws them, and also needs:
#
#     python -m pip install matplotlib jupyterlab
#
# Change any number. Each claim in the text that then fails is named, and the rest still runs.

"""


def on_config(config: MkDocsConfig) -> None:
    # Each kernel starts in the build's folder, from which it could not import charts.py.
    paths = [str(Path(config.docs_dir, FOLDER)), *os.getenv("PYTHONPATH", "").split(os.pathsep)]
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, paths)))


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """Keeps the cells and drops Jupyter's 600 KB of styles and scripts, some of which call CDNs."""
    if not _is_notebook(page):
        return html
    cells = BeautifulSoup(html, "html.parser").select(".jp-Cell:not(.jp-Cell *)")
    for key, element in (("title", "h1"), ("description", "p")):
        page.meta[key] = " ".join(cells[0].select(element)[0].text.removesuffix("¶").split())
    opening, *rest = map(_cell, cells)
    _write_downloads(page, config, files)
    return tag("div", opening, _downloads(page.file.name), rest, class_="notebook")


def _write_downloads(page: Page, config: MkDocsConfig, files: Files) -> None:
    notebook = Path(config.docs_dir, page.file.src_uri)
    source = _HOW_TO_RUN.format(wheel=wheel.address(files, config.site_url))
    source += _standalone(notebook, config.site_url)
    script = Path(page.file.abs_dest_path).with_name(notebook.name)
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(source, encoding="utf-8")
    jupytext.write(jupytext.reads(source, "py:percent"), script.with_suffix(".ipynb"))


def _standalone(notebook: Path, site_url: str | None) -> str:
    """The notebook with charts.py as a cell of its own, and with links that work from anywhere."""
    charts = notebook.with_name("charts.py").read_text(encoding="utf-8")
    source = _CHARTS_IMPORT.sub("", notebook.read_text(encoding="utf-8"))
    opening, rest = _FIRST_CODE_CELL.split(source, maxsplit=1)
    whole = f"{opening}# %%\n{charts}\n\n{rest}"
    return whole.replace("](../../", f"]({site_url}") if site_url else whole


def _is_notebook(page: Page) -> bool:
    return page.file.src_uri.endswith(".py")


def _downloads(name: str) -> Markup:
    notebook, script = (f"{name}.{ending}" for ending in ("ipynb", "py"))
    return tag(
        "p",
        "Download this ",
        tag("a", "notebook", href=notebook, download=notebook),
        " or its ",
        tag("a", "script", href=script, download=script),
        ", and ",
        tag("a", "run it yourself", href="../../manual/python/#notebooks"),
        ". Or edit and run any cell here, with its charts as text.",
        class_="aside",
    )


def _cell(cell: Tag) -> Markup:
    if text := cell.select_one(".jp-RenderedMarkdown"):
        for link in text.select(".anchor-link"):
            link["class"] = "headerlink"
        return Markup(text.decode_contents())
    source = (Markup(each.decode_contents()) for each in cell.select(".jp-InputArea pre"))
    code = tag("rules-example", tag("div", tag("pre", tag("code", source)), class_="highlight"))
    outputs = cell.select(".jp-OutputArea-output")
    if "celltag_check" not in cell["class"]:
        return join(code, map(_output, outputs))
    # A claim that fails only says so, for the sake of a reader who has changed a number.
    if outputs:
        raise PluginError("A notebook is wrong. " + "".join(each.text for each in outputs).strip())
    return tag("details", tag("summary", "Check these figures"), code)


def _output(output: Tag) -> Markup:
    if plot := output.find("img"):
        return tag("figure", Markup(plot))
    return tag("p", tag("samp", output.text.strip()), class_="aside")
