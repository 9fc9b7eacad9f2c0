"""The knowledge base: one SQLite file of sources, records and decisions, and SPARQL over it."""
