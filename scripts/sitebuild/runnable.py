"""A MkDocs hook that marks each block of Python, for example.js to give it Edit and Run."""

import re

from mkdocs.config.defaults import MkDocsConfig

_PYTHON = re.compile(r'<div class="language-(?:python|pycon) highlight">.*?</div>', re.DOTALL)


def on_config(config: MkDocsConfig) -> None:
    config.mdx_configs.setdefault("pymdownx.highlight", {})["pygments_lang_class"] = True


def on_page_content(html: str, **_: object) -> str:
    return _PYTHON.sub(r"<rules-example>\g<0></rules-example>", html)
