"""A question as a row of pieces, each with all that it may mean. What it does mean is for its neighbours to show."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from ontobase.ontology.model import Class
from ontobase.questions.model import Field
from ontobase.questions.vocabulary import Adjective, Figure, Keyword, Meaning, Role, Text

Kind = TypeVar("Kind", bound=Meaning)

OPERATORS = ("<", "<=", ">", ">=", "about", "=")
_LONGEST_LIST = 1000


@dataclass(eq=False)
class Piece:
    """Beyond each end of a question is an empty piece, which is false and means nothing."""

    start: int
    end: int
    text: str
    meanings: list[Meaning]
    used: bool = False
    """Whether some rule has accounted for it."""
    is_plural: bool = False
    before: Piece = field(init=False, repr=False)
    after: Piece = field(init=False, repr=False)

    def __bool__(self) -> bool:
        return bool(self.text)

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [one for one in self.meanings if isinstance(one, kind)]

    def plays(self, *roles: str) -> bool:
        return any(isinstance(one, Role) and one.name in roles for one in self.meanings)

    def is_figure(self, *kinds: str) -> bool:
        """Whether it may be a figure of one of these kinds, or of any."""
        return any(not kinds or one.kind in kinds for one in self.all(Figure))

    @cached_property
    def keywords(self) -> dict[Field, int]:
        """The rank of each field that it names."""
        return _ranks([(one.field, one.rank) for one in self.all(Keyword)])

    @cached_property
    def scales(self) -> dict[Field, int]:
        """The rank of each field that it is an adjective of."""
        return _ranks([(one.field, one.rank) for one in self.all(Adjective) if one.field])

    def sign(self, of: Field | None) -> int | None:
        """As an adjective, 1 if it means high values of a field and -1 if low ones."""
        found = [one for one in self.all(Adjective) if one.field in (of, None)]
        return min(found, key=lambda one: one.rank).sign if found else None

    @property
    def degree(self) -> int | None:
        return max((one.degree for one in self.all(Adjective)), default=None)

    @property
    def small_number(self) -> int | None:
        """Its value, if that could say how many things are wanted."""
        numbers = (int(one.text) for one in self.all(Figure) if not one.field and one.text.isdecimal())
        return next((number for number in numbers if 0 < number <= _LONGEST_LIST), None)

    @property
    def is_value(self) -> bool:
        return bool(self.all(Figure) or self.all(Text))

    @property
    def is_filler(self) -> bool:
        return self.plays("filler")

    @property
    def is_noun(self) -> bool:
        return bool(self.all(Class) or self.all(Text))

    @property
    def is_free_keyword(self) -> bool:
        return bool(self.keywords) and not (self.used or self.is_filler or self.is_noun)

    def onwards(self, step: int) -> Iterator[Piece]:
        """The pieces after it or, with a step of -1, before it."""
        piece = self
        while piece := piece.after if step > 0 else piece.before:
            yield piece

    def neighbour(self, step: int, *stops: str) -> Piece:
        """The next piece that way if it is unused, over fillers but for those that join or play one of `stops`."""
        for piece in self.onwards(step):
            if not piece.is_filler or piece.plays("and", "but", "comma", "=", *stops):
                return NOTHING if piece.used else piece
        return NOTHING

    def next_in_list(self, *stops: str) -> Piece:
        joiner = self.neighbour(1)
        return joiner.neighbour(1, *stops) if joiner.plays("and", "comma") else NOTHING


NOTHING = Piece(0, 0, "", [])
NOTHING.before = NOTHING.after = NOTHING


def linked(pieces: list[Piece]) -> list[Piece]:
    for piece in pieces:
        piece.before = piece.after = NOTHING
    for one, other in pairwise(pieces):
        one.after, other.before = other, one
    return pieces


def use(*pieces: Piece) -> None:
    for piece in filter(None, pieces):
        piece.used = True


def _ranks(pairs: list[tuple[Field, int]]) -> dict[Field, int]:
    return {one: min(rank for other, rank in pairs if other == one) for one, _ in pairs}


def firmest(ranks: dict[Field, int]) -> list[Field]:
    return [field for field, rank in ranks.items() if rank == min(ranks.values())]


def usual(fields: list[Field], piece: Piece, notes: list[str]) -> Field:
    """Of fields that would all do, the one that extraction too gives a value with no keyword."""
    first = min(fields, key=lambda one: (len(one.path), not one.required, one.frame.needs_keyword))
    if others := [one.name for one in fields if one != first]:
        notes.append(f"took {piece.text!r} to be about {first.name}, not {' or '.join(others)}")
    return first
