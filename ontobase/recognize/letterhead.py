"""Addresses that are set line under line, and the name of the company that stands over one."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.layout.forms import Form
from ontobase.layout.forms.rows import FIGURE
from ontobase.recognize.clues import Clue
from ontobase.values.addresses import (
    POSTAL_CODE,
    WORD,
    has_house_number,
    has_postal_code,
    has_word,
    names_a_region,
    names_a_street,
    plain_words,
)
from ontobase.values.words import words

_CODE = re.compile(r"\d{7}|\d{5}[- ]+[A-Za-z]\b|\d\d[-/.]\d\d?[-/.]\d{4}|\d:\d\d|\d{3}[- ]\d{4}\b|@")
_REGISTERED_AS = re.compile(r"\s*[(\[]?\s*\b[A-Za-z]{0,3} ?\d{5,}.*|\s*\((?:co|company)\b.*", re.IGNORECASE)
_ALONE = re.compile(r"(?i)(?<![\w(/-])(?:s/b|[^\W\d_]+)(?![\w/-])")
_ASIDE = re.compile(r"\(.*?\)")
_IN_LEGAL_FORM = re.compile(r"\W*(?:\(.*\)\W*)?")
_REST_OF_FORM = re.compile(r"[. ]+\w{3}\b(?=\W*$|\W+\d)|\.")
"""OCR may have spoilt its last word."""
_LEAD = re.compile(r".*:|\W*\w+ (?i:by) |\((?![^()]*\))|[\d(][\w-]*\d{5}\S* ")
_NUMBER_FOLLOWS = re.compile(r".{0,22}?(?:\d{4}|:)|\W*(?:\w{2,3}\W*){0,2}$")
_SMALL_WORD = re.compile(r"\b[a-z]{2,}\b")
_LONGEST_LINE = 110
_MOST_LINES = 7
_HEAD_ROWS = 12


class Stretch(NamedTuple):
    """Text over one or more lines, from an offset in the first to one in the last."""

    lines: list[int]
    start: int
    end: int
    clues: list[Clue]


def _before_contacts(text: str) -> int:
    """Where an address ends in a line that goes on with a phone or a tax number."""

    def is_stop(word: re.Match[str]) -> bool:
        is_numbered = word[0].lower() in words("registration words") and _NUMBER_FOLLOWS.match(text, word.end())
        return word[0].lower() in words("contact words") or bool(is_numbered)

    end = next((word.start() for word in WORD.finditer(text) if is_stop(word)), None)
    return len(text) if end is None else len(text[:end].rstrip(" ([|-·•"))


def _is_foreign(text: str) -> bool:
    """Whether a text is surely no part of an address."""
    is_prose = len(_SMALL_WORD.findall(text)) > 3 and not text.islower()
    is_titled = (has_word("form words", text) or _legal_end(text) is not None) and not names_a_street(text)
    return (
        is_prose
        or is_titled
        or len(text) > _LONGEST_LINE
        or bool(_CODE.search(text))
        or (bool(FIGURE.search(text[-12:])) and not names_a_street(text))
    )


def address_blocks(form: Form) -> Iterator[Stretch]:
    lines, taken = form.document.lines, set[int]()
    for line in form.spots:
        if line in taken or len(lines[line]) > _LONGEST_LINE:
            continue
        head, colon, _ = lines[line].partition(": ")
        start = len(head) + 2 if colon and not has_word("house number words", head) and head[:1].isalpha() else 0
        text = lines[line][start : _before_contacts(lines[line])]
        if _opens_address(text):
            block = _address_lines(form, line, text)
            end = _before_contacts(lines[block[-1]])
            whole = " ".join([text, *(lines[one] for one in block[1:])])
            if (signs := _signs(text, whole)) >= 2:
                taken.update(block)
                start = trimmed(lines[line], start, len(lines[line]))[0]
                yield Stretch(block, start, end, [("address block", min(1, signs / 4))])


def _opens_address(text: str) -> bool:
    if len(text) < 5 or not (
        any(map(str.isdigit, text)) or "," in text or names_a_street(text) or has_word("building words", text)
    ):
        return False
    is_numbered = has_house_number(text) and ("," in text or not text[0].isdigit() or has_word("district words", text))
    is_placed = has_word("building words", text) and (any(map(str.isdigit, text)) or "," in text)
    return (names_a_street(text) or is_placed or (is_numbered and len(text) > 7)) and not _is_foreign(text)


def _signs(first: str, whole: str) -> int:
    postal = has_postal_code(whole)
    is_numbered = has_house_number(first) or (names_a_street(first) and first[-1].isdigit())
    kinds = (
        names_a_street(whole),
        postal,
        names_a_region(whole),
        has_word("building words", whole) or has_word("district words", whole),
    )
    is_parted = is_numbered and whole.count(",") > 1 and first != whole and not any(kinds)
    return sum(kinds) + is_numbered + is_parted if any(kinds[:2]) or "," in whole else 0


def _address_lines(form: Form, first: int, text: str) -> list[int]:
    lines, block = form.document.lines, [first]
    before, is_coded = lines[first], has_postal_code(text)
    for line in islice(form.stack(first), _MOST_LINES - 1):
        # A wide gap in one of its lines parts nothing.
        pieces = [one for one in form.row(line) if one == line or form.above(one) == block[-1]]
        whole = " ".join(lines[one] for one in pieces)
        if _before_contacts(before) < len(before) or not _goes_on(before, whole, is_coded):
            break
        block += [one for one in pieces if _before_contacts(lines[one])]
        before, is_coded = whole, is_coded or bool(POSTAL_CODE.search(whole))
    return block


def _goes_on(before: str, text: str, is_coded: bool) -> bool:
    """Up to the postal code any plain line goes on with an address; after that, only a town, a region or a country."""
    own = text[: _before_contacts(text)]
    if not own or _is_foreign(own) or ":" in own:
        return False
    if names_a_region(own) or names_a_street(own) or (POSTAL_CODE.match(own) and plain_words(own)):
        return True
    if not is_coded and (POSTAL_CODE.search(own) or has_word("district words", own) or has_word("building words", own)):
        return True
    is_open = before.endswith((",", "-")) or bool(POSTAL_CODE.search(before[-7:]))
    is_plain = own == text and any(len(one) > 1 for one in plain_words(own)) and own[0] not in "[*$€£"
    return is_plain and (is_open or not (is_coded or has_word("trade words", own)))


def _legal_end(text: str) -> int | None:
    """Where a name ends that has a legal form, which may be several words, as `Co. (Pty) Ltd` is."""
    found = [word for word in _ALONE.finditer(text) if word[0].lower() in words("legal forms")]
    if not found:
        return None
    gaps = ((one, text[one.end() : later.start()]) for one, later in pairwise(found))
    last = next((one for one, gap in gaps if not _IN_LEGAL_FORM.fullmatch(gap)), found[-1])
    rest = _REGISTERED_AS.sub("", text[last.end() :]).strip(" .,)")
    if len(last[0]) < 3:  # `Co` and `Kg` are other things too.
        is_last = not rest or (text.startswith(".", last.end()) and not rest[0].isdigit())
        is_label = has_word("house number words", rest) or has_word("registration words", rest)
        if last[0].islower() or not plain_words(text[: last.start()]) or not is_last or is_label:
            return None
    more = _REST_OF_FORM.match(text, last.end())
    return more.end() if more else last.end()


def company_names(form: Form, addresses: list[Stretch]) -> Iterator[Stretch]:
    """The lines at the head of the first page that may name who wrote it."""
    if not form.spots:
        return
    rows = form.rows(min(spot.page for spot in form.spots.values()))[:_HEAD_ROWS]
    order = {line: index for index, row in enumerate(rows) for line in row}
    address = min(
        (one for one in addresses if one.lines[0] in order), key=lambda one: order[one.lines[0]], default=None
    )
    in_addresses = {line for one in addresses for line in one.lines}
    found = [name for line in order if line not in in_addresses and (name := _name_in(form, line))]
    over = [one for one in found if address and order[one.lines[-1]] < order[address.lines[0]]]
    for name in found:
        if name in over:
            between = 0 if ("legal form", 1) in name.clues else len(over) - 1 - over.index(name)
            name.clues.append(("heads an address", 0.8**between))
        yield name


def _name_in(form: Form, line: int) -> Stretch | None:
    text, above = form.document.lines[line], form.above(line)
    upper = "" if above is None else form.document.lines[above]
    legal = _legal_end(text)
    end = legal or len(_REGISTERED_AS.sub("", text))
    lead = _LEAD.match(text, 0, end) if legal else None
    start, end = trimmed(text, lead.end() if lead else 0, end)
    name = text[start:end]
    is_another = has_word("other names", name) or (
        has_word("other names", upper) and _legal_end(upper) is None and len(upper) < 24
    )
    if not name or is_another or not (legal or _may_be_name(name)):
        return None
    clues: list[Clue] = [("legal form", 1)] if legal else [("trade word", 1)] if has_word("trade words", name) else []
    if above is not None and _may_be_name(upper) and _legal_end(upper) is None:
        joins = words("conjunctions") | {"-"}
        is_cut = not joins.isdisjoint((text.split()[0].lower(), upper.split()[-1].lower()))
        if is_cut or (legal and _is_common(text[:end])):
            return Stretch([above, line], 0, end, clues)
    return None if _is_common(name) and not legal else Stretch([line], start, end, clues)


def _is_common(name: str) -> bool:
    """`Trading Co. Ltd` is only the end of a name."""
    common = words("legal forms") | words("trade words") | words("conjunctions")
    return common.issuperset(plain_words(_ASIDE.sub("", name))) and not name[0].isdigit()


def _may_be_name(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    is_other = any(has_word(group, text) for group in ("contact words", "registration words", "form words"))
    is_spelt = any(len(one) > 2 for one in plain_words(text))
    is_worded = is_spelt and letters > 0.55 * len(text) and len(text) < 60 and not text.islower()
    return (
        is_worded and not is_other and ":" not in text and not _CODE.search(text) and "no" not in plain_words(text)[-1:]
    )
