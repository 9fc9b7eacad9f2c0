"""When two values are the same, and the entity that a record's key names. Entities' IRIs must never change."""

from collections.abc import Iterator
from decimal import Context, Decimal
from hashlib import blake2b
from itertools import islice, product
from unicodedata import normalize

from ontobase.ontology.model import Class
from ontobase.output.columns import parts
from ontobase.records.model import Record
from ontobase.values.model import Amount, Term, Url, Value, spell

ENTITY, RECORD = "urn:ontobase:entity:", "urn:ontobase:record:"
_MOST_KEYS = 100
_EXACT = Context(prec=1000)


def folded(value: Value | Record) -> str:
    """Equal for values that differ only in letter case, spacing or trailing zeros."""
    if type(value) is str:
        return " ".join(normalize("NFC", value).casefold().split())
    if isinstance(value, Record):
        pairs = sorted((name, sorted(map(folded, own))) for name, own in value.found.items())
        return "\x1e".join("\x1f".join([name, *own]) for name, own in pairs)
    if isinstance(value, Amount):
        return f"{folded(value.value)} {value.unit or ''}"
    if isinstance(value, Decimal):
        return spell(value.normalize(_EXACT))
    if isinstance(value, Term):
        return value.iri
    return str(value) if isinstance(value, Url) else spell(value)


def key_rows(record: Record, ontology: str) -> Iterator[tuple[str, str]]:
    """The IRI of the record, or of one inside it, with that of an entity that it describes."""
    return ((part.id, entity) for _, part in parts(record) if part.cls.key for entity in entities_of(part, ontology))


def entities_of(record: Record, ontology: str) -> list[str]:
    """None unless it has all of its key. Where a part of that has several values, any one will do, as in OWL."""
    if not record.cls.key:
        return []
    scope, choices = key_holder(record.cls).name, []
    for name in sorted(record.cls.key):
        own = record.found.get(name, ())
        nested = (entity for one in own if isinstance(one, Record) for entity in entities_of(one, ontology))
        choices.append(sorted({*nested} or {*map(folded, own)}))
    texts = ("\0".join([ontology, scope, *one]) for one in islice(product(*choices), _MOST_KEYS))
    return [ENTITY + blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest() for text in texts]


def key_holder(cls: Class) -> Class:
    """The most general class that has this key. Its subclasses share their entities."""
    return [one for one in cls.lineage() if one.key == cls.key][-1]
