"""Ranges such as "£300-500" or "3 May to 9 May", for a class that has a property for each end."""

import re

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import Target
from ontobase.values.dates import day_range

UNTIL = re.compile(r" ?(?:->|[-–—→~]|to|until|till|through|bis|à) ?")
_BARE_END = re.compile(r"(\d+(?:[.,]\d+)*+)(?![\d:/])(?: ?[^\W\d]+)?")
_SIGN = re.compile(r"\D*")


def with_range_ends(reader: Reader, line: int, found: list[Candidate]) -> list[Candidate]:
    """Give each end of a range to its own target. `found` is in the order of the text, and so is the result."""
    text, offset = reader.document.lines[line], reader.document.starts[line]
    found = list(found)
    for low, high, is_named in reader.finder.ranges:
        if low is not high and low.frame.type == "date":
            found = _with_days_parted(reader, found, low, high)
        at = {(one.target, one.start): one for one in found if one.target in (low, high)}
        # Either target may need a keyword, and so have no candidate of its own yet.
        for opening in {one.start: one for one in found if one.target in (low, high)}.values():
            until = UNTIL.match(text, opening.end - offset)
            last = until and (
                at.get((high, offset + until.end())) or _other_end(reader, opening, high, until.end(), at)
            )
            if not last or not (is_named or _stands_alone(text, opening.start - offset, last.end - offset)):
                continue
            if low is high:
                opening.add("other end of a range")
                last.add("end of a range", 0.2)
                found += [] if (high, last.start) in at else [last]
                continue
            span = (opening.start - offset, opening.end - offset)
            first = at.get((low, opening.start)) or reader.candidate(low, line, *span, opening.rule, "pattern")
            for own, other in ((first, high), (last, low)) if first else ():
                own.add("end of a range")
                found += [] if (own.target, own.start) in at else [own]
                if rival := at.get((other, own.start)):
                    rival.add("other end of a range")
    return sorted(found, key=lambda one: one.start)


def _with_days_parted(reader: Reader, found: list[Candidate], low: Target, high: Target) -> list[Candidate]:
    """`3-5 May` is one match, but two dates."""
    for whole in {one.start: one for one in found if one.target in (low, high)}.values():
        if (days := day_range(reader.document.text[whole.start : whole.end])) and days.first != days.last:
            start, end = (at - reader.document.starts[whole.line] for at in (whole.start, whole.end))
            first = reader.candidate(low, whole.line, start, start + days.between[0], whole.rule, "pattern", days.first)
            last = reader.candidate(high, whole.line, start + days.between[1], end, whole.rule, "pattern", days.last)
            if first and last:
                for own in (first, last):
                    own.add("end of a range")
                found = [
                    *(one for one in found if one.target not in (low, high) or one.start != whole.start),
                    first,
                    last,
                ]
    return found


def _other_end(
    reader: Reader, first: Candidate, high: Target, start: int, at: dict[tuple[Target, int], Candidate]
) -> Candidate | None:
    """The end of a range that its own target did not find: a rival's match, or a sum without its currency."""
    text, offset = reader.document.lines[first.line], reader.document.starts[first.line]
    if rival := at.get((first.target, offset + start)):
        return reader.candidate(high, first.line, start, rival.end - offset, rival.rule, "pattern")
    if high.frame.type not in ("money", "quantity") or not (bare := _BARE_END.match(text, start)):
        return None
    sign = _SIGN.findall(text[first.start - offset : first.end - offset])[0]
    ends = bare.end(), bare.end(1)  # The next word may be its unit or its multiplier.
    found = (
        reader.candidate(high, first.line, start, end, first.rule, "pattern", sign + text[start:end]) for end in ends
    )
    return next(filter(None, found), None)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a range is a field by itself, so that no word before it can give it another meaning."""
    return text[:start].rstrip()[-1:] in "(,;|·" and text[end:].lstrip()[:1] in "(),;|·:"
