"""The command line: the `Puzzle`, its options and reports, and its own commands."""
