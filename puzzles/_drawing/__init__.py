"""Pictures: the model that every puzzle draws in, and its export as SVG and PNG."""
