"""A question respelt so that the frames can read it: ranges with "to", and numbers in digits."""

import re
import unicodedata
from functools import cache

from ontobase import values
from ontobase.output.cells import well_formed
from ontobase.questions.words import grammar, rows
from ontobase.values.units import currency_of, unit_of
from ontobase.values.words import entry_names, names

DIGITS = r"\d+(?:[.,'’:]\d+| 000\b)*"
_RANGE = re.compile(
    rf"(?<![\w./:-])({DIGITS}(?:[kK]|\s?[ap]m)?)\s?(?:[-–—]|\.\.)\s?([^\w\s]?)({DIGITS}[kK]?)(?![\d/-])"
)
_LASTING = re.compile(r"(?:\b(\w+)[ -])?\b([a-z]{3,})[ -]long\b", re.IGNORECASE)
_QUOTATION = re.compile(r'(["“][^"“”]*["”])')


def respelt(question: str) -> str:
    parts = _QUOTATION.split(" ".join(unicodedata.normalize("NFC", well_formed(question)).split()))
    return "".join(part if index % 2 else _respelt(part) for index, part in enumerate(parts))


def _respelt(text: str) -> str:
    comparisons = "|".join(word for part in ("<", ">") for word in grammar()[part] if word.isalpha())
    text = re.sub(rf"(?i)\b({comparisons})-?(?=\d)", r"\1 ", text)
    text = re.sub(rf"(?i)\b({comparisons}|than|least|most|within) an? (?=(\w+))", _with_one, text)
    text = re.sub(r"(?i)(?<!\S)(?:#|no\.) ?of\b", "number of", text)
    months = "|".join(entry_names("months")).lower()  # To a frame, "may" and "march" are months only with a capital.
    text = re.sub(rf"(?<=\d )(?:{months})\b|\b(?:{months})(?= \d)", lambda month: month[0].title(), text)
    text = re.sub(r"(\d)\+ ?(\w+)", lambda own: f"{own[1]} {own[2]} +" if _is_unit(own[2]) else own[0], text)
    text = _LASTING.sub(_with_one_unit, text)
    return _RANGE.sub(_with_to, _spoken().sub(_in_digits, text))


def _is_unit(word: str) -> bool:
    return len(word) > 1 and word != "in" and bool(unit_of(word) or currency_of(word) or word in names("time-units"))


def _with_one(match: re.Match[str]) -> str:
    """As in "under a year"."""
    is_whole = _is_unit(match[2].lower()) and " a half" not in match.string[match.end() :]
    return f"{match[1]} 1 " if is_whole else match[0]


def _with_one_unit(match: re.Match[str]) -> str:
    """As in "week-long"."""
    is_counted = (match[1] or "").lower() in number_words() or (match[1] or "").isdecimal()
    if is_counted or match[2].lower() not in names("time-units"):
        return match[0]
    return f"{match.string[match.start() : match.start(2)]}1 {match[2]} long"


def _with_to(match: re.Match[str]) -> str:
    """Frames take a hyphen between digits for part of a date or a code, which 2024-03 and 555-0134 are."""
    ends = (values.read("number", text) for text in (match[1], match[3]))
    sizes = [max(values.magnitude(one.value) or 0 for one in end) for end in ends if end]
    is_range = not re.match(r"0\d", match[3]) and (len(sizes) < 2 or sizes[0] < sizes[1])
    return f"{match[1]} to {match[2]}{match[3]}" if is_range else match[0]


@cache
def number_words() -> dict[str, int]:
    return {word: int(number) for number, *spellings in rows("numbers") for word in spellings}


@cache
def _spoken() -> re.Pattern[str]:
    word = "|".join(number_words())
    large = "|".join(word for word, number in number_words().items() if number >= 100)
    first = rf"(?:a|\d{{1,3}})(?= (?:{large})\b)|(?!{large})(?:{word})"
    return re.compile(rf"(?<![\w.,])((?:{first})(?:(?:[ -]|(?<=d) and )(?:{word})\b)*)\b(?=(?: (\w+))?)", re.IGNORECASE)


def _in_digits(match: re.Match[str]) -> str:
    """A lone word with no unit stays, since it may be of a title, or the "one" of "the red one"."""
    words, after = re.findall(r"\w+", match[1].lower()), (match[2] or "").lower()
    if len(words) == 1 and not _is_unit(after):
        return match[0]
    total = group = 0
    for word in (word for word in words if word != "and"):
        number = int(word) if word.isdecimal() else number_words().get(word, 1)
        if word.isdecimal() or number < 100:
            if group % 10 or (group % 100 and number > 9):
                return match[0]  # "nineteen eighty-four"
            group += number
        elif number == 100:
            group *= number
        else:
            total, group = total + group * number, 0
    return str(total + group)
