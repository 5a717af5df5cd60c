"""Paper: books of puzzles, and parts to cut out."""
