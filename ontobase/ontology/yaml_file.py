"""A YAML file as plain data in which every scalar is text and every key knows its line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

import yaml
from w3lib.encoding import html_to_unicode

from ontobase import pasted
from ontobase.errors import Mistake
from ontobase.ontology.model import MAIN, Definition, Position
from ontobase.ontology.specs import Key, Spec, checked

MAX_BYTES = 20_000_000
MAX_DEPTH = 40
MAX_NODES = 2_000_000

AnySpec = TypeVar("AnySpec", bound=Spec)

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTE_IT = "Put a text with any of { } [ ] : , # in single quotes, and indent with spaces."


class _TooBigError(Exception):
    pass


def _as_typed(text: str) -> str:
    """A no-break space in a pattern is meant, unless the file is indented or spaced with them too."""
    text = pasted.without_fence(text)
    is_spaced_so = "\xa0" in text and re.search(r"^ *(?:-|[\w-]+:)?\xa0|^[^'\"\n]*[{,] ?\w+:\xa0", text, re.MULTILINE)
    return pasted.with_plain_spaces(text) if is_spaced_so else text


class YamlFile:
    """One file of an ontology. It adds what is wrong with it to `mistakes`, which all files share."""

    def __init__(self, path: Path, mistakes: list[Mistake], text: str | None = None) -> None:
        self.path = path
        self.mistakes = mistakes
        self.warnings: list[str] = []
        self.may_read: Callable[[Path], bool] = lambda path: True
        """Whether a file that this one names may be opened. One that may not is as good as missing."""
        self._text = text
        self._lines: dict[Key, int] = {}
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._nodes = 0

    def position(self, key: Key) -> Position:
        while key and key not in self._lines:
            key = key[:-1]
        return Position(str(self.path), self._lines.get(key, 1))

    def report(self, key: Key, problem: str, remedy: str) -> None:
        self._report_line(self.position(key).line, problem, remedy)

    def _report_line(self, line: int, problem: str, remedy: str) -> None:
        self.mistakes.append(Mistake(str(self.path), line, problem, remedy))

    def carried(self, name: str) -> YamlFile | None:
        """The imported file of that name, if this one holds it."""
        return None

    def text(self) -> str | None:
        if self._text is not None:
            return normalize("NFC", self._text)
        try:
            with self.path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            self._report_line(1, f"cannot be read: {error.strerror}", "Check the file's name and permissions.")
            return None
        if len(content) > MAX_BYTES:
            self._report_line(1, f"is larger than {MAX_BYTES // 1_000_000} MB", "Split it.")
            return None
        return normalize("NFC", html_to_unicode(None, content)[1])  # as documents are

    @cached_property
    def data(self) -> Any:
        """The file's content, or None if it has none that can be read."""
        text = self.text()
        if text is None:
            return None
        try:
            events = yaml.parse(_as_typed(text), Loader=_LOADER)
            tops = [self._node(event, events, ()) for event in events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError as error:
            self._report_syntax(error)
        except _TooBigError:
            self._report_line(1, f"nests deeper than {MAX_DEPTH} or has over {MAX_NODES:,} items", "Simplify it.")
        else:
            if len(tops) == 1 and tops[0]:
                return tops[0]
            self._report_line(1, "is empty" if not any(tops) else "holds several YAML documents", "Write one.")
        return None

    def _report_syntax(self, error: yaml.YAMLError) -> None:
        # An unclosed bracket is noticed lines later; the context is where it was opened.
        context = getattr(error, "context", None) or ""
        mark = getattr(error, "context_mark" if "flow" in context or "quoted" in context else "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        self._report_line(mark.line + 1 if mark else 1, f"not valid YAML: {problem} {context}".rstrip(), _QUOTE_IT)

    def _node(self, event: Any, events: Iterator[Any], key: Key) -> Any:
        self._lines.setdefault(key, event.start_mark.line + 1)
        before = self._nodes
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                self.report(key, f"*{event.anchor} names no anchor", "Put a text that starts with * in single quotes.")
            node, size = self._anchors.get(event.anchor or "", (None, 0))
            self._count(size, key)
            return node
        self._count(1, key)
        if isinstance(event, yaml.ScalarEvent):
            node = event.value if event.value or event.style else None
        elif isinstance(event, yaml.SequenceStartEvent):
            node = [self._node(item, events, (*key, index)) for index, item in enumerate(_until_end(events))]
        else:
            node = self._mapping(events, key)
        if event.anchor:
            self._anchors[event.anchor] = node, self._nodes - before
        return node

    def _count(self, nodes: int, key: Key) -> None:
        self._nodes += nodes
        if self._nodes > MAX_NODES or len(key) > MAX_DEPTH:
            raise _TooBigError

    def _mapping(self, events: Iterator[Any], key: Key) -> dict[str, Any]:
        mapping = {}
        for event in _until_end(events):
            name, line = str(self._node(event, events, (*key, "?"))), event.start_mark.line + 1
            if name in mapping:
                self._report_line(line, f"{name!r} is given twice", "Remove or rename one of them.")
            self._lines[*key, name] = line
            mapping[name] = self._node(next(events), events, (*key, name))
        return mapping

    def read(self, spec: type[AnySpec]) -> AnySpec:
        """The file's keys. What does not fit is reported and left out."""
        return checked(spec, self.data, self.report) or spec()


class DataFile(YamlFile):
    """A file in another language, whose data was made from it. It has no lines, so mistakes name their key."""

    def __init__(self, path: Path, mistakes: list[Mistake], definition: Definition, part: str = MAIN) -> None:
        super().__init__(path, mistakes)
        self._definition = definition
        self._part = part

    @cached_property
    def data(self) -> Any:
        return self._definition[self._part]

    def report(self, key: Key, problem: str, remedy: str) -> None:
        super().report(key, f"in {'.'.join(map(str, key))}, {problem}" if key else problem, remedy)

    def carried(self, name: str) -> YamlFile | None:
        if name not in self._definition:
            return None
        return DataFile(
            self.path.with_name(f"{self.path.name.partition('!')[0]}!{name}"), self.mistakes, self._definition, name
        )


def _until_end(events: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event
