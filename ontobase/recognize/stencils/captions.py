"""The captions of a form's boxes: those that its stencil names, and the others, which end them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice, product

import regex

from ontobase.ontology.model import FormStencil
from ontobase.recognize.stencils.sheet import BOX_NUMBER, Row, Sheet, Word, box_number, is_level, number_in
from ontobase.values.words import words as group

_NO_LETTERS = re.compile(r"[({](?:es|[a-z])[)}]|/s\b|[\W\d_]", re.IGNORECASE)
_OWN_LABEL = re.compile(r"[^\W\d_a-z][^:]{0,30}:(?: |$)")
_LOOSE_NUMBER = re.compile(r"\d\d?(?:[a-zA-Z][.)]?|\))")
"""Only the words of a known caption show that these number a box."""
_MOST_ROWS = 3
_MOST_WORDINGS = 200
_LONGEST = 16
"""In words."""


@dataclass(eq=False)
class Caption:
    words: list[Word]
    is_numbered: bool
    wording: str = ""
    """The letters of the declared caption that it is, if it is one."""
    misprints: int = 0
    note: str = ""

    @property
    def first(self) -> Word:
        return self.words[0]

    @property
    def number(self) -> int:
        return number_in(self.first.text) if self.is_numbered else 0


@lru_cache(maxsize=4096)
def letters_of(text: str) -> str:
    """The same for `7. AUTHOR(S):` as for `Author`."""
    return _NO_LETTERS.sub("", text.replace("#", "no")).casefold()


@lru_cache(maxsize=1024)
def wordings_of(captions: tuple[str, ...]) -> frozenset[str]:
    """The letters of each way to print some captions: `No.` for `Number`, `&` or `/` for `and` and `or`."""
    alike = {word: own for own in map(str.split, group("caption spellings")) for word in own}
    choices = ([alike.get(word, [word]) for word in one.casefold().split()] for one in captions)
    spelled = (" ".join(one) for own in choices for one in islice(product(*own), _MOST_WORDINGS))
    return frozenset(map(letters_of, (*captions, *spelled))) - {""}


def captions_on(sheet: Sheet, stencil: FormStencil, near: int) -> list[Caption]:
    """Of two that read alike, the declared one is the one nearer to an offset."""
    fields = [wordings_of(one.captions) for one in stencil.fields.values()]
    wordings: dict[int, list[str]] = {}
    for wording in sorted(wordings_of(stencil.other_captions).union(*fields)):
        wordings.setdefault(len(wording), []).append(wording)
    found: list[Caption] = []
    taken: set[Word] = set()
    for row in sheet.rows:
        if row[0] not in taken and (caption := _declared(row, sheet, wordings) or _numbered(row, sheet)):
            found.append(caption)
            taken.update(caption.words)
    found = [one for one in found if one.wording or not _is_list_item(one, found, sheet.size)]
    for own in fields:
        _keep_likeliest([one for one in found if one.wording in own], near)
    found = [one for one in found if one.wording or one.is_numbered]
    if all(one.words[-1].text.endswith(":") and not one.is_numbered for one in found):
        rest = (row for row in sheet.rows if row[0] not in taken)
        found += [Caption(row[:1], False) for row in rest if _OWN_LABEL.match(_text_of(row))]
    return found


def _is_list_item(caption: Caption, others: list[Caption], size: float) -> bool:
    """Boxes are numbered downwards, so a low number under a higher one is part of a value."""
    first = caption.first
    above = (one for one in others if one.first.middle < first.middle - size / 2 and one.wording)
    return any(0 < caption.number < one.number and abs(one.first.box.left - first.box.left) < size for one in above)


def _keep_likeliest(captions: list[Caption], near: int) -> None:
    """A value may start with the words of a caption, but hardly with its number."""
    has_number, seen = any(one.is_numbered for one in captions), set()
    for one in sorted(captions, key=lambda one: (not one.is_numbered, one.misprints, abs(one.first.start - near))):
        if one.wording in seen or (has_number and not one.is_numbered and len(one.wording) < 20):
            one.wording = ""
        seen.add(one.wording)


def _text_of(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _numbered(row: Row, sheet: Sheet) -> Caption | None:
    """A number without its stop, or without words, has to be the next after that of a box beside it."""
    beside = (box_number(other) for other in sheet.rows if is_level(row[0], other[0]))
    figures = row[0].text if len(row) > 1 else row[0].text[:-1] * row[0].text.endswith(".")
    is_next = len(figures) < 3 and figures.isdecimal() and int(figures) - 1 in beside
    return Caption(row[:1], True) if is_next or box_number(row) else None


def _declared(row: Row, sheet: Sheet, wordings: dict[int, list[str]]) -> Caption | None:
    number = BOX_NUMBER.match(row[0].text) or _LOOSE_NUMBER.fullmatch(row[0].text)
    words = _wrapped(row, sheet)
    letters = [
        letters_of(word.text[number.end() :] if number and word is row[0] else word.text) for word in words[:_LONGEST]
    ]
    readings = [
        (len(wording) - 3 * misprints, count, wording, misprints)
        for count, printed in enumerate(accumulate(letters), 1)
        for length in range(len(printed) * 9 // 10 - 1, len(printed) * 11 // 10 + 2)
        for wording in wordings.get(length, ())
        if (misprints := _misprints(printed, wording, bool(number))) is not None
        and (letters[count - 1] or words[count - 1].text[0] == "(")
    ]
    if not readings:
        return None
    _, count, wording, misprints = max(readings)
    end = _end_of_note(words, count)
    stands_apart = end >= len(row) or words[end - 1].text.endswith(":") or _text_of(words[:count]).isupper()
    if _is_explained(row, end) or (not number and (row[0].text[0].islower() or not stands_apart)):
        return None
    return Caption(words[:end], bool(number), wording, misprints, _text_of(words[count:end]))


def _is_explained(row: Row, end: int) -> bool:
    """A form's instructions repeat each caption, with a full stop and a sentence after it. `No.` has a stop anyway."""
    last = row[end - 1].text if end < len(row) - 2 else ""
    return last.endswith(".") and len(last) > 4


def _wrapped(row: Row, sheet: Sheet) -> list[Word]:
    """A row's words, and those that a caption in a narrow box may go on with."""
    rows = [row]
    while len(rows) < _MOST_ROWS and (lower := next(_under(rows[-1], row, sheet), None)):
        rows.append(lower)
    return [word for own in rows for word in own]


def _under(row: Row, first: Row, sheet: Sheet) -> Iterator[Row]:
    for other in sheet.rows:
        is_next = 0.5 * sheet.size < other[0].middle - row[0].middle < 2 * sheet.size
        if is_next and -sheet.size < other[0].box.left - first[0].box.left < 4 * sheet.size:
            yield other


def _misprints(printed: str, wording: str, is_numbered: bool) -> int | None:
    """How many letters differ, if so few do that OCR or another edition explains it."""
    allowed = len(wording) // 20 + (is_numbered and len(wording) > 5)
    if printed == wording or not allowed or abs(len(printed) - len(wording)) > allowed:
        return 0 if printed == wording else None
    if len(set(printed) ^ set(wording)) > 2 * allowed:  # A loose pattern is slow to compile.
        return None
    match = _loosely(wording, allowed).fullmatch(printed)
    return sum(match.fuzzy_counts) if match else None


@lru_cache(maxsize=1024)
def _loosely(wording: str, allowed: int) -> regex.Pattern[str]:
    return regex.compile(f"(?b)(?:{wording}){{e<={allowed}}}")


def _end_of_note(words: list[Word], count: int) -> int:
    """A remark in brackets belongs to a caption, and so does a mark that stands by itself. A figure is a value."""
    if count < len(words) and words[count].text[0] == "(":
        end = next((at + 1 for at in range(count, len(words)) if ")" in words[at].text), count)
        is_remark = is_level(words[count - 1], words[count]) or not any(map(str.isdigit, _text_of(words[count:end])))
        count = end if is_remark else count
    return count + (count < len(words) and words[count].text in (":", "."))
