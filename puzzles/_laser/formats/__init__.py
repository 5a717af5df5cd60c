"""Laser Maze files."""
