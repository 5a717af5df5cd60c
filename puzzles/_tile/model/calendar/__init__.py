"""Dates, and the boards that show them."""
