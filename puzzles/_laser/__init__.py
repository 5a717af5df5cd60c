"""Laser Maze. The public names are those of `puzzles.laser`."""
