"""A figure and the words around it as a condition: which field it is about, and how it bounds that."""

from datetime import time, timedelta
from decimal import Decimal

from ontobase.errors import QuestionError
from ontobase.ontology.model import Class
from ontobase.ontology.names import name_words
from ontobase.questions.amounts import Amounts
from ontobase.questions.data import Data
from ontobase.questions.figures import (
    Month,
    Worth,
    Years,
    borrowing,
    in_unit_of,
    is_plausible,
    looks_like_a_year,
    size_of,
    worth,
)
from ontobase.questions.model import CALENDAR, NUMERIC, TEMPORAL, Bound, Condition, Field
from ontobase.questions.phrases import Phrase
from ontobase.questions.pieces import NOTHING, OPERATORS, Piece, firmest, use, usual
from ontobase.questions.vocabulary import OWN, Figure
from ontobase.questions.words import grammar, number_forms
from ontobase.values.locales import Locale
from ontobase.values.model import Amount, Number, PartialDate, Value, spell
from ontobase.values.numbers import tidy

_ABOUT = Decimal("0.1")
_NEAR = (2, 10, 100)
"""By how many times the data's numbers may differ from a bare one, to show whose it is."""
_CLEAR_LEAD = 3
_LATEST_DOUBTFUL, _NOON = 9, 12


class Comparer:
    def __init__(
        self, fields: list[Field], data: Data, amounts: Amounts, locale: Locale | None, notes: list[str]
    ) -> None:
        self._fields, self._data, self._amounts, self._locale, self._notes = fields, data, amounts, locale, notes

    def fits(self, piece: Piece) -> bool:
        return any(self._worth(piece.all(Figure), one) is not None for one in self._fields)

    def condition(self, piece: Piece, previous: list[Field]) -> Condition | None:
        """`previous` are the fields of the condition that "and" or "or" joins this one to."""
        phrase = Phrase.of(piece)
        before = self._keyword(phrase, phrase.read_opening(), -1)
        before = NOTHING if before.all(Class) and phrase.comparison else before  # "lots under 100", but "lot 100"
        last = phrase.read_ending(phrase.last)
        is_repeated = last.after.keywords.keys() & firmest(before.keywords)  # "serves 4 portions"
        after = self._keyword(phrase, last, 1) if is_repeated or not before else NOTHING
        phrase.read_ending(after or last)
        if not (before or after) and _counts_something_else(phrase, last.after):
            return None
        use(piece, before, after)
        chosen = self._choose(phrase, before or after, previous)
        bounds = self._bounds(phrase, chosen)
        if bounds[0].operator == "=" and not phrase.comparison and _asks_for_room(before or after, chosen):
            self._notes.append(f"took {piece.text!r} to be the least {chosen.name}")
            bounds = (Bound(">=", bounds[0].value),)
        return self._amounts.tested(chosen, bounds, self._notes)

    def _keyword(self, phrase: Phrase, edge: Piece, step: int) -> Piece:
        """The keyword beside a phrase, if it names a field that the figure can be a value of."""
        weak = NOTHING
        for piece in edge.onwards(step):
            if piece.used and piece is not phrase.comparison and not piece.plays("than"):
                break
            if any(self._ends(phrase, one) for one in _named(piece)) and not _is_apart(phrase, piece, step):
                is_counted = piece is phrase.last.after and piece.plays("everything")  # "50 people"
                if (is_counted or not piece.is_filler) and not piece.used:
                    return piece
                weak = weak or (piece if step < 0 and OWN in piece.keywords.values() else NOTHING)
            passes = piece.used or (piece.plays("filler", "not") and not piece.plays("and", "but", "comma"))
            if not passes or (step > 0 and not piece.plays("within")):
                break
        return weak

    def _worth(self, figures: list[Figure], target: Field) -> Worth | None:
        found = (worth(figure, target, self._locale) for figure in figures)
        return next((one for one in found if one is not None), None)

    def _ends(self, phrase: Phrase, target: Field) -> list[Worth]:
        """The figure, or both ends of the range, as values of a field. Nothing if it cannot take them."""
        own, others = phrase.low.all(Figure), phrase.high.all(Figure)
        if not phrase.high:
            return [] if (value := self._worth(own, target)) is None else [value]
        high = self._worth(others, target)
        borrowed = [borrowing(one, other) for one in own for other in others]
        lows = [one for figures in (borrowed, own) if (one := self._worth(figures, target)) is not None]
        if high is None or not lows:
            return []
        low = next((one for one in lows if size_of(one) <= size_of(high)), lows[-1])
        ends = [in_unit_of(low, high), in_unit_of(high, low)]
        can_be_turned = target.kind != "time" and len({one.unit for one in ends if isinstance(one, Amount)}) < 2
        return sorted(ends, key=size_of) if can_be_turned else ends

    def _choose(self, phrase: Phrase, keyword: Piece, previous: list[Field]) -> Field:
        ranks = _named(keyword) if keyword else dict.fromkeys(self._fields, 0)
        fitting = firmest({one: rank for one, rank in ranks.items() if self._suits(phrase, one, bool(keyword))})
        if not fitting:
            raise QuestionError(f"no property can be compared with {phrase.low.text!r} in this way", [phrase.low.text])
        is_guessed = phrase.is_bare and not keyword
        for narrow in (self._by_range, _by_adjective, _by_look):
            fitting = narrow(phrase, fitting) or fitting
        fitting = [one for one in fitting if one in previous] or fitting
        if len(fitting) > 1 and fitting[0].kind not in TEMPORAL and (is_guessed or fitting[0].kind == "quantity"):
            return self._by_data(phrase, fitting)
        is_open = is_guessed and not (phrase.adjective or fitting[0] in previous) and fitting[0].kind in NUMERIC
        if is_open and sum(one.kind in NUMERIC for one in self._fields) > 1:
            self._notes.append(f"took {phrase.last.text!r} to be {fitting[0].name}")
        return usual(fitting, phrase.low, self._notes)

    def _suits(self, phrase: Phrase, target: Field, is_named: bool) -> bool:
        ends, is_timed = self._ends(phrase, target), phrase.comparison.plays("of time")
        if not ends or (not target.is_ordered and (phrase.comparison or phrase.high)):
            return False
        if isinstance(ends[0], Amount) and not self._amounts.can_be(target, ends[0]):
            return False
        if phrase.adjective:
            return phrase.adjective.sign(target) is not None
        if target.kind == "time" and phrase.is_bare:
            return is_timed or is_named
        return is_named or not is_timed or target.kind in TEMPORAL

    def _by_range(self, phrase: Phrase, fitting: list[Field]) -> list[Field]:
        return [one for one in fitting if all(is_plausible(end, one) for end in self._ends(phrase, one))]

    def _by_data(self, phrase: Phrase, fitting: list[Field]) -> Field:
        """The field whose numbers are of that size far more often than the others' are."""
        sizes = {one: self._amounts.size(one, self._ends(phrase, one)[-1]) for one in fitting}
        for times in _NEAR:
            shares = {one: self._data.share_near(one, size, times) for one, size in sizes.items()}
            if most := max(shares.values()):
                fitting = [one for one in fitting if shares[one] * _CLEAR_LEAD >= most]
                break
        if len({one.kind for one in fitting}) == 1 < len(fitting) and sum(one.required for one in fitting) == 1:
            return usual(fitting, phrase.last, self._notes)
        text, names = phrase.last.text, " or ".join(one.name for one in fitting)
        if len(fitting) > 1:
            raise QuestionError(f"{text!r} is ambiguous: it could be {names}; give its unit or the property's name")
        self._notes.append(f"took {text!r} to be {names}, whose values are of that size")
        return fitting[0]

    def _bounds(self, phrase: Phrase, target: Field) -> tuple[Bound, ...]:
        ends, operator = self._ends(phrase, target), phrase.operator(target)
        if not target.is_ordered:
            return (Bound("digits", ends[0]),)
        if any(isinstance(end, Month) or (isinstance(end, PartialDate) and not end.year) for end in ends):
            if operator != "=" or phrase.high:
                raise QuestionError(f"{phrase.low.text!r} needs a year to be compared")
            return (Bound("month", ends[0].number) if isinstance(ends[0], Month) else Bound("=", ends[0]),)
        low, high = _edge(ends[0], 0, target), _edge(ends[-1], 1, target)
        if isinstance(low, time) and isinstance(high, time) and phrase.is_bare:
            low, high = (self._in_its_half(one, target, operator) for one in (low, high))
        if operator == "about":
            low, high = _widened(low, -1, target), _widened(high, 1, target)
            self._notes.append(f"took about {phrase.low.text!r} to mean {spell(low)} to {spell(high)}")
        if operator in ("=", "about"):
            return (Bound("=", low),) if low == high else (Bound(">=", low), Bound("<=", high))
        return (Bound(operator, low if operator in ("<", ">=") else high),)

    def _in_its_half(self, hour: time, target: Field, operator: str) -> time:
        """A bare "6" is in the evening where nothing is as early as that in the morning."""
        latest = _LATEST_DOUBTFUL if "<" in operator else _NOON
        if not 0 < hour.hour < latest or self._data.has(target, "<", time(hour.hour + 1)):
            return hour
        self._notes.append(f"took {hour.hour} to be in the afternoon or evening")
        return hour.replace(hour=hour.hour + _NOON)


def _named(piece: Piece) -> dict[Field, int]:
    """A list that is named after a number is counted: "over 5 ingredients"."""
    ranks = piece.keywords
    counts = piece.before.is_figure() or piece.before.used or piece.after.plays("than")
    lists = [one for one in firmest(ranks) if one.many and not one.is_ordered and counts]
    return {one.counted(): ranks[one] for one in lists} | ranks


def _counts_something_else(phrase: Phrase, noun: Piece) -> bool:
    """In "4 doors" the number is no other property's, though no property is about doors."""
    is_noun = noun.is_free_keyword or noun.all(Class) or (noun and not noun.meanings)
    if not (is_noun and phrase.is_bare and phrase.last.small_number and len(phrase.last.meanings) == 1):
        return False
    if noun.meanings:
        words = f"{phrase.last.text} {noun.text}"
        raise QuestionError(f"no property can be compared with {words!r}", [words])
    return True


def _asks_for_room(keyword: Piece, field: Field) -> bool:
    """As "for 50 people" does, where "capacity 50" states it."""
    own = {*name_words(field.prop.name)}
    return (
        bool(keyword) and own.isdisjoint(number_forms(keyword.text.lower())) and not own.isdisjoint(grammar()["room"])
    )


def _by_adjective(phrase: Phrase, fitting: list[Field]) -> list[Field]:
    return firmest(
        {one: rank for one, rank in (phrase.hint.scales | phrase.comparison.scales).items() if one in fitting}
    )


def _by_look(phrase: Phrase, fitting: list[Field]) -> list[Field]:
    """2012 is a year, but in "under 2000" only where nothing else can take it."""
    is_year = all(any(map(looks_like_a_year, end.all(Figure))) for end in (phrase.low, phrase.last))
    if is_year and not phrase.comparison.plays("of amounts"):
        return [one for one in fitting if one.kind == "year"] or [one for one in fitting if one.kind == "date"]
    return [one for one in fitting if one.kind not in CALENDAR]


def _is_apart(phrase: Phrase, keyword: Piece, step: int) -> bool:
    """In "the price of 2012 Hondas" and "2012, price under 900", the year is not the price."""
    is_year = not phrase.comparison.plays("of amounts") and any(map(looks_like_a_year, phrase.low.all(Figure)))
    if any(one.kind in CALENDAR for one in keyword.keywords):
        return False
    if step > 0:  # A small number counts what follows it: "3 bedrooms under 900".
        following = keyword.neighbour(1)
        return not phrase.last.small_number and (following.plays(*OPERATORS) or (is_year and following.is_figure()))
    return is_year and (phrase.last.after.is_noun or phrase.low.before.plays("dates", "of time"))


def _edge(value: Worth, end: int, target: Field) -> Value:
    assert not isinstance(value, Month)
    if not isinstance(value, Years):
        return value
    return value[end] if target.kind == "year" else PartialDate(value[end])


def _moved(number: Number, sign: int) -> Number:
    return tidy(number + sign * _ABOUT * Decimal(number).copy_abs())


def _widened(value: Value, sign: int, target: Field) -> Value:
    if isinstance(value, Amount):
        return Amount(_moved(value.value, sign), value.unit)
    if isinstance(value, timedelta):
        return value * float(1 + sign * _ABOUT)
    if isinstance(value, PartialDate) and value.year and not value.month:
        return PartialDate(value.year + sign)
    if isinstance(value, Number):
        return value + sign if target.kind == "year" else _moved(value, sign)
    raise QuestionError(f"it is not clear how near to {spell(value)} is meant; say between which two values")
