"""Sets up, and writes the site to site/."""

import argparse
import os

from support import website
from support.environment import NPM, set_up_node, set_up_python
from support.steps import ROOT, announce


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--local", action="store_true", help="serve Pyodide from the site, not from its CDN"
    )
    parser.add_argument(
        "--url",
        default=os.environ.get("SITE_URL", ""),
        help="the address at which the site will be served (default: $SITE_URL)",
    )
    parser.add_argument(
        "--repository",
        default=os.environ.get("REPOSITORY_URL", ""),
        help="the repository in which readers report errors (default: $REPOSITORY_URL)",
    )
    options = parser.parse_args()

    if options.local or NPM:
        set_up_node()
    set_up_python("site")
    website.build(ROOT / "site", options.url, local=options.local, repository=options.repository)
    announce("The site is in site/")
    if not NPM:
        print("Node.js was not found, so nothing is precompiled and Python will start slowly.")
    if not options.url:
        print("Before publishing, build with --url: without it, Python restarts on every page.")


if __name__ == "__main__":
    main()
