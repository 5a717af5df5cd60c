"""The only code that touches cffi: one module for each C search."""
