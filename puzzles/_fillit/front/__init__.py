"""fillit on the command line and on the page."""
