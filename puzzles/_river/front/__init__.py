"""River Crossing on the command line and on the page."""
