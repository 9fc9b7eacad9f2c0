"""The one model that the matcher works on, and how a sheet or an ontology's class becomes it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, partial
from itertools import chain, takewhile

from ontobase.document.sheet import Column, Sheet, items
from ontobase.errors import Cause, SourceError
from ontobase.matching.profile import NO_VALUES, Profile, spread
from ontobase.matching.thesaurus import expected_kinds, grammar, phrase, unescaped
from ontobase.matching.wording import Speller, written_words
from ontobase.ontology.model import Class, Frame, Ontology
from ontobase.recognize.targets import Target, lay_out
from ontobase.values import units
from ontobase.values.label_units import Stands, WrittenUnit, written_units

MOST_ELEMENTS = 5000
_MOST_ROWS = 500
_MOST_DISTINCT = 5000
_PATH = re.compile(r"(?<=\w\w)[/.](?=\w\w)")


class Role(Enum):
    """Only elements of one role can match."""

    VALUE = auto()
    CLASS = auto()
    RELATION = auto()


@dataclass(eq=False)
class Element:
    """A column, a property or a class."""

    key: str
    """What a match calls it."""
    names: tuple[str, ...]
    """Its own name, then its keywords or labels."""
    context: tuple[str, ...] = ()
    """The names of what it is nested in."""
    profile: Profile = NO_VALUES
    role: Role = Role.VALUE
    frame: Frame | None = None
    value_type: str | None = None
    """What an ontology declares its values to be."""
    unit: str | None = None
    """The unit or currency that its header or its frame gives."""
    is_many: bool = False
    neighbours: dict[str, list[Element]] = field(default_factory=dict)
    """By relation, such as `parent` or `range`."""
    implied: tuple[str, ...] = ()
    """The names that go without saying in its own: a class's parents, a property's domain and range."""
    whole: Element | None = None
    """The column that it was cut from, if it is only a part of one."""
    all_texts: Callable[[], Sequence[str]] = tuple
    """The distinct texts of a whole column, and not only of its sample. It reads the table again."""

    @cached_property
    def dimension(self) -> str | None:
        """What its amounts measure, or `money`."""
        unit = self.profile.unit or self.unit
        if unit and self.value_type != "duration":
            return units.dimension_of(unit) if units.unit_of(unit) == unit else "money"
        return "money" if self.value_type == "money" or self.profile.is_of("money") else None


@dataclass(eq=False)
class Schema:
    elements: Sequence[Element]
    name: str = ""
    """What its rows are, such as a class's or a sheet's name."""
    subclasses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keywords of each."""
    is_graph: bool = False
    """Whether it is a whole ontology, and not the columns or properties of one kind of row."""

    def __post_init__(self) -> None:
        if len(self.elements) > MOST_ELEMENTS:
            raise SourceError(Cause.TOO_LARGE, f"it has over {MOST_ELEMENTS:,} columns or entities, too many to match")

    @cached_property
    def subject(self) -> Element | None:
        """The element that names what a row is about: one that is called so, or else the first column of names."""
        titles = (one for one in self.elements if one.value_type == "title")
        called = (one for one in self.elements if is_called_subject(one) and not one.context and _may_name_rows(one))
        naming = (one for least in (0.7, 0.4) for one in self.elements if _names_rows(one, least))
        return next(chain(titles, called, naming), None)

    @cached_property
    def key(self) -> Element | None:
        """The first element, if its name and its values are those of a key."""
        first = next(iter(self.elements), None)
        if first is None or self.is_graph or (first.profile.texts and first.profile.uniqueness < 0.95):
            return None
        return first if is_called_key(first.names[0]) else None


def is_called_key(name: str) -> bool:
    words = Speller().words(name)
    is_other_number = any("phone" in expected_kinds(one) for word in words for one in word.meanings)
    return bool(words) and not is_other_number and not words[-1].meanings.isdisjoint(grammar("keys"))


def is_called_subject(element: Element) -> bool:
    return element.value_type == "title" or " ".join(written_words(element.names[0])) in grammar("subject")


def _may_name_rows(element: Element) -> bool:
    return element.role is Role.VALUE and (not element.profile.texts or element.profile.uniqueness > 0.7)


def _names_rows(element: Element, uniqueness: float) -> bool:
    profile = element.profile
    is_full = 2 * len(profile.texts) > len(profile.cells) and profile.uniqueness > uniqueness
    return is_full and profile.family == "text" and 4 < profile.length < 80 and profile.shapes.get("9", 0) < 0.15


def of_sheet(sheet: Sheet) -> Schema:
    rows = spread(sheet.sample, _MOST_ROWS)
    cells = zip(*(row.cells for row in rows), strict=True) if rows else [()] * len(sheet.columns)
    elements = list(map(of_column, _unflattened(sheet.columns), cells))
    for index, element in enumerate(elements):
        element.all_texts = partial(_distinct, sheet, index)
    return Schema(elements, sheet.name)


def _unflattened(columns: Sequence[Column]) -> Iterator[Column]:
    """`seller.name` is a path. `seller/name` is one only beside another, as `Price/kg` and `Make/model` are none."""
    tops = Counter(one.header.partition("/")[0] for one in columns if "/" in one.header)
    is_nested = any(count > 1 for count in tops.values())
    for one in columns:
        is_path = (
            len(one.path) == 1
            and _PATH.search(one.path[0])
            and " " not in one.path[0]
            and (is_nested or "/" not in one.path[0])
        )
        yield replace(one, path=tuple(_PATH.split(one.path[0]))) if is_path else one


def _distinct(sheet: Sheet, index: int) -> list[str]:
    seen: dict[str, None] = {}
    for row in takewhile(lambda _: len(seen) < _MOST_DISTINCT, sheet.rows):
        seen[row.cells[index]] = None
    return list(dict.fromkeys(item for cell in seen for item in items(cell)))


def of_column(column: Column, cells: Sequence[str]) -> Element:
    *context, name = column.path or ("",)
    profile, name = Profile(cells) if cells else NO_VALUES, unescaped(name).strip()
    bare, unit = without_unit(name)
    # The end of `cust_nm` is no unit, as its values have no figures.
    if (
        unit
        and profile.texts
        and not any(text[0].isdecimal() or profile.family == "numeric" for text in profile.probes)
    ):
        bare, unit = name, None
    name = bare
    if (said := {word for word in phrase(name) if not word.isdecimal()}) and said <= grammar("unnamed"):
        name = ""
    is_many = bool(column.lists) or profile.has_lists
    return Element(column.header, (name,), tuple(context), profile, unit=unit, is_many=is_many)


def without_unit(name: str) -> tuple[str, str | None]:
    """`Weight (kg)`, `weight_kg` and `Price €`. Outside brackets, `m` or `in` needs a word such as `height`."""
    for written in written_units(name, Stands.ALONE, Stands.IN_BRACKETS, Stands.AT_END, Stands.AS_DIVISOR):
        if unit := _meant(written):
            return written.rest if written.rest and unit != "%" else name, unit
    return name, None


def _meant(written: WrittenUnit) -> str | None:
    spelling, stands, rest = written
    is_unsure = stands is not Stands.IN_BRACKETS and spelling.lower() in grammar("unsure units")
    if stands is Stands.ALONE:  # `Sq m`
        return units.unit_of(spelling.lower()) if len(spelling) > 2 and not is_unsure else None
    unit = units.unit_of(spelling)
    if is_unsure or (unit and stands is Stands.AS_DIVISOR):
        called_for = set[str]().union(*map(expected_kinds, written_words(rest)))
        return unit if unit and units.dimension_of(unit) in called_for else None
    return unit or units.currency_of(spelling)


def of_class(ontology: Ontology, cls: Class) -> Schema:
    subclasses = {one.name: one.keywords for one in ontology.family(cls)[1:]}
    return Schema([of_target(target) for target in lay_out(ontology, cls).targets()], cls.name, subclasses)


def of_target(target: Target) -> Element:
    *context, name = target.name.split(".")
    frame = target.frame
    names = tuple(dict.fromkeys((name, *target.keywords, *target.implied)))
    return Element(
        target.name,
        names,
        tuple(context),
        frame=frame,
        value_type=frame.type,
        unit=units.unit_of(frame.unit) if frame.unit and frame.type == "quantity" else frame.unit,
        is_many=target.most != 1,
    )
