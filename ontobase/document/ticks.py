"""Tick boxes: `☒ Garage ☐ Garden`, `Heating: [x] gas [ ] oil`, `Furnished: Yes ☐ No ☒`."""

import re
from itertools import pairwise
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.document.model import Document

_BOX = re.compile(r"(?P<ticked>[☒☑⊠]|(?<!\S)\[ ?[xX✓✔✗×] ?\](?!\S))|[☐□]|(?<!\S)\[[ _]\](?!\S)")
_TYPED = re.compile(r"\[(?: |_| ?[xX✓✔✗×] ?)\]")


class Option(NamedTuple):
    """A box's caption, at its offsets in a line."""

    start: int
    end: int
    is_ticked: bool


class Choice(NamedTuple):
    """Boxes that follow each other, by their lines."""

    options: dict[int, list[Option]]
    question: tuple[int, int] | None
    """The words before the first box, in its line."""
    first: int
    """The line of the first box."""


def choices_in(document: Document) -> list[Choice]:
    text = document.text
    if not any(sign in text for sign in "☐☒☑⊠") and not _TYPED.search(text):
        return []
    choices: list[Choice] = []
    last = -2
    for line in dict.fromkeys(document.line_at(box.start()) for box in _BOX.finditer(text)):
        own, question, options = _read(document, line)
        if not options or own == last:
            continue
        if question or line != last + 1:
            choices.append(Choice({}, question, line))
        choices[-1].options[last := own] = options
    return choices


def _read(document: Document, line: int) -> tuple[int, tuple[int, int] | None, list[Option]]:
    """Captions follow their boxes, unless the line ends with a box. One that opens a row has the next cell."""
    text, (start, end) = document.lines[line], document.line_span(line)
    boxes = list(_BOX.finditer(text))
    if len(boxes) == 1 and boxes[0][0] == text:
        opens_row = document.text[max(0, start - 1) : start] != "\t" == document.text[end : end + 1]
        caption = document.lines[line + 1] if opens_row else ""
        is_caption = caption and not _BOX.search(caption)
        return line + 1, None, [Option(0, len(caption), bool(boxes[0]["ticked"]))] if is_caption else []
    if boxes and boxes[-1].end() == len(text):
        head = text.rfind(":", 0, boxes[0].start()) + 1 or text.rfind("?", 0, boxes[0].start()) + 1
        spans = list(zip([head, *(box.end() for box in boxes)], [box.start() for box in boxes], strict=False))
    else:
        head = boxes[0].start() if boxes else 0
        spans = [(box.end(), later.start() if later else len(text)) for box, later in pairwise([*boxes, None]) if box]
    found = (Option(*trimmed(text, *span), bool(box["ticked"])) for span, box in zip(spans, boxes, strict=True))
    question = trimmed(text, 0, head) if any(map(str.isalpha, text[:head])) else None
    return line, question, [option for option in found if option.start < option.end]
