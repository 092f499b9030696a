"""A MkDocs hook that adds the web app manifest, the service worker and its page for the unread."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files

from sitebuild.offline import app
from sitebuild.offline.listing import write_worker


def on_files(files: Files, config: MkDocsConfig) -> None:
    config.theme.static_templates.add("offline/index.html")
    for path, content in app.files(config.site_name, config.site_description or "").items():
        files.append(File.generated(config, path, content=content))


@event_priority(-100)  # After every other hook has written its files.
def on_post_build(config: MkDocsConfig) -> None:
    write_worker(Path(config.site_dir))
