"""Tilings and calendar puzzles. The public names are those of `puzzles.tile`."""
