"""What the puzzles share. The public names are exported by `puzzles`."""

__all__: list[str] = []
