"""Laser Maze on the command line and on the page."""
