"""From words with boxes to lines, columns, forms and tables."""
