"""What the finders of all roles work from."""

import re
from collections.abc import Iterator
from functools import cached_property

from ontobase.document.model import PAGE
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.page import FrontPage, Piece
from ontobase.recognize.interpret import UnreadableError
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.values.bylines import unaccented

_TOKEN = re.compile(r"[^\W_]+")


def tokens_of(text: str) -> set[str]:
    return set(_TOKEN.findall(unaccented(text).lower()))


class Cover:
    """A document's first page and its properties."""

    def __init__(self, recognition: Recognition) -> None:
        self.recognition = recognition
        self.reader = recognition.reader
        self.document = recognition.reader.document

    @cached_property
    def page(self) -> FrontPage:
        return FrontPage(self.document)

    def labelled(self, target: Target) -> Iterator[tuple[Piece, Candidate]]:
        """The values on the first page that a label gives to a target."""
        for one in self.recognition.candidates:
            if one.target is target and one.clues.get("label", 0) >= 1 and (piece := self.page.piece_at(one.start)):
                yield piece, one

    def stated(self, target: Target) -> Iterator[tuple[int, int, str]]:
        """The line, the offset in it and the text of each of the file's properties that a target answers to."""
        wanted = [name.casefold() for name in target.frame.stated_as]
        for name, (value, start, _) in self.document.code.properties.items():
            if name.casefold() in wanted:
                line = self.document.line_at(start)
                yield line, start - self.document.starts[line], value
        own = (item for item in self.document.items if item.types in ([], [PAGE]) or len(self.document.items) < 4)
        found = [one for item in own for one in item.statements if one.name.casefold() in wanted]
        for one in sorted(found, key=lambda one: wanted.index(one.name.casefold())):
            yield one.line, len(one.name) + 2, self.document.lines[one.line][len(one.name) + 2 :]

    def candidate(self, target: Target, start: int, end: int, text: str, rule: str, clue: str) -> Candidate:
        """`start` and `end` count in the document, and are both 0 for a value that stands nowhere in it."""
        line = self.document.line_at(start)
        found = Candidate(target, line, start, end, None, rule, {}, 0.0, end)
        found.add(clue)
        try:
            found.value = self.reader.interpreter.value(target.frame, text, line)
        except UnreadableError as error:
            found.problem = error.cause
        return found


def add_clues(candidate: Candidate, strengths: dict[str, float]) -> Candidate:
    for clue, strength in strengths.items():
        if strength > 0:
            candidate.add(clue, float(strength))
    return candidate
