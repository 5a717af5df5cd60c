"""The game on the page, and its editor."""
