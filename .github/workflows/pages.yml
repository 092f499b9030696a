name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    # Named, since the packages below are. It comes with Chrome, Firefox and geckodriver.
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install WebKit
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends webkit2gtk-driver xvfb
      - run: python scripts/check.py --other-browsers
      - run: python scripts/build_site.py
        env:
          SITE_URL: ${{ vars.SITE_URL || steps.pages.outputs.base_url }}
          REPOSITORY_URL: ${{ vars.REPOSITORY_URL || format('{0}/{1}', github.server_url, github.repository) }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
