"""Arguments and terminal output. Run it as `python -m puzzles`."""

__all__: list[str] = []
