"""What `from` can name: a property, an IRI that properties have, or a record's own keys."""

from collections.abc import Iterator, Sequence

from ontobase.errors import did_you_mean
from ontobase.ontology.iris import COMMON_PREFIXES, is_valid_iri
from ontobase.ontology.model import Class, Ontology
from ontobase.ontology.specs import Key
from ontobase.ontology.yaml_file import YamlFile
from ontobase.output.columns import column_names, leaves

_SAME_VOCABULARY = {
    "http://purl.org/dc/elements/1.1/": COMMON_PREFIXES["dcterms"],
    "http://schema.org/": COMMON_PREFIXES["schema"],
}


def _canonical(iri: str) -> str:
    return next((new + iri[len(old) :] for old, new in _SAME_VOCABULARY.items() if iri.startswith(old)), iri)


class Sources:
    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self._prefixes = {**ontology.prefixes, **COMMON_PREFIXES}
        self._names = {*column_names(ontology, cls), "_review"}
        self._leaves = dict(leaves(ontology, cls))

    def choices(self, file: YamlFile, key: Key, written: Sequence[str], is_date: bool) -> tuple[tuple[str, ...], ...]:
        found = (tuple(self._named(file, (*key, index), one, is_date)) for index, one in enumerate(written))
        return tuple(filter(None, found))

    def _named(self, file: YamlFile, key: Key, written: str, is_date: bool) -> Iterator[str]:
        prefix, colon, local = written.partition(":")
        if colon:
            iri = self._prefixes[prefix] + local if prefix in self._prefixes else written
            if not is_valid_iri(iri):
                file.report(key, f"{written!r} is not an IRI", "Write a full IRI, or a property's name, in `from`.")
            yield from self._with_iri(_canonical(iri))
        elif written not in self._names:
            file.report(key, f"there is no property {written!r}", did_you_mean(written, self._names))
        elif is_date and not (written in self._leaves and self._leaves[written][-1].frame.type in ("date", "year")):
            file.report(key, f"{written} holds no dates", "Remove `date`, or give the property the frame date.")
        else:
            yield written

    def _with_iri(self, iri: str) -> Iterator[str]:
        """A nested record, such as an author with an affiliation, stands for its name."""
        for name, (top, *inner) in self._leaves.items():
            if _canonical(top.iri) == iri and [one.name for one in inner] in ([], ["name"]):
                yield name

    def gives_several(self, names: Sequence[str]) -> bool:
        path = self._leaves.get(names[0]) or self._leaves.get(names[0].removesuffix("_unit"), ())
        return len(names) > 1 or names[0] == "_warnings" or any(prop.count.many for prop in path)
