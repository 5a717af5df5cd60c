"""A challenge and its answers as people know them: with names, labels and dates."""
