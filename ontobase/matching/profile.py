"""What the sample values of a column are like. Each fact is worked out when a facet first asks for it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, filterfalse
from math import isfinite, sqrt
from typing import TypeVar

from ontobase import values
from ontobase.document.sheet import items
from ontobase.matching import thesaurus
from ontobase.matching.thesaurus import all_plain, plain, unescaped
from ontobase.values import units
from ontobase.values.model import Amount
from ontobase.values.words import names, words

T = TypeVar("T")

LONGEST_VALUE = 300
_LONGEST_TYPED = 40
_PROBES = 40
CODE_LISTS = {"country": "countries", "state": "states", "language": "languages"}
_SHAPES = (
    (re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*"), "a"),
    (re.compile(r"\b[12]\d{3}\b"), "y"),
    (re.compile(r"\d+"), "9"),
)
_YEAR = re.compile(r"(?<![\d.])(?:1[0-9]|20)\d\d(?!\d|\.\d)")
_ABOUT_A_YEAR = re.compile(r"(?:[^\W\d]{1,9}\.? ?)?(?:1[2-9]|20)\d\d(?:s|\?|\.0| ?[-–/] ?\d{1,4})?")
_FLOAT = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?")
_SPAN = re.compile(r"[-+]?[\d.,]+ ?[^\d\s-]{0,4} ?(?:[-–~]|to|\.\.) ?([-+]?[\d.,]+ ?\D{0,12})")
_SPAN_OF_FIGURES = re.compile(r"\d+ [-–] \d+|\d{4}[-–]\d{4}")
_CLOCK = re.compile(r"\d\d?:\d\d?(?![\d:]* .*\d{4})")
_PHONE = re.compile(r"(?!.* [x×] )(?:\D*\d){7}.*")
_AFTER_FIGURE = re.compile(r"\d ?([^\s\d.,;()/-][^\s,;()]*)")
FIGURE = re.compile(r"\d")
_CODE = re.compile(r"[A-Z]{0,4}-?\d{2}[\d-]*[A-Z]?")
_is_tidy = re.compile(rf"(?=.{{,{LONGEST_VALUE}}}\Z)[^\W_][^\s|&]*+(?: [^\s|&]++)*+(?<!\.)").fullmatch
_ALPHANUMERIC = re.compile(r"[^\W_]")
_WEB = re.compile(r"https?://|www\.")
_FULL_NAME = re.compile(r"[^\W\d_][^\d_:/()]{3,40}")


def spread(among: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, from all over."""
    return among[:: -(-len(among) // most)] if among else among


def values_in(cell: str) -> list[str]:
    """A cell's values. Exports put a bar between several, and some put braces around them all."""
    found = items(cell)
    if "|" in cell:
        found = [part for item in found for part in item.strip("{}").split("|")]
    texts = (one if _is_tidy(one) else " ".join(unescaped(one[:LONGEST_VALUE]).split()) for one in found)
    return list(filterfalse(_is_blank, texts))


def _is_blank(text: str) -> bool:
    is_void = text.lower().strip(" .()") in _blanks() or not (text[:1].isalnum() or _ALPHANUMERIC.search(text))
    return is_void and text not in words("yes") and text not in words("no")


@cache
def _blanks() -> frozenset[str]:
    return words("placeholders") | thesaurus.grammar("blanks")


class Profile:
    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        """One for each row of the sample, so that the columns of a table line up."""

    @cached_property
    def _untidy(self) -> dict[str, list[str]]:
        """The values of the cells that are not simply their own one value."""
        blanks = _blanks()
        cells = [cell for cell in set(self.cells) if cell.lower() in blanks or not _is_tidy(cell)]
        return {cell: values_in(cell) for cell in cells}

    @cached_property
    def texts(self) -> list[str]:
        untidy = self._untidy
        if not any(untidy.values()):
            return list(filterfalse(untidy.__contains__, self.cells))
        return [text for cell in self.cells for text in untidy.get(cell, (cell,))]

    @cached_property
    def firsts(self) -> list[str]:
        """The first value of each row, which is empty where the row has none."""
        firsts = {cell: found[0] if found else "" for cell, found in self._untidy.items()}
        return list(map(firsts.get, self.cells, self.cells))

    @cached_property
    def distinct(self) -> list[str]:
        return list(dict.fromkeys(self.texts))

    @cached_property
    def probes(self) -> Sequence[str]:
        """The few values on which slow tests are run."""
        return spread(self.texts, _PROBES)

    @cached_property
    def uniqueness(self) -> float:
        return len(self.distinct) / max(1, len(self.texts))

    @property
    def has_lists(self) -> bool:
        cells = spread(list(filter(None, self.cells)), _PROBES)
        return 5 * sum(len(self._untidy.get(cell, ())) > 1 for cell in cells) > len(cells)

    @cached_property
    def kinds(self) -> dict[str, float]:
        """The share of the values that is of each kind. One value may be of several."""
        counts = Counter(chain.from_iterable(map(kinds_of, self.probes)))
        shares = {kind: count / len(self.probes) for kind, count in counts.items()}
        # 1 is a yes, and 1998 a year, only among their like.
        if shares.get("integer", 0) > 0.5:
            shares |= {kind: 0 for kind in ("boolean", "year") if shares.get(kind, 0) < 0.9}
        # A list of given names knows only so many.
        return shares | {"person": min(1, 2.5 * shares.get("person", 0))}

    def is_of(self, kind: str) -> bool:
        return self.kinds.get(kind, 0) >= 0.6

    @cached_property
    def family(self) -> str | None:
        """The broadest kind: values of two families can hardly be the same thing."""
        if not self.texts:
            return None
        return next((kind for kind in ("boolean", "dated", "url", "email", "numeric") if self.is_of(kind)), "text")

    def may_be(self, other: "Profile") -> bool:
        return not self.texts or not other.texts or (self.family == "text") == (other.family == "text")

    @cached_property
    def code_list(self) -> dict[str, str]:
        kind = max(CODE_LISTS, key=lambda kind: self.kinds.get(kind, 0))
        return thesaurus.code_list(CODE_LISTS[kind]) if self.kinds.get(kind, 0) >= 0.5 else {}

    @cached_property
    def keys(self) -> dict[str, str]:
        """For each distinct value, what it is compared by: `DE` and `Allemagne` are both `germany`."""
        if self.family == "numeric":
            return {text: text.removesuffix(".0") for text in self.distinct}
        keys = [key or text.lower() for key, text in zip(all_plain(self.distinct), self.distinct, strict=True)]
        if listed := self.code_list:
            keys = [listed.get(key, key).lower() for key in keys]
        return dict(zip(self.distinct, keys, strict=True))

    @cached_property
    def key_set(self) -> frozenset[str]:
        return frozenset(self.keys.values())

    @cached_property
    def words(self) -> Counter[str]:
        """In how many distinct values each word stands."""
        keys = self.keys.values() if self.family == "text" else ()
        counts = Counter(chain.from_iterable(map(dict.fromkeys, map(str.split, keys))))
        for code in list(filterfalse(str.isalpha, counts)):
            count = counts.pop(code)
            for word in () if code.isdecimal() else words_in(code):
                counts[word] += count
        return counts

    @cached_property
    def shapes(self) -> dict[str, float]:
        """A unit vector of the runs of letters, digits and marks in the values."""
        counts = Counter(chain.from_iterable(map(_shape_grams, self.probes)))
        norm = sqrt(sum(count * count for count in counts.values()))
        return {gram: count / norm for gram, count in counts.items()}

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.probes)) / len(self.probes)

    @cached_property
    def numbers(self) -> list[float]:
        """The sizes of its numbers, or the years of its dates, in order."""
        if self.family == "dated":
            return sorted(int(year[0]) for text in self.texts if (year := _YEAR.search(text)))
        found = map(number_in, spread(self.texts, 100)) if self.family == "numeric" else ()
        return sorted(number for number in found if number is not None)

    @cached_property
    def unit(self) -> str | None:
        """The unit that most of its values state."""
        if self.kinds.get("quantity", 0) <= 0.5:
            return None
        stated = Counter(amount.unit for text in self.probes if (amount := _amount("quantity", text)))
        return next((unit for unit, count in stated.most_common(1) if 2 * count > len(self.probes)), None)


NO_VALUES = Profile(())


def words_in(key: str) -> Iterable[str]:
    """A code is known by its end as well, since prefixes come and go: `XA4` and `A4`."""
    found = key.split()
    ends = [word[1:] for word in found if 2 < len(word) < 6 and word[:2].isalpha() and not word.isalpha()]
    return dict.fromkeys(word for word in (*found, *ends) if not word.isdecimal())


@lru_cache(maxsize=65536)
def number_in(text: str) -> float | None:
    if _FLOAT.fullmatch(text):
        return number if isfinite(number := float(text)) else None
    amount = _amount("quantity", text) or _amount("money", text)
    return float(amount.value) if amount else None


@lru_cache(maxsize=4096)
def _amount(kind: str, text: str) -> Amount | None:
    readings = values.read(kind, text) if len(text) < _LONGEST_TYPED else []
    return next((one.value for one in readings if isinstance(one.value, Amount)), None)


@lru_cache(maxsize=65536)
def _shape_grams(text: str) -> tuple[str, ...]:
    for pattern, mark in _SHAPES:
        text = pattern.sub(mark, text)
    padded = f"^{text[:40]}$"
    return tuple(dict.fromkeys(padded[at : at + size] for size in (1, 2, 3) for at in range(1, len(padded) - 1)))


@lru_cache(maxsize=65536)
def kinds_of(text: str) -> tuple[str, ...]:
    is_answer = values.read("boolean", text.removesuffix(".0")) or text.lower() in thesaurus.grammar("answers")
    answer = ("boolean",) if is_answer else ()
    if _WEB.match(text):
        return ("url",)
    if "@" in text and values.read("email", text):
        return ("email",)
    if not FIGURE.search(text):
        return (*answer, *_kinds_of_words(text))
    return (*answer, *_kinds_of_figures(text), *(("code",) if _CODE.fullmatch(text) else ()))


def _kinds_of_figures(text: str) -> Iterator[str]:
    if _ABOUT_A_YEAR.fullmatch(text):
        yield from ("year", "dated")
    if _FLOAT.fullmatch(text):
        yield from ("numeric", "integer" if text.removesuffix(".0").lstrip("-").isdecimal() else "fraction")
    elif len(text) >= _LONGEST_TYPED:
        return
    elif _CLOCK.match(text):  # Or it would pass for a day and a month.
        yield from ("time",) if values.read("time", text) else ()
    elif not _ABOUT_A_YEAR.fullmatch(text) and values.read("date", text):
        yield from ("date", "dated")
    elif (amount := _amount("money", text)) and amount.unit:
        yield from ("numeric", "money")
    elif amount := _amount("quantity", text):
        yield from ("numeric", *(("quantity", units.dimension_of(amount.unit)) if amount.unit else ()))
    elif _PHONE.fullmatch(text) and not _SPAN_OF_FIGURES.fullmatch(text) and values.read("phone", text):
        yield "phone"
    else:
        yield from ("range",) if (span := _SPAN.fullmatch(text)) and _amount("quantity", span[1]) else ()
        yield from _measured(text)


def _measured(text: str) -> list[str]:
    """What the first figure with a unit measures, as in `30 x 20 cm`, `40 W typical` and `2 years on site`."""
    for word in _AFTER_FIGURE.findall(text) if text[0].isdecimal() or text[0] in "-+<>~" else ():
        if unit := units.unit_of(word):
            return [units.dimension_of(unit)]
        if word.lower() in names("time-units"):
            return ["duration"]
    return []


def _kinds_of_words(text: str) -> Iterator[str]:
    if text.count(",") > 2:  # A list is of the kind of its items.
        text = text.split(",")[1].strip()
    key = plain(text)
    for kind, name in CODE_LISTS.items():
        # Nearly any two letters are some code, so they count only as codes are written.
        if key in thesaurus.code_list(name) and (len(key) > 3 or text.isupper()):
            yield kind
    if key in names("colours"):
        yield "colour"
    parts = key.split()
    if parts and len(parts) < 5 and _FULL_NAME.fullmatch(text):
        given = parts[-1] if "," in text or ";" in text else parts[0]
        if given in _given_names():
            yield "person" if len(parts) > 1 else "given name"


@cache
def _given_names() -> frozenset[str]:
    return frozenset(map(plain, names("given-names")))
