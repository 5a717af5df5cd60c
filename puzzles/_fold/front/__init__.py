"""Folding tiles on the command line and on the page."""
