"""A MkDocs hook that rewrites our style sheets for the oldest browsers supported."""

import json
from pathlib import Path

from lightningcss import process_stylesheet
from mkdocs.structure.files import Files

BROWSERS = json.loads((Path(__file__).parents[2] / "package.json").read_bytes())["browserslist"]


def on_files(files: Files, **_: object) -> None:
    for sheet in files.css_files():
        if sheet.src_uri.startswith("assets/css/"):
            sheet.content_string = process_stylesheet(
                sheet.content_string, filename=sheet.src_uri, browsers_list=BROWSERS
            )
