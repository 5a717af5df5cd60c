"""fillit. The public names are those of `puzzles.fillit`."""
