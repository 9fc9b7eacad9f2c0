"""Text whose layout is made of spaces and line ends: a plain text file, the body of a message, a `pre` element."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ontobase.document.builder import BLANK_LINE, NEWLINE, TAB, Builder
from ontobase.document.model import Kind, Trait
from ontobase.values.lines import LABEL, start_alike
from ontobase.values.words import open_words

_RULE = re.compile(r"\s*([-=_*~#+|:—─═] ?){3,}\s*")
_BULLET = re.compile(r"\s*(?:[-*•·–]|\d{1,3}[.)])\s")
_COUNTED = re.compile(r"\s*\d{1,4} ?[x×] [^\W\d]")
_COLUMN_GAP = re.compile(r"\s*\t\s*|\s{2,}")
# A wide gap sets two fields apart, unless it follows a label, a bullet or the end of a sentence.
_FIELD_GAP = re.compile(r"(?<=[\w)\"])(?: {3,}| *\t)\s*(?![\s:=])")
_DELIMITERS = "\t|;,"
_QUOTE = re.compile(r"\s*>[> ]*")
_NARROWEST_WRAP, _WIDEST_WRAP = 50, 132
_LONGEST_SIGNATURE = 12


class _Line(NamedTuple):
    number: int
    text: str
    traits: int = 0


def add_typescript(builder: Builder, text: str, first_number: int | None = None) -> None:
    """Add paragraphs, with wrapped lines joined and aligned columns as tables.

    Given the number of its first line, each block's handle is the range of lines that it came from.
    """
    _Typescript(builder, text, first_number).add()


class _Typescript:
    def __init__(self, builder: Builder, text: str, first_number: int | None) -> None:
        self.builder = builder
        self.numbered = first_number is not None
        self.lines = _without_gaps_in_tables(_with_roles(text.splitlines(), first_number or 0))
        lengths = sorted(length for line in self.lines if (length := len(line.text)) >= _NARROWEST_WRAP)
        # Text that was wrapped has several lines that end near one margin; text that was not has longer ones.
        is_wrapped = len(lengths) > 1 and lengths[len(lengths) * 9 // 10] <= _WIDEST_WRAP
        self.margin = lengths[len(lengths) * 2 // 3] if is_wrapped else None

    def add(self) -> None:
        for (is_blank, _), group in groupby(self.lines, key=lambda line: (not line.text, line.traits)):
            if is_blank:
                self.builder.owe(BLANK_LINE)
            else:
                self._add_paragraph(list(group))

    def _add_paragraph(self, lines: list[_Line]) -> None:
        rules = [bool(_RULE.fullmatch(line.text)) for line in lines]
        unruled = [line for line, is_rule in zip(lines, rules, strict=True) if not is_rule]
        for skipped in range(min(3, len(unruled))):  # A table may have a title above it.
            if rows := _table_rows([line.text for line in unruled[skipped:]]):
                self._add_lines(unruled[:skipped])
                self._add_table(unruled[skipped:], rows)
                return
        if rules == [False, True] and abs(len(lines[0].text) - len(lines[1].text)) <= 3:
            self.builder.leaf(Kind.HEADING, "h", lines[0].text, lines[0].traits, self._handle(lines[:1]))
            return
        for is_rule, group in groupby(zip(rules, lines, strict=True), key=lambda pair: pair[0]):
            if is_rule:
                self.builder.rule()
            else:
                self._add_lines([line for _, line in group])

    def _add_lines(self, lines: list[_Line]) -> None:
        if not lines:
            return
        self.builder.open(Kind.PARAGRAPH, "p", lines[0].traits)
        for joined in self._unwrapped(lines):
            is_item = _BULLET.match(joined[0].text)
            kind, tag = (Kind.ITEM, "li") if is_item else (Kind.INLINE, "line")
            fields = (
                _FIELD_GAP.split(joined[0].text.strip()) if len(joined) == 1 else [" ".join(one.text for one in joined)]
            )
            self.builder.owe(NEWLINE)
            self.builder.open(Kind.GROUP if len(fields) > 1 and not is_item else kind, tag, handle=self._handle(joined))
            for field in fields:
                self.builder.owe(TAB)
                self.builder.add(field)
            self.builder.close()
        self.builder.close()

    def _add_table(self, lines: list[_Line], rows: list[list[str]]) -> None:
        builder = self.builder
        builder.open(Kind.TABLE, "table", lines[0].traits)
        for line, cells in zip(lines, rows, strict=True):
            builder.open_row("tr", handle=self._handle([line]))
            for cell in cells:
                builder.open_cell()
                builder.add(cell)
                builder.close()
            builder.close()
        builder.close()

    def _handle(self, lines: list[_Line]) -> range | None:
        return range(lines[0].number, lines[-1].number + 1) if self.numbered else None

    def _unwrapped(self, lines: list[_Line]) -> Iterator[list[_Line]]:
        joined = [lines[0]]
        lengths = sorted(len(line.text.expandtabs()) for line in lines)
        # A paragraph may be narrower than the rest.
        is_filled = len(lines) > 2 and _NARROWEST_WRAP <= lengths[-2] <= lengths[-1] <= _WIDEST_WRAP
        margin = min(self.margin or _WIDEST_WRAP, lengths[-1]) if is_filled else self.margin
        for line, following in pairwise(lines):
            if runs_on(line.text, following.text, margin):
                joined.append(following)
            else:
                yield joined
                joined = [following]
        yield joined


def runs_on(line: str, following: str, margin: int | None) -> bool:
    """Whether a line was only wrapped, so that the following one goes on with it."""
    line, word = line.expandtabs(), "".join(following.split(maxsplit=1)[:1])
    if not word or _BULLET.match(following) or _COUNTED.match(following) or line.endswith(":"):
        return False
    indent = len(following.expandtabs()) - len(following.expandtabs().lstrip())
    label = LABEL.match(line)
    is_full = len(line) + 1 + len(word) > (margin or 72) - 8
    if LABEL.match(following) and (label or word[0].isupper()):
        return False
    if label and indent >= label.end() - 1:
        return is_full or word.islower()
    if len(line) >= 40 and line.rpartition(" ")[2] in open_words():
        return True
    if word[0].islower():
        return len(line.strip()) >= 40 and line[-1] not in ".!?" and (is_full or not label)
    if margin is None or not is_full or len(line.strip()) < _NARROWEST_WRAP - 10 or indent > 8:
        return False
    # Lines of a list can be as long as lines of prose, but they have fewer small words and no sentence left open.
    small_words = sum(word.isalpha() and word.islower() for word in line.split())
    return small_words >= 3 and not label and not start_alike(line, following)


def _with_roles(texts: list[str], first_number: int) -> list[_Line]:
    lines = [_Line(number, text.rstrip()) for number, text in enumerate(texts, first_number)]
    marks = [index for index, line in enumerate(lines) if line.text == "--"]
    if marks and (texts[marks[-1]] == "-- " or len(marks) == 1) and len(lines) - marks[-1] <= _LONGEST_SIGNATURE:
        lines[marks[-1] :] = [line._replace(traits=Trait.SIGNATURE) for line in lines[marks[-1] :]]
    return [
        _Line(line.number, line.text[quote.end() :], Trait.QUOTED) if (quote := _QUOTE.match(line.text)) else line
        for line in lines
    ]


def _table_rows(lines: list[str]) -> list[list[str]] | None:
    """The cells of lines that a delimiter or aligned gaps divide into columns."""
    if len(lines) < 2 or sum(bool(LABEL.match(line)) for line in lines) * 2 >= len(lines):
        return None
    delimited = (_delimited_rows(lines, mark) for mark in _DELIMITERS if mark in lines[0])
    return next(filter(None, delimited), None) or _aligned_rows([line.expandtabs() for line in lines])


def _delimited_rows(lines: list[str], mark: str) -> list[list[str]] | None:
    lines = [line.strip(" ") for line in lines]
    if not all(mark in line.strip(f"{mark} ") for line in lines):
        return None
    if all(line.startswith(mark) for line in lines):
        lines = [line[1:].removesuffix(mark) for line in lines]
    try:
        rows = [next(csv.reader([line], delimiter=mark)) for line in lines]
    except csv.Error:  # a field beyond the reader's limit
        return None
    header, widths = rows[0], {len(row) for row in rows}
    if mark in ";,":  # These are punctuation too, so it takes a row of names.
        is_header = all(name[:1].isalpha() and len(name) < 30 for name in header) and not re.search(r"\d\d", lines[0])
        return rows if is_header and len(widths) == 1 and len(header) > 2 else None
    # A run of tabs only aligns columns. Tabs at a line's end, for empty cells, have been stripped.
    return rows if all(header[1:]) and len(header) == max(widths) and (mark == "\t" or len(widths) == 1) else None


def _without_gaps_in_tables(lines: list[_Line]) -> list[_Line]:
    """An empty row does not end a table."""

    def delimiters(index: int) -> list[int]:
        return [lines[index].text.strip().count(mark) for mark in _DELIMITERS[:3]] if 0 <= index < len(lines) else [0]

    return [
        line
        for index, line in enumerate(lines)
        if line.text or max(above := delimiters(index - 1)) < 2 or above != delimiters(index + 1)
    ]


def _aligned_rows(lines: list[str]) -> list[list[str]] | None:
    if sum(bool(_COLUMN_GAP.search(line.strip())) for line in lines) < max(2, len(lines) * 0.8):
        return None
    width = max(map(len, lines))
    if width > 4 * _WIDEST_WRAP:
        return None
    ink = "".join(
        " " if "".join(column).isspace() else "x" for column in zip(*(line.ljust(width) for line in lines), strict=True)
    )
    columns = [column.span() for column in re.finditer(r"x+(?: x+)*", ink)]
    return [[line[start:end] for start, end in columns] for line in lines] if len(columns) > 1 else None
