"""Builds the static site: `python -m tools.site`. docs/reference/site.md describes the result."""
