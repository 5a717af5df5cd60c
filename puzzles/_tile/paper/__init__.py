"""Cards, leaflets and the rules, for print."""
