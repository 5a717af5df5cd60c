"""The only code that touches cffi: one private module for each C search."""

__all__: list[str] = []
