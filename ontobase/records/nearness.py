"""What a page's subject says of the values around it."""

import re
from collections.abc import Iterator
from itertools import islice

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.names import add_name_clues
from ontobase.recognize.reader import wants_digits
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.records.asides import doubt_asides
from ontobase.records.subject import Subject

_HALF_WAY = 600
"""After so many characters, nearness to the subject counts half."""
_BYLINES = 6
_CODE_LINES = 30
_CODE = re.compile(r"(?<![\w./-])(?=[\w./-]*\d)[A-Za-z\d]+(?:[._/-][A-Za-z\d]+)*")
_CODE_IN_ADDRESS = re.compile(r"(?<![A-Z\d])(?=[A-Z]*\d)[A-Z\d]{5,}(?![A-Z\d])")
_PIECE_START = re.compile(r".*(?: [-–—]|[|•·]) ?$")
_PIECE_END = re.compile(r"^ ?(?:[-–—] |[|•·]).*")
_MARKS = re.compile(r"[\W_]")


def add_subject_clues(recognition: Recognition, subject: Subject, candidates: list[Candidate]) -> None:
    """Nearness ranks values, and makes none of a weak match; the page's title and address may."""
    document = recognition.reader.document
    if subject.line is not None:
        candidates += _bylines(recognition, subject, subject.line, candidates)
    _add_address_clues(recognition, subject, candidates)
    for one in candidates:
        if one.target.frame.type == "title":
            if one.line == subject.line:
                one.add("names the subject", subject.firmness)
        elif one.line and one.target.most == 1 and _is_in_title(document, subject, one):
            one.add("in the page's title")
    if subject.line is not None:
        doubt_asides(document, subject, subject.line, candidates)
        _add_nearness(document, subject.line, candidates)


def _is_in_title(document: Document, subject: Subject, one: Candidate) -> bool:
    text = document.text[one.start : one.end]
    is_own = (
        not one.has("embedded") and not subject.names.is_of_site(text) and (one.score > 0 or one.has("under the name"))
    )
    return is_own and len(text) > 1 and subject.names.hold(text)


def _add_nearness(document: Document, line: int, candidates: list[Candidate]) -> None:
    followed: set[Target] = set()
    for one in sorted(candidates, key=lambda one: one.start):
        target = one.target
        if target.frame.type != "title" and one.score > 0 and one.line and not one.has("date of the page", "embedded"):
            after = one.start - document.starts[line]
            nearness = _HALF_WAY / (_HALF_WAY + (after if after >= 0 else _HALF_WAY - 4 * after))
            is_aside = one.has("in a side list", "under another heading", "unless") and not one.has(
                "agrees with embedded data"
            )
            if target.most == 1:
                one.add("near the subject", nearness * (0.6 if is_aside else 1))
                if after >= 0 and target not in followed and one.score > 3 and not is_aside:
                    one.add("first after the subject", nearness)
                    followed.add(target)


def _shown_after(document: Document, line: int) -> Iterator[int]:
    unshown = Trait.NAVIGATION | Trait.HIDDEN | Trait.CONTROL
    later = range(line + 1, len(document.lines))
    return (one for one in later if document.lines[one] and not document.owners[one].traits & unshown)


def _bylines(recognition: Recognition, subject: Subject, line: int, candidates: list[Candidate]) -> list[Candidate]:
    """A page often leaves the first things that it says of its subject without a label, each on a line of its own."""
    reader, labelling = recognition.reader, recognition.labelling
    wanted = [one for one in reader.finder.targets if _may_be_byline(one)]
    fresh = []
    for byline in islice(_shown_after(reader.document, line), _BYLINES):
        text, offset = reader.document.lines[byline], reader.document.starts[byline]
        if len(text) > 70 or byline in labelling.label_lines or labelling.is_labelled(byline):
            continue
        firm = [one for one in candidates if one.line == byline and (one.score > 0 or one.has("unless"))]
        for one in (one for target in wanted for one in reader.anywhere_in(target, byline)):
            if not any(other.overlaps(one) and other.target.frame.type != "title" for other in firm):
                piece = _PIECE_START.sub("", text[: one.start - offset]) + _PIECE_END.sub("", text[one.end - offset :])
                fills = one.end - one.start > 0.8 * len(text) or (not piece and bool(firm))
                fills = fills or (one.target.frame.type == "duration" and one.start == offset and len(text) < 30)
                if one.target.frame.type == "person" and " " not in str(one.value):
                    continue
                if fills or (" " in (own := text[one.start - offset : one.end - offset]) and subject.names.hold(own)):
                    one.add("under the name", 2 if text[0].isdigit() else 1)
                    one.add("fills its field", fills)
                    one.add("beside a value", not piece and bool(firm))
                    fresh.append(one)
    fresh += _named_in_title(recognition, subject, wanted, [*candidates, *fresh])
    add_name_clues(reader.document, fresh, has_title=False)
    return fresh


def _named_in_title(
    recognition: Recognition, subject: Subject, wanted: list[Target], found: list[Candidate]
) -> Iterator[Candidate]:
    """A line that is a part of the page's title, as in "Baker - Mill Lane Bread - Leeds", may need no label either."""
    reader, lines = recognition.reader, recognition.reader.document.lines
    for line in (lines.index(piece) for piece in subject.names.inner if piece in lines) if wanted else ():
        if line != subject.line and not any(
            one.line == line and one.score > 0 and one.rule != "title" for one in found
        ):
            for one in (one for target in wanted for one in reader.anywhere_in(target, line)):
                if " " in lines[line] and one.end - one.start > 0.8 * len(lines[line]):
                    one.add("fills its field")
                    one.add("under the name", 0)
                    yield one


def _may_be_byline(target: Target) -> bool:
    kind = target.frame.type
    if target.most != 1 or "." in target.name or target.shares_frame or wants_digits(target.frame):
        return False
    return kind == "duration" or (kind in ("text", "person") and not target.needs_keyword)


def _add_address_clues(recognition: Recognition, subject: Subject, candidates: list[Candidate]) -> None:
    """A code that is in the page's own address identifies its subject, even where nothing labels it."""
    reader, document = recognition.reader, recognition.reader.document
    coded = [one for one in reader.finder.targets if one.most == 1 and wants_digits(one.frame)]
    path = document.of_page("url").partition("//")[2].partition("/")[2] or document.of_page("url")
    if not coded or not path:
        return
    folded, title = (_MARKS.sub("", text).lower() for text in (path, document.title))

    def is_in_address(text: str) -> bool:
        return len(code := _MARKS.sub("", text).lower()) > 4 and code in folded and (code not in title or len(code) > 9)

    backed = [one for one in candidates if one.target in coded and is_in_address(str(one.value))]
    labelled = {one.target for one in candidates if one.clues.get("label", 0) >= 1 and one.score > 0}
    for one in backed:
        is_outranked = one.clues.get("label", 0) < 1 and one.target in labelled
        one.add("in the page's address", 0.1 if is_outranked else 0.3 if one.has("embedded") else 1)
    for target in coded:
        if (
            target.frame.base
            and target.frame.base.name == "identifier"
            and all(one.target is not target for one in backed)
        ):
            lines = islice(_shown_after(document, subject.line), _CODE_LINES) if subject.line is not None else ()
            shown = ((line, code) for line in lines for code in _CODE.finditer(document.lines[line][:200]))
            spans = [(line, *code.span()) for line, code in shown if is_in_address(code[0])]
            clue = "in the page's address" if spans else "ends the page's address"
            for span in spans[:1] or _last_code(document):
                if found := reader.candidate(target, *span, "address", "weak pattern"):
                    found.add(
                        clue,
                        0.5 if spans and any(one.target is target and one.has("label") for one in candidates) else 1,
                    )
                    candidates.append(found)


def _last_code(document: Document) -> list[tuple[int, int, int]]:
    line = next(one.line for one in document.page_item.statements if one.name == "url")
    text = document.lines[line]
    codes = _CODE_IN_ADDRESS.finditer(text, text.rstrip("/").rfind("/"))
    return [(line, *code.span()) for code in codes][-1:]
