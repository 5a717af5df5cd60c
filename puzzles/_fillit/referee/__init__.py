"""Tests other people's fillit programs."""
