"""The matcher: which columns of a source fill which properties of a target."""

from collections.abc import Sequence

from ontobase.matching.model import Match
from ontobase.ontology.model import Class, Ontology
from ontobase.recognize.targets import lay_out, name_words


def match_class(header: Sequence[str], rows: Sequence[Sequence[str]], ontology: Ontology, cls: Class) -> list[Match]:
    """The matches of a table, given by its header and a sample of its rows, to a class."""
    free = list(lay_out(ontology, cls).targets())
    matches = []
    for column in header:
        name = " ".join(name_words(column))
        if target := next((one for one in free if name in map(str.lower, one.keywords)), None):
            free.remove(target)
            matches.append(Match((column,), (target.name,), shares={"names": 1.0}))
    return matches
