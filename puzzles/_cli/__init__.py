"""Arguments and terminal output. Run it as `python -m puzzles`."""
