"""A MkDocs hook that adds the web app manifest."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from sitebuild.offline import app


def on_files(files: Files, config: MkDocsConfig) -> None:
    for path, content in app.files(config.site_name, config.site_description or "").items():
        files.append(File.generated(config, path, content=content))
