"""Indirect matches. Each module proposes one family of them, with all that it takes to carry them out."""
