"""What the library does with a challenge: solve, count, check, hint, generate and explain."""
