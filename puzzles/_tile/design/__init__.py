"""Finds sets of pieces that solve every date on a board."""
