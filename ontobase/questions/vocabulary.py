"""All that a phrase can mean in a question about one class."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ontobase.matching.thesaurus import root, row_numbers
from ontobase.ontology.model import Class, Frame, Ontology, Property
from ontobase.ontology.names import name_words, without_fillers
from ontobase.ontology.patterns import spellings
from ontobase.questions.model import Field
from ontobase.questions.words import Key, degrees, grammar, key_of, number_forms, rows, stem
from ontobase.recognize.targets import Shape, Target, denials_of, lay_out
from ontobase.values.model import Term
from ontobase.values.units import dimension_of, unit_of

_NO_ROLES = ("low", "high", "size", "room", "forms", "degrees up", "degrees down")
_AMOUNTS = ("integer", "number", "money", "quantity")
OWN, HINTED, IMPLIED, GUESSED, SYNONYM = 0, 1, 2, 10, 20
"""How firmly a word belongs to a field: of two fields, the one with the lower rank has it."""


class Role(NamedTuple):
    name: str


class Keyword(NamedTuple):
    field: Field
    rank: int
    denied: bool = False


class Adjective(NamedTuple):
    """One with no field, such as "high", suits any."""

    field: Field | None
    rank: int
    sign: int
    degree: int


class Text(NamedTuple):
    """Words of a field's values: the whole `values` that they spell, or else `phrases` to look for in any value."""

    field: Field
    values: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()
    is_whole: bool = True
    is_unseen: bool = False


class Figure(NamedTuple):
    """A number, a date or the like, as the frame of that kind found it. `field` is one whose own pattern did."""

    kind: str
    text: str
    field: Field | None = None


Meaning = Role | Keyword | Adjective | Text | Figure | Class


class Vocabulary:
    def __init__(self, ontology: Ontology, cls: Class) -> None:
        self.ontology, self.cls = ontology, cls
        self.fields: list[Field] = []
        self._meanings: dict[Key, list[Meaning]] = {}
        self._roles: dict[Key, list[Meaning]] = {}
        for part, phrases in grammar().items():
            for phrase in phrases if part not in _NO_ROLES else ():
                self._roles.setdefault(key_of(phrase), []).append(Role(part))
        self._add_adjectives(None, GUESSED, grammar()["low"], grammar()["high"])
        self._add_shape(lay_out(ontology, cls), ())
        self._add_classes()
        self._add_size()
        self.longest = max(map(len, (*self._meanings, *self._roles)))

    def meanings(self, key: Key) -> list[Meaning]:
        """Those of a phrase, with its last word in the singular or the plural unless it is a function word."""
        if key in self._roles:
            own = self._meanings.get(key, [])
            denies = Role("not") in self._roles[key]  # The "no" of "item no" would hide a denial.
            return self._roles[key] + [one for one in own if not (denies and isinstance(one, Keyword))]
        exact, *others = (self._meanings.get((*key[:-1], form), []) for form in number_forms(key[-1]))
        varied = [one for found in others for one in found if not isinstance(one, Adjective)]
        return exact + [one for one in varied if not (exact and isinstance(one, Text))]

    def guesses(self, word: str) -> list[Meaning]:
        """What a word may mean by its root, or else by a synonym."""
        synonyms = row_numbers("synonyms")
        senses = frozenset().union(*(synonyms.get(form, ()) for form in number_forms(word)))
        roots = set(map(root, number_forms(word)))
        found = [one for known, one in self._single_words if root(known) in roots or stem(known) == stem(word)]
        rank = GUESSED if found else SYNONYM
        found = found or [one for known, one in self._single_words if senses.intersection(synonyms.get(known, ()))]
        return [one._replace(rank=rank + one.rank) if isinstance(one, Keyword) else one for one in found]

    def names(self, word: str) -> bool:
        """Whether it is a keyword or a lexicon entry."""
        return any(isinstance(one, Keyword | Text) for one in self.meanings((word,)))

    @cached_property
    def words(self) -> list[str]:
        """Those that mean something by themselves, with the plurals of nouns."""
        own = [key[0] for key in self._meanings if len(key) == 1]
        plurals = [f"{word}s" for word in own if not any(isinstance(one, Adjective) for one in self._meanings[word,])]
        return sorted({*own, *plurals, *(key[0] for key in self._roles if len(key) == 1)})

    @cached_property
    def _single_words(self) -> list[tuple[str, Keyword | Class]]:
        pairs = ((key[0], one) for key, found in self._meanings.items() if len(key) == 1 for one in found)
        return [(word, one) for word, one in pairs if isinstance(one, Keyword | Class) and (word,) not in self._roles]

    def _add(self, phrases: Iterable[str], meaning: Meaning) -> None:
        for key in filter(None, map(key_of, phrases)):
            self._meanings.setdefault(key, []).append(meaning)

    def _add_classes(self) -> None:
        for cls in dict.fromkeys((*self.cls.lineage(), *self.ontology.family(self.cls))):
            parts = name_words(cls.name)
            is_general = cls in self.cls.lineage()
            topics = [word for word in cls.keywords if not is_general or key_of(word) not in self._meanings]
            self._add((" ".join(parts), "".join(parts), *topics), cls)
        own = name_words(self.cls.name)
        if self.cls is self.ontology.record_class():
            own += name_words(self.ontology.name)
        self._add((word for word in own if (word,) not in self._meanings), self.cls)

    def _add_size(self) -> None:
        """The "largest" thing has the most of its only number, unless a property's name says what else that is."""
        scales = [one for found in self._meanings.values() for one in found if isinstance(one, Adjective)]
        described = {one.field for one in scales if one.rank < IMPLIED}
        open_ = [one for one in self.fields if one.kind in _AMOUNTS and not one.many and one not in described]
        for word in grammar()["size"] if len(open_) == 1 else ():
            sign = 1 if word in grammar()["high"] else -1
            for form, degree, turn in (one for one in degrees(word) if one[1]):
                self._add([form], Adjective(open_[0], GUESSED, sign * turn, degree))

    def _add_shape(self, shape: Shape, links: tuple[Property, ...]) -> None:
        entries = {word for one in shape.targets() if links for word in spellings(one.frame.lexicon)}
        for part in shape.parts.values():
            assert part.prop
            path = (*links, part.prop)
            self.fields.append(field := Field(path, "nested" if isinstance(part, Shape) else part.frame.type))
            if isinstance(part, Shape):
                names = (part.prop.name, part.classes[0].name)
                self._add((*(" ".join(name_words(name)) for name in names), *field.frame.keywords), Keyword(field, OWN))
                self._add_shape(part, path)
            else:
                self._add_target(part, field, entries)
            self._add_implied(field)

    def _add_target(self, target: Target, field: Field, entries: set[str]) -> None:
        # To extraction "his son" is a keyword of a relative's name. To a question it is the relation.
        keywords = {*target.keywords, " ".join(without_fillers(field.prop.name))} - entries
        denials = {one for word in keywords for one in denials_of(word)} if field.kind == "boolean" else set()
        self._add(sorted(keywords - denials), Keyword(field, HINTED if field.path[1:] else OWN))
        self._add(sorted(denials), Keyword(field, OWN, denied=True))
        hints = [*target.hints, *(" ".join(name_words(link.name)) for link in field.path[:-1])]
        hints = [hint for hint in hints if hint not in grammar()["filler"]]
        self._add(hints, Keyword(field, IMPLIED if field.path[1:] else HINTED))
        for entry in field.frame.lexicon:
            self._add(spellings([entry]), Text(field, (Term(entry.name, entry.iri) if entry.iri else entry.name,)))
        for frame in _lineage(field.frame):
            self._add_adjectives(field, OWN if frame.base else IMPLIED, frame.less, frame.more)

    def _add_implied(self, field: Field) -> None:
        """The words that go with its name, its type or its dimension."""
        unit = unit_of(field.frame.unit or "") if field.kind == "quantity" else None
        named = {form for word in name_words(field.prop.name) for form in number_forms(word)}
        typed = {field.kind, dimension_of(unit) if unit else "", *(frame.name for frame in _lineage(field.frame))}
        for row in rows("names"):
            signs, less, more, keywords = ([] if cell == "-" else cell.split(", ") for cell in row)
            if not (named | typed).isdisjoint(signs):
                self._add(keywords, Keyword(field, IMPLIED + len(field.path) - 1))
                if field.is_ordered:
                    self._add_adjectives(field, IMPLIED if named.isdisjoint(signs) else HINTED, less, more)

    def _add_adjectives(self, field: Field | None, rank: int, less: Iterable[str], more: Iterable[str]) -> None:
        for sign, adjectives in ((-1, less), (1, more)):
            for form, degree, turn in (one for adjective in adjectives for one in degrees(adjective.lower())):
                self._add([form], Adjective(field, rank, sign * turn, degree))


def _lineage(frame: Frame | None) -> Iterator[Frame]:
    while frame:
        yield frame
        frame = frame.base
