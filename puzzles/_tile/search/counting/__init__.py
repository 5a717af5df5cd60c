"""Whole counts, tables of counts, counts up to symmetry, and counts that resume."""
