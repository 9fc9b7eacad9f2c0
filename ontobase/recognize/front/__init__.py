"""Candidates for what a document says of itself: its title, authors, date and language."""
