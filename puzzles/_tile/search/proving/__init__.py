"""Looks for proofs that a board has no tiling. `rules.proofs` says what one is, and checks it."""
