"""MkDocs hooks: the fences and their prepared rolls, the glossary, and figures quoted in prose."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from sitebuild.fences import FENCES, render
from sitebuild.glossary import Glossary
from sitebuild.prepared import write_replies
from sitebuild.quoting import Numbers, with_answers


def on_config(config: MkDocsConfig) -> None:
    config.markdown_extensions.append(Glossary(Path(config.docs_dir, "glossary.md")))  # type: ignore[arg-type]
    config.mdx_configs.setdefault("pymdownx.superfences", {})["custom_fences"] = [
        {"name": name, "class": name, "format": render} for name in FENCES
    ]


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if source := page.file.abs_src_path:
        markdown = with_answers(markdown, Path(source).parent)
    numbers = Numbers(markdown)
    if "description" in page.meta:
        page.meta["description"] = numbers.quoted_in(page.meta["description"])
    return numbers.quoted_in(markdown)


def on_post_build(config: MkDocsConfig) -> None:
    write_replies(config)
