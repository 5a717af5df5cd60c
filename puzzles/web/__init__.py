"""The page of `puzzles play`. Nothing here is public: the routes are private to the page."""

__all__: list[str] = []
