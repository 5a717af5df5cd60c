"""Tilings and calendar puzzles on the command line and on the page."""
