"""A MkDocs hook that builds the package's wheel, and offers it under downloads/.

A page links to it as `downloads/rulescore.whl`, and writes WHEEL_ADDRESS where pip needs it.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from sitebuild.runtime.pyodide import ROOT

_LINKED_AS = "downloads/rulescore.whl"


def built() -> tuple[str, bytes]:
    """Its name, which pip reads, and its content."""
    with TemporaryDirectory() as folder:
        [wheel] = map(Path, WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"]))
        return wheel.name, wheel.read_bytes()


def address(files: Files, site_url: str | None) -> str:
    """What to give pip. If the site does not know where it is, the reader downloads the file."""
    url = files.src_uris[_LINKED_AS].url
    return site_url + url if site_url else Path(url).name


def on_files(files: Files, config: MkDocsConfig) -> None:
    name, content = built()
    wheel = File.generated(config, _LINKED_AS, content=content)
    wheel.dest_uri = f"downloads/{name}"
    files.append(wheel)


def on_page_markdown(markdown: str, config: MkDocsConfig, files: Files, **_: object) -> str:
    return markdown.replace("WHEEL_ADDRESS", address(files, config.site_url))
