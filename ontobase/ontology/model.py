"""An ontology with every import, reference and default resolved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, get_args

from ontobase.errors import UsageError
from ontobase.values.model import Value

if TYPE_CHECKING:
    import regex

RecordMode = Literal["auto", "one", "many"]
DocumentRole = Literal[
    "title", "author", "date", "language", "section", "section-language", "abstract", "keyword", "detail", "property"
]
"""What a value is to the document that it is read from."""
ArticleRole = Literal[
    "kicker", "headline", "deck", "byline", "body", "caption", "quote", "aside", "masthead", "paper", "page"
]
"""The part of an article that a value is, or stands in."""
Role = Literal[DocumentRole, ArticleRole]
ARTICLE_ROLES = frozenset(get_args(ArticleRole))

Extent = Literal["line", "section", "font"]

Definition = Mapping[str, Any]
"""The data of an ontology's files, needing no others: lexicons are written out, and `imports` names keys of this."""
MAIN = ""
"""The key of the file that imports the others."""

Recognizer = Callable[[str], Iterable[tuple[int, int, Value]]]
"""A frame written in Python: from a line of text to the start, end and value of each match."""


class Position(NamedTuple):
    """A line of an ontology's file."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Phrase(NamedTuple):
    """One way to write a value. Its regular expressions hold no references any more."""

    pattern: str
    position: Position
    preceded_by: str = ""
    followed_by: str = ""
    exceptions: tuple[tuple[str, str], ...] = ()
    """Pairs of a group's name and a pattern that its text must not match, or a `Checksum` that it must have."""
    weak: bool = False
    rule: str = "pattern"
    """What evidence calls it: the name of its frame, unless it is a property's own."""


class Entry(NamedTuple):
    """A lexicon entry."""

    name: str
    synonyms: tuple[str, ...] = ()
    iri: str | None = None


class Range(NamedTuple):
    """The plausible values, ends included: numbers, years for dates, and seconds for times and durations."""

    low: float
    high: float
    written: str


@dataclass(frozen=True, eq=False)
class Frame:
    """A data frame: how a kind of value is written, and which words go with it."""

    name: str
    type: str = "text"
    phrases: tuple[Phrase, ...] = ()
    lexicon: tuple[Entry, ...] = ()
    lexicon_is_searched: bool = True
    """False where the entries count only in a context: `phrases` then finds them, and the lexicon only names them."""
    recognizer: Recognizer | None = None
    base: Frame | None = None
    """The frame that this one refines. It reads labelled values that this one's own phrases miss."""
    keywords: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    """Words that say less than keywords do. Those of the frames that it refines are among them."""
    unless: tuple[str, ...] = ()
    needs_keyword: bool = False
    range: Range | None = None
    unit: str | None = None
    keeps_time: bool = False
    """Whether its dates keep their time of day."""
    role: Role | None = None
    stated_as: tuple[str, ...] = ()
    """The names of the file's properties that may hold its value."""
    noise: tuple[Phrase, ...] = ()
    """What is cut out of a title."""
    less: tuple[str, ...] = ()
    more: tuple[str, ...] = ()
    """The adjectives by which a question asks for low and for high values. Those of `base` are not among them."""

    @property
    def read_as(self) -> str:
        return "datetime" if self.keeps_time else self.type

    @property
    def searched_lexicon(self) -> tuple[Entry, ...]:
        return self.lexicon if self.lexicon_is_searched else ()

    @property
    def finds_values(self) -> bool:
        """Whether it can find a value that no label points to."""
        return bool(self.phrases or self.lexicon or self.recognizer)


class Count(NamedTuple):
    """How many values a record should have. `most` is None where there is no limit."""

    least: int = 0
    most: int | None = 1

    @property
    def many(self) -> bool:
        return self.most != 1


@dataclass(frozen=True, eq=False)
class Property:
    """A property whose values are read by `frame` or, where `nested` names a class, are records of that class."""

    name: str
    iri: str
    frame: Frame
    count: Count = Count()  # noqa: RUF009
    nested: str | None = None

    @property
    def has_unit(self) -> bool:
        return self.frame.type in ("money", "quantity")

    @property
    def unit_beside(self) -> bool:
        """Whether its amounts are plain numbers with one `NAME_unit`, and not each a pair of value and unit."""
        return self.has_unit and (not self.count.many or self.frame.unit is not None)


@dataclass(frozen=True, eq=False)
class Class:
    """A kind of record. `properties` includes those of its superclasses, first."""

    name: str
    iri: str
    properties: Mapping[str, Property]
    key: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    superclass: Class | None = None

    @property
    def own_properties(self) -> list[Property]:
        inherited = self.superclass.properties if self.superclass else {}
        return [prop for name, prop in self.properties.items() if inherited.get(name) is not prop]

    def lineage(self) -> Iterator[Class]:
        """This class, then each superclass in turn."""
        cls: Class | None = self
        while cls:
            yield cls
            cls = cls.superclass


class FrameExample(NamedTuple):
    """A text in which a frame must find `expected` or, if not `wanted`, nothing."""

    frame: Frame
    text: str
    expected: str | None
    wanted: bool
    position: Position


class RecordExample(NamedTuple):
    """A document's text and the records that it must give."""

    text: str
    records: tuple[Mapping[str, object], ...]
    position: Position


class Checks(NamedTuple):
    """What one property's values are checked for. `learnt` names the checks that the catalogue supplies."""

    position: Position
    column: str | None
    separator: str | None
    combine: str
    learnt: frozenset[str]
    length: Range | None
    dictionary: Range | None
    phrases: tuple[str, ...]
    pattern: regex.Pattern[str] | None


class Validation(NamedTuple):
    """The checks of each property, by its dotted name, and what marks a record for review."""

    properties: Mapping[str, Checks]
    combine: str
    review_below: float
    catalogue: tuple[Path, Position] | None
    word_list: tuple[Path, Position] | None


@dataclass(frozen=True, eq=False)
class Stencil:
    """A form template or a layout template: where a known kind of document has its values."""

    kind: ClassVar[str]
    name: str

    @property
    def label(self) -> str:
        return f"{self.kind} {self.name}"


class FormField(NamedTuple):
    captions: tuple[str, ...]
    pattern: Phrase | None


@dataclass(frozen=True, eq=False)
class FormStencil(Stencil):
    kind = "form"
    names: tuple[str, ...]
    """What a page that holds the form has printed on it."""
    fields: Mapping[str, FormField]
    other_captions: tuple[str, ...]


class LayoutField(NamedTuple):
    """It has at most one of `at`, `after` and `follows`. `extent` is None where only `before` ends it."""

    at: Phrase | None
    after: Phrase | None
    follows: str | None
    before: Phrase | None
    extent: Extent | None
    pattern: Phrase | None


@dataclass(frozen=True, eq=False)
class LayoutStencil(Stencil):
    kind = "layout"
    fields: Mapping[str, LayoutField]
    samples: tuple[tuple[tuple[Path, ...], Position], ...]
    """The files that each entry names."""


@dataclass(frozen=True, eq=False)
class Ontology:
    """What to extract. Get one from `load_ontology`."""

    name: str
    classes: Mapping[str, Class]
    description: str = ""
    locale: str | None = None
    records: RecordMode = "auto"
    prefixes: Mapping[str, str] = field(default_factory=dict)
    examples: tuple[FrameExample | RecordExample, ...] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    """Of the clues that it weighs otherwise than by default."""
    files: tuple[Path, ...] = ()
    """Its own, then those that it imports. Empty for one that was parsed from text."""
    definition: Definition = field(default_factory=dict, repr=False)
    warnings: tuple[str, ...] = ()
    """What was left out in loading it."""
    validation: Validation | None = None
    stencils: tuple[Stencil, ...] = ()

    @property
    def namespace(self) -> str:
        return namespace_of(self.name)

    def record_class(self, name: str | None = None) -> Class:
        """The class of that name, or the first."""
        if name is None and self.classes:
            return next(iter(self.classes.values()))
        if name is None:
            raise UsageError(f"the ontology {self.name} has no class, so it can only be imported")
        if name not in self.classes:
            raise UsageError(f"the ontology {self.name} has no class {name!r}; it has {', '.join(self.classes)}")
        return self.classes[name]

    def family(self, top: Class) -> list[Class]:
        """A class, then all its subclasses."""
        return [top, *self._subclasses.get(top, ())]

    @cached_property
    def _subclasses(self) -> dict[Class, list[Class]]:
        below: dict[Class, list[Class]] = {}
        for cls in self.classes.values():
            for ancestor in cls.superclass.lineage() if cls.superclass else ():
                below.setdefault(ancestor, []).append(cls)
        return below

    def family_properties(self, top: Class) -> dict[str, Property]:
        """Every property that a record of this class or of a subclass can have."""
        found: dict[str, Property] = {}
        for member in self.family(top):
            for name, prop in member.properties.items():
                found.setdefault(name, prop)
        return found


def namespace_of(name: str) -> str:
    return f"urn:ontobase:{name}#"
