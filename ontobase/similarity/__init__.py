"""How alike texts are: by their vocabulary (term vectors) and by their wording (near duplicates).

`sketches` needs numpy, which is slow to import, so it is imported by name where it is used.
"""

from ontobase.similarity.grouping import groups
from ontobase.similarity.vectors import Vector, cosine, rarities, unit, vector, vectors
from ontobase.similarity.wording import language_of, stems, stop_words, terms, words

__all__ = [
    "Vector",
    "cosine",
    "groups",
    "language_of",
    "rarities",
    "stems",
    "stop_words",
    "terms",
    "unit",
    "vector",
    "vectors",
    "words",
]
