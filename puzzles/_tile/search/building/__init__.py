"""How the pieces of a solid go together, and which solution is the easiest to build."""
