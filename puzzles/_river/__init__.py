"""River Crossing. The public names are those of `puzzles.river`."""
