"""The numbers, sums, dates and the like in a question, and what each is worth to a field."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from ontobase import values
from ontobase.errors import QuestionError
from ontobase.ontology.frames import bundled_frame
from ontobase.ontology.model import Phrase
from ontobase.questions.model import CALENDAR, TEXTUAL, Field
from ontobase.questions.spelling import DIGITS, number_words
from ontobase.questions.vocabulary import Figure
from ontobase.questions.words import rows
from ontobase.recognize.patterns import Pattern, Scanner
from ontobase.values.locales import Locale
from ontobase.values.model import Amount, PartialDate, Value
from ontobase.values.reading import DAY_ORDERS, Convention, Reading
from ontobase.values.times import with_half_of_day
from ontobase.values.units import convert, currency_of, unit_of
from ontobase.values.words import entry_names, names, ordinals

_PARTS = re.compile(rf"(\D*?)({DIGITS})(.*)")
_DECADE = re.compile(r"(?<!\w)['’]?(\d\d)?(\d0)['’]?s\b")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_ISO_MONTH = re.compile(r"\b\d{4}-(?:0[1-9]|1[0-2])\b")
_FRAMES = ("money", "quantity", "duration", "date", "time", "year", "phone")
_DIGITS_OF_A_CODE = 7

Found = tuple[int, int, Figure]


class Month(NamedTuple):
    """Of any year."""

    number: int


class Years(NamedTuple):
    first: int
    last: int


Worth = Value | Month | Years


def find_figures(question: str, fields: list[Field]) -> Iterator[Found]:
    scanner, kinds = Scanner(len(question)), {field.kind for field in fields}
    for match in _number().finditer(question):
        yield *match.span(), Figure("number", str(number_words().get(match[0].lower(), match[0])))
    for kind in _FRAMES if re.search(r"\d", question) else [kind for kind in ("duration", "time") if kind in kinds]:
        frame = bundled_frame(kind)
        assert frame
        for start, end in _matches(scanner, frame.phrases if kind != "phone" or kind in kinds else (), question):
            text = with_half_of_day(question, start, end) if kind == "time" else question[start:end]
            yield start, end, Figure(kind, text)
    for field in fields:
        yield from _own_figures(scanner, field, question) if re.search(r"\d", question) else ()
    yield from _spoken_money(question)
    if not kinds.isdisjoint(CALENDAR):
        yield from ((*match.span(), Figure("decade", match[0])) for match in _DECADE.finditer(question))
    if "date" in kinds:
        yield from ((*match.span(), Figure("date", match[0])) for match in _ISO_MONTH.finditer(question))
        yield from ((*match.span(), Figure("month", match[0])) for match in _month().finditer(question))


def _own_figures(scanner: Scanner, field: Field, question: str) -> Iterator[Found]:
    frame = field.frame
    spans = list(_matches(scanner, [one for one in frame.phrases if one.rule != field.kind], question))
    if field.is_ordered:
        yield from ((start, end, Figure("number", question[start:end], field)) for start, end in spans)
    elif field.kind == "text":
        codes = (span for span in spans if re.fullmatch(rf"(?:\d\W?){{{_DIGITS_OF_A_CODE},}}", question[slice(*span)]))
        yield from ((start, end, Figure("code", question[start:end], field)) for start, end in codes)


def recognized(question: str, field: Field) -> list[tuple[int, int]]:
    """Where a text field's own patterns, or its frame in Python, find values."""
    spans = list(_matches(Scanner(len(question)), field.frame.phrases, question))
    return spans + [found[:2] for found in (field.frame.recognizer(question) if field.frame.recognizer else ())]


def _matches(scanner: Scanner, phrases: Iterable[Phrase], text: str) -> Iterator[tuple[int, int]]:
    return (match[:2] for phrase in phrases if not phrase.weak for match in scanner.find(_pattern(phrase), text))


_pattern = cache(Pattern)


@cache
def _number() -> re.Pattern[str]:
    spelt = "|".join(word for word, number in number_words().items() if number < 100)
    scale = "|".join(word for word in names("multipliers") if len(word) > 1)
    digits = r"(?:(?<!\S)[-−])?(?:\d+ [13]/[24]\b|\d+(?:[.,'’]\d+| 000\b)*|(?<!\S)\.\d+)"
    return re.compile(rf"(?<!\w){digits}(?: ?k\b|m\b| (?:{scale})\b)?|\b(?:{spelt})\b", re.IGNORECASE)


@cache
def _month() -> re.Pattern[str]:
    return re.compile(rf"(?<!^)\b(?:{'|'.join(entry_names('months'))})\b", re.IGNORECASE)


def currency_named(word: str) -> str | None:
    return currency_of(word) or next((code for code, *spoken in rows("currencies") if word.lower() in spoken), None)


def _spoken_money(question: str) -> Iterator[Found]:
    for code, *spoken in rows("currencies"):
        for match in re.finditer(rf"({DIGITS}k?) (?:{'|'.join(spoken)})\b", question, re.IGNORECASE):
            yield *match.span(), Figure("money", f"{match[1]} {code}")


def looks_like_a_year(figure: Figure) -> bool:
    return (
        figure.kind == "year"
        or (figure.field is not None and figure.field.kind == "year")
        or _YEAR.fullmatch(figure.text) is not None
    )


def borrowing(figure: Figure, other: Figure) -> Figure:
    """The start of a range with what only its end states: the `k` of `5 to 9k`, the year of `March to May 2024`."""
    own, others = _PARTS.fullmatch(figure.text), _PARTS.fullmatch(other.text)
    year = _YEAR.search(other.text)
    if figure.kind in ("month", "date") and year and not _YEAR.search(figure.text):
        return Figure("date", f"{figure.text} {year[0]}")
    if not own or not others or own[3] or looks_like_a_year(figure):
        return figure
    return Figure(figure.kind if own[1] else other.kind, (own[1] or others[1]) + own[2] + others[3])


def worth(figure: Figure, field: Field, locale: Locale | None) -> Worth | None:
    """A figure as a value of a field, or None if it cannot be one."""
    kind, text = field.kind, figure.text
    if figure.field not in (None, field) or not (field.is_ordered or figure.kind in ("phone", "code", "number")):
        return None
    if kind == "phone" or figure.kind == "code":
        digits = re.sub(r"\D", "", text)
        return digits.lstrip("0") if len(digits) >= _DIGITS_OF_A_CODE else None
    if kind in TEXTUAL or not field.is_ordered:
        return None
    if kind in CALENDAR:
        return _on_calendar(figure, field, locale)
    if kind == "number" and text.endswith("%"):  # A percentage is often kept as a plain number.
        figure, text = figure._replace(kind="number"), text[:-1].strip()
    if figure.kind not in ("number", kind):
        return None
    if kind == "duration" and figure.kind == "number" and field.frame.unit:
        text = f"{text} {field.frame.unit}"
    if kind == "quantity" and figure.kind == "number" and not figure.field and text[-1] in "mM":
        return None  # It is metres, which the frame has found.
    value = _settled(values.read("number" if kind in ("count", "integer") else kind, text), field, text, locale)
    return None if isinstance(value, Amount) and not _converts(value, field) else value


def _converts(amount: Amount, field: Field) -> bool:
    wanted = unit_of(field.frame.unit or "") if field.kind == "quantity" else None
    return not wanted or not amount.unit or convert(amount.value, amount.unit, wanted) is not None


def _on_calendar(figure: Figure, field: Field, locale: Locale | None) -> Worth | None:
    text = figure.text
    if decade := _DECADE.fullmatch(text):
        first = int(decade[1] + decade[2]) if decade[1] else (1900 if decade[2] > "20" else 2000) + int(decade[2])
        return Years(first, first + (99 if decade[1] and decade[2] == "00" and first < 2000 else 9))
    if figure.kind in ("year", "number") and (figure.field or figure.kind == "year" or len(text) == 4):
        year = _settled(values.read("year", text), field, text, locale)
        return PartialDate(year) if field.kind == "date" and isinstance(year, int) else year
    if field.kind == "date" and figure.kind == "month":
        return Month(ordinals("months")[text.lower()])
    if field.kind == "date" and figure.kind == "date":
        return _settled(values.read("date", text), field, text, locale)
    return None


def size_of(value: Worth) -> float:
    return value[0] if isinstance(value, Month | Years) else values.magnitude(value) or 0


def is_plausible(value: Worth, field: Field) -> bool:
    limits = field.frame.range if field.kind != "count" else None
    size = None if isinstance(value, Month | Years) else values.magnitude(value)
    return not limits or size is None or limits.low <= size <= limits.high


def _settled(readings: list[Reading], field: Field, text: str, locale: Locale | None) -> Value | None:
    """A bound may lie outside the field's range, so the range only chooses among readings."""
    conventions = locale.conventions if locale else ()
    if len({one.assumes for one in readings}) > 1 and isinstance(readings[0].value, date | PartialDate):
        readings = [one for one in readings if one.assumes in DAY_ORDERS and one.assumes in conventions]
        if not readings:
            raise QuestionError(f"nothing shows which of {text!r} is the day; write the month's name")
    elif any(one.assumes for one in readings) and not isinstance(readings[0].value, date | PartialDate):
        # The question is in English, so 8,500 is grouped whatever the documents' locale is.
        is_grouped = "," in text or ".000" in text or Convention.DECIMAL_COMMA in conventions
        readings = sorted(readings, key=lambda one: abs(values.magnitude(one.value) or 0), reverse=is_grouped)[:1]
    plausible = [one for one in readings if is_plausible(one.value, field)]
    return next((one.value for one in plausible or readings), None)


def in_unit_of(value: Worth, other: Worth) -> Worth:
    """An end of a range that states no unit has that of the other."""
    if isinstance(value, Amount) and isinstance(other, Amount) and not value.unit:
        return replace(value, unit=other.unit)
    return value
