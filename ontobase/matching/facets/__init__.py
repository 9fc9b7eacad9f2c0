"""The four facets. Each looks at a pair of elements in its own way, and gives clues with their strengths."""

Clues = dict[str, float]
