"""Folding tiles. The public names are those of `puzzles.fold`."""
