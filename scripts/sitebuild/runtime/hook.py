"""A MkDocs hook that adds Python to the site, and gives each build's code its own address.

assets/js/ and assets/css/ are published as assets/js-DIGEST/ and assets/css-DIGEST/, so a cache
cannot hand a page another build's code.
"""

import json
import os
import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from sitebuild.runtime.bundle import bundle
from sitebuild.runtime.pyodide import digest

_CODE = re.compile(r"^assets/(js|css)(?=/)")
_IMPORT = re.compile(r'^import [^"(]*"\./([^"]+)"', re.MULTILINE)
_STYLES = "assets/css/site.css"
_OWN_STYLES = re.compile(r'(<link rel="stylesheet" href="[./]*)(assets/css/[^"]+)')
# Indents, blank lines, and comments on lines of their own: none needs a parser to be found.
_FOR_READERS = re.compile(r"^ *(?:(//.*|/\*(?:(?!\*/)[\s\S])*\*/)?\n)?", re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    python = bundle(
        local=os.environ.get("LOCAL_PYODIDE") == "1", compiled=os.environ.get("PRECOMPILE") == "1"
    )
    for name, content in python.files.items():
        files.append(File.generated(config, f"assets/python/{name}", content=content))
    manifest = json.dumps(python.manifest, indent=2)
    files.append(File.generated(config, "assets/js/manifest.json", content=manifest))
    _join_styles(files, config)

    code = [file for file in files if _CODE.match(file.src_uri)]
    for file in code:
        file.content_string = _FOR_READERS.sub("", file.content_string)
    build = digest(*(file.content_bytes for file in code))

    def published(path: str) -> str:
        return _CODE.sub(rf"\g<0>-{build}", path)

    for file in code:
        file.dest_uri = published(file.src_uri)
    config.extra["modules"] = [*map(published, _imported("assets/js/main.js", files))]
    config.extra_css = [*map(published, config.extra_css)]
    for script in config.extra_javascript:
        assert not isinstance(script, str), "Give each script a type in mkdocs.yml."
        script.path = published(script.path)
    return files


def on_page_content(html: str, files: Files, **_: object) -> str:
    """A widget may link to a style sheet that no other page needs."""
    return _OWN_STYLES.sub(lambda found: found[1] + files.src_uris[found[2]].dest_uri, html)


def _imported(script: str, files: Files) -> list[str]:
    """With all that it imports in turn, which a browser would otherwise find a level at a time."""
    found = [script]
    for each in found:
        names = _IMPORT.findall(files.src_uris[each].content_string)
        found += [path for name in names if (path := f"assets/js/{name}") not in found]
    return found


def _join_styles(files: Files, config: MkDocsConfig) -> None:
    """One style sheet compresses a third better than a dozen, and costs one request."""
    sheets = [files.src_uris[path] for path in config.extra_css]
    for sheet in sheets:
        files.remove(sheet)
    joined = "\n".join(sheet.content_string for sheet in sheets)
    files.append(File.generated(config, _STYLES, content=joined))
    config.extra_css = [_STYLES]
