"""What a puzzle offers the command line (`Puzzle`) and the page (`Game`)."""
