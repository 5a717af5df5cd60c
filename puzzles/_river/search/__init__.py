"""The River Crossing search."""
