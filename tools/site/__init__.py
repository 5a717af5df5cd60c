"""Builds the static site: `python -m tools.site`. docs/site.md describes the result."""
