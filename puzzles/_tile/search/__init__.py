"""How tilings are found and counted."""
