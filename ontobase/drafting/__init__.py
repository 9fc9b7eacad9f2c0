"""Draft an ontology, for a person to edit, from an OWL file, a table or a page."""
