"""The steps of `generate`: draw an answer, lift pieces off it, and add clues."""
