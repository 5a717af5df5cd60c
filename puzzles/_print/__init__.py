"""Paper: books of puzzles, and parts to cut out."""

from puzzles._print.book import book_pdf

__all__ = ["book_pdf"]
