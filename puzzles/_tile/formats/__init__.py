"""Tiling puzzles and answers as files."""
