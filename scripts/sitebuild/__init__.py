"""Build time only: the Markdown fences and the pages that are generated."""
