"""A value's evidence as a Web Annotation, whose body is the statement and whose target is the text that was read.

It is spelt as N-Triples, as making a `Triple` of each of its two dozen statements takes several times as long.
"""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from pyoxigraph import Literal

from ontobase.document.place import Place
from ontobase.output.literals import term_text
from ontobase.output.vocabulary import DCTERMS, OA, OB, PROV, RDF, XSD
from ontobase.records.model import Evidence

_TEXT_FRAGMENTS = "<http://tools.ietf.org/rfc/rfc5147>"
_OA, _OB, _RDF, _TYPE = OA.iri, OB.iri, RDF.iri, str(RDF["type"])
_OFFSET = str(XSD["nonNegativeInteger"])


def annotation_lines(iri: str, claim: tuple[str, str, str], entry: Evidence, source: str) -> Iterator[str]:
    """Each without its ending. The claim's three terms and the source are spelt already."""
    statement, target = f"<{iri}/statement>", f"<{iri}/target>"
    yield f"<{iri}> {_TYPE} <{_OA}Annotation>"
    yield f"<{iri}> <{_OA}hasBody> {statement}"
    yield f"<{iri}> <{_OA}hasTarget> {target}"
    yield f"<{iri}> <{_OB}rule> {term_text(entry.rule)}"
    yield f"<{iri}> <{_OB}confidence> {_confidence(entry.confidence)}"
    yield f"{statement} {_TYPE} <{_RDF}Statement>"
    for role, own in zip(("subject", "predicate", "object"), claim, strict=True):
        yield f"{statement} <{_RDF}{role}> {own}"
    # Not wasDerivedFrom, which in a single graph would make statements answer a query for records.
    yield f"{statement} <{PROV.iri}wasQuotedFrom> {target}"
    yield from _target_lines(f"{iri}/target", entry, source)


@lru_cache(maxsize=256, typed=True)
def _confidence(confidence: float) -> str:
    return term_text(Decimal(repr(confidence)))


def _target_lines(iri: str, entry: Evidence, source: str) -> list[str]:
    selectors = _selectors(entry)
    lines = [f"<{iri}> {_TYPE} <{_OA}SpecificResource>", f"<{iri}> <{_OA}hasSource> {source}"]
    lines += _page_lines(iri, entry.place)
    lines += [f"<{iri}> <{_OA}hasSelector> <{iri}/{kind}>" for kind in selectors]
    for kind, said in selectors.items():
        lines += [f"<{iri}/{kind}> {one}" for one in (f"{_TYPE} <{_OA}{kind}>", *said)]
    return lines


def _page_lines(iri: str, place: Place) -> Iterator[str]:
    if place.page is not None:
        yield f"<{iri}> <{_OB}page> {term_text(place.page)}"
    if place.box is not None:
        yield f"<{iri}> <{_OB}box> {Literal(','.join(map(repr, place.box)))}"


def _selectors(entry: Evidence) -> dict[str, list[str]]:
    """The predicates and objects of each kind."""
    selectors = {
        "TextPositionSelector": [f'<{_OA}start> "{entry.start}"^^{_OFFSET}', f'<{_OA}end> "{entry.end}"^^{_OFFSET}'],
        "TextQuoteSelector": [f"<{_OA}exact> {term_text(entry.text)}"],
    }
    if path := entry.place.path:
        kind = "XPathSelector" if path.startswith("/") else "FragmentSelector"
        selectors[kind] = [f"<{_RDF}value> {term_text(path)}"]
        if path.startswith(("line=", "char=")):
            selectors[kind].append(f"{DCTERMS['conformsTo']} {_TEXT_FRAGMENTS}")
    return selectors
