"""The server of `puzzles play`, and its page. The routes are private to the page."""
