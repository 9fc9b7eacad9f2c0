"""IRIs, values and phrases as SPARQL writes them. Only here does a question's text enter a query."""

import re
from collections.abc import Iterable
from functools import cache

from pyoxigraph import NamedNode

from ontobase.matching.thesaurus import unaccented
from ontobase.ontology.model import Ontology, Property
from ontobase.output.literals import value_to_term
from ontobase.output.vocabulary import RDF, XSD, own_prefixes
from ontobase.values.model import Number, Term, Value, spell

_LOCAL_NAME = re.compile(r"[A-Za-z_][A-Za-z\d_]*")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]()|]")
_LATIN_LETTERS = range(0xC0, 0x250)


class Terms:
    """Writes the terms of one query, and remembers which prefixes they need."""

    def __init__(self, ontology: Ontology) -> None:
        self._namespace = ontology.namespace
        self._prefixes = {"rdf": RDF.iri, "xsd": XSD.iri} | {
            prefix: iri for prefix, iri in own_prefixes(ontology).items() if prefix not in ("rdf", "xsd")
        }
        self._used: dict[str, str] = {}

    def iri(self, iri: str) -> str:
        for prefix, namespace in self._prefixes.items():
            if iri.startswith(namespace) and _LOCAL_NAME.fullmatch(local := iri.removeprefix(namespace)):
                self._used[prefix] = namespace
                return f"{prefix}:{local}"
        return str(NamedNode(iri))

    def unit_of(self, prop: Property) -> str:
        return self.iri(f"{self._namespace}{prop.name}_unit")

    def xsd(self, name: str) -> str:
        return self.iri(XSD.iri + name)

    def value(self, value: Value) -> str:
        if isinstance(value, Term):
            return self.iri(value.iri)
        if isinstance(value, Number):
            return spell(value)
        term = value_to_term(value)
        if isinstance(term, NamedNode) or term.datatype == XSD["string"]:
            return str(term)
        return f"{value_to_term(term.value)}^^{self.iri(term.datatype.value)}"

    def finished(self, lines: Iterable[str]) -> str:
        body = list(lines)
        return "\n".join([*(f"PREFIX {prefix}: <{iri}>" for prefix, iri in sorted(self._used.items())), *body])


def whole_words(phrases: Iterable[str]) -> str:
    """A regular expression for any of some phrases, as they are spelt."""
    either = "|".join(_SPECIAL.sub(r"\\\g<0>", phrase) for phrase in phrases)
    return rf"(^|\P{{L}})({either})($|[^\w-]|-\D)"


def any_spelling(keys: Iterable[str]) -> str:
    """A regular expression that finds at least the words with these keys, whatever their accents."""
    words = (re.sub(r"(?<=\D)(?=\d)", "-?", key, count=1).replace("ss", "(ss|ß)") for key in keys)
    either = "|".join("".join(_accented().get(letter, letter) for letter in word) for word in words)
    return rf"(^|\P{{L}})({either})($|\P{{L}})"


@cache
def _accented() -> dict[str, str]:
    letters: dict[str, str] = {}
    for letter in filter(str.islower, map(chr, _LATIN_LETTERS)):
        if (plain := unaccented(letter)) != letter and len(plain) == 1:
            letters[plain] = letters.get(plain, plain) + letter
    return {plain: f"[{variants}]" for plain, variants in letters.items()}
