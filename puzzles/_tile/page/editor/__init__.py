"""The page's editor for tilings."""
