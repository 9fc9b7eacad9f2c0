"""Plain questions: from an ontology's own words and recognizers to SPARQL."""
