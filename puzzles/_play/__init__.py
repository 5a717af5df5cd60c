"""What the page may ask of a puzzle, with no HTTP."""
