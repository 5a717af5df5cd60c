"""The Makefile's scripts."""
