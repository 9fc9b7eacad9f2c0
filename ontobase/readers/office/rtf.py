"""Rich Text Format (version 1.9.1). Writers repeat at each paragraph what its style sets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any, BinaryIO

from ontobase.document.code import Role, Style
from ontobase.readers.office.flow import (
    PAGE_BREAK,
    TICKED,
    UNTICKED,
    Flow,
    Group,
    Node,
    Paragraph,
    Piece,
    Settings,
    field_kind,
    is_east_asian,
    role_of_style,
    style_of,
)
from ontobase.readers.office.rtf_tokens import CLOSE, OPEN, TEXT, UTF8, Tokens
from ontobase.readers.office.symbols import as_shown, private
from ontobase.readers.office.tables import CellShape, Nesting, RowShape
from ontobase.readers.office.windows import encoding_of, language_of

_LETTERS = {"tab": "\t", "line": "\n", "page": PAGE_BREAK, "column": "\n", "~": "\xa0", "_": "-", "bullet": "•"}
_LETTERS |= {"emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_LETTERS |= dict.fromkeys(("emspace", "enspace", "qmspace"), " ")
_SWITCHES = {"b": "is_bold", "i": "is_italic", "strike": "is_struck", "striked": "is_struck", "v": "is_hidden"}
_SWITCHES |= {"super": "is_raised", "deleted": "is_deleted", "mvfrom": "is_deleted", "mvf": "is_deleted"}
_RUN_NUMBERS = {"f", "fs", "lang", "langfe", "alang"}
_RUN_VALUES = {"nosupersub": ("is_raised", False), "sub": ("is_raised", False)}
_RUN_VALUES |= {"rtlch": ("is_right_to_left", True), "ltrch": ("is_right_to_left", False)}
_PARAGRAPH_NUMBERS = {"s", "ls", "itap", "intbl", "pagebb", "outlinelevel"}
_ALIGNMENTS = {"qc", "ql", "qr", "qj", "qd"}
_DEFAULTS = {"deff": "f", "deflang": "lang", "deflangfe": "langfe", "adeflang": "alang"}
_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_CHARACTER_SETS = {0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CHARACTER_SETS |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_PROPERTIES = {name: name for name in "title subject author keywords category company template".split()}
_PROPERTIES |= {"operator": "last author", "doccomm": "description", "generator": "application"}
_TIMES = {"creatim": "created", "revtim": "modified", "printim": "printed"}
_STORIES = {role + side: role for role in (Role.HEADER, Role.FOOTER) for side in ("", "l", "r", "f")}
_STORIES |= {"footnote": Role.NOTE, "shptxt": Role.NONE, "dptxbxtext": Role.NONE}
_COLLECTED = {*_PROPERTIES, *_TIMES, "fonttbl", "stylesheet", "fldinst", "formfield", "ffl", "propname", "staticval"}
_ENTERED = {"shpinst", "nesttableprops", "userprops", "ud", "do"}
"""Groups that are marked as safe to skip, and hold what we want."""
_SKIPPED = set(
    "pict colortbl listtable listtext pntext pntxta pntxtb sp shprslt nonshppict nonesttables objdata annotation "
    "xe tc txe rxe comment buptim hlinkbase manager".split()
)
_SYMBOL = re.compile(r'SYMBOL +(\d{1,5}) +\\f +"([^"]*)"', re.IGNORECASE)
_SYMBOL_SET = 2
_ROW_WORDS = {"trowd", "cellx", "clmrg", "clvmrg", "trhdr"}
_ENDS = {"par", "\n", "\r", "sect", "cell", "nestcell"}


def read_rtf(file: BinaryIO) -> Flow:
    reader = _Reader(Tokens(file.read()))
    return Flow(reader.body(), lambda: reader.apart, reader.properties, warnings=reader.warnings)


@dataclass
class _Story:
    """The body, or a header, note or text box in it."""

    role: Role = Role.NONE
    nesting: Nesting = field(default_factory=Nesting)
    texts: list[tuple[str, tuple[Any, ...]]] = field(default_factory=list)
    boxes: list[Node] = field(default_factory=list)
    start: int = 0
    row: RowShape = field(default_factory=RowShape)
    cell: CellShape = field(default_factory=CellShape)


@dataclass
class _Entry:
    """A group whose text is not shown, with the numbers in it: a font, a style, a property, a field's instruction."""

    kind: str
    text: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)


@dataclass
class _State:
    """What a group inherits, and gives back at its end. Its dictionaries are replaced and never changed."""

    story: _Story
    run: Settings = field(default_factory=dict)
    paragraph: Settings = field(default_factory=dict)
    entry: _Entry | None = None
    fallback: int = 1
    """How many bytes follow a Unicode letter, for programs that do not know it."""


class _Reader:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.stack = [_State(_Story())]
        self.apart: list[Node] = []
        self.properties: dict[str, tuple[str, str]] = {}
        self.warnings: list[str] = []
        self.defaults: Settings = {"fs": 24, "f": 0}
        self.code_page = 1252
        self.fonts: dict[int, _Entry] = {}
        self.styles: dict[int, _Entry] = {}
        self.custom = ""
        self.owed = 0
        """The bytes of a fallback that are still to be passed over."""
        self.style = cache(self._style)

    def body(self) -> Iterator[Node]:
        story, before = self.stack[0].story, ""
        for word, number, text in self.tokens:
            state = self.stack[-1]
            if word == TEXT:
                self._add_bytes(state, text)
            elif word == UTF8:
                self._add(state, text.decode(errors="replace")[self.owed :])
                self.owed = 0
            elif word == OPEN:
                self.owed = 0
                self.stack.append(_State(state.story, state.run, state.paragraph, state.entry, state.fallback))
            elif word == CLOSE:
                self._close(self.stack.pop(), self.stack[-1])
            elif before in (OPEN, "*") and self._enter(state, word, is_optional=before == "*"):
                pass
            elif word in _ENDS and not state.entry:
                self._end_paragraph(state, word)
                yield from story.nesting.finished()
            else:
                self._word(state, word, number)
            before = word
        if self.tokens.depth:
            self.warnings.append("it is cut short, so the end of its text may be missing")
        yield from self._finished(self.stack[-1] if self.stack[-1].story is story else self.stack[0])

    def _enter(self, state: _State, word: str, is_optional: bool) -> bool:
        """Whether a group's first word says what the group is."""
        in_styles = state.entry is not None and state.entry.kind == "stylesheet"
        if word in _STORIES and not state.entry:
            state.story = _Story(_STORIES[word] or state.story.role, start=self.tokens.position)
            state.paragraph, state.run = {}, {}
        elif word in _COLLECTED or word == "upr":
            state.entry = _Entry(word)
        elif word == "ud":
            state.entry = self.stack[-3].entry if len(self.stack) > 2 else None
        elif word in _SKIPPED or (is_optional and word not in _ENTERED) or (in_styles and word in ("cs", "ds", "ts")):
            self.tokens.skip_group()
        else:
            return False
        return True

    def _close(self, inner: _State, outer: _State) -> None:
        self.owed = 0
        if inner.entry and inner.entry is not outer.entry:
            self._take(inner.entry, outer)
        elif inner.story is not outer.story:
            story, content = inner.story, self._finished(inner)
            if story.role is outer.story.role:
                outer.story.boxes.append(Group("box", content, ""))
            else:
                self.apart.append(Group(story.role, content, ""))
        elif len(self.stack) == 1:
            outer.paragraph = inner.paragraph

    def _finished(self, state: _State) -> list[Node]:
        if state.story.texts or state.story.boxes:
            self._end_paragraph(state, "end")
        return state.story.nesting.finished(is_end=True)

    def _take(self, entry: _Entry, outer: _State) -> None:
        kind, text, numbers = entry.kind, _paired(entry.text).strip(), entry.numbers
        if kind == "fldinst":
            outer.run = outer.run | {"field": field_kind(text)}
            sign = _SYMBOL.match(text)
            self._add(outer, as_shown(private(int(sign[1])), sign[2]) if sign else "".join(entry.choices))
        elif kind in ("ffl", "formfield") and outer.entry:
            outer.entry.choices.append(text if kind == "ffl" else _form_value(entry))
        elif kind == "propname":
            self.custom = f"custom {text}"
        elif kind in _TIMES and numbers.get("yr"):
            parts = (numbers.get(name, 0) for name in ("yr", "mo", "dy", "hr", "min"))
            self.properties[_TIMES[kind]] = ("{:04}-{:02}-{:02}T{:02}:{:02}:00".format(*parts), f"info#{kind}")
        elif kind in _PROPERTIES or kind == "staticval":
            self.properties[_PROPERTIES.get(kind, self.custom)] = (text.removesuffix(";"), f"info#{kind}")

    def _word(self, state: _State, word: str, number: int | None) -> None:
        if word == "u":
            self._add(state, chr((number or 0) % 0x10000))
            self.owed = state.fallback
        elif word == "uc":
            state.fallback = max(0, number or 0)
        elif word in _LETTERS:
            self._add(state, _LETTERS[word])
        elif state.entry:
            state.entry.numbers[word] = number or 0
        elif word in _SWITCHES:
            state.run = state.run | {_SWITCHES[word]: number != 0}
        elif word in _RUN_NUMBERS:
            state.run = state.run | {word: number or 0}
        elif word in _RUN_VALUES:
            state.run = state.run | dict([_RUN_VALUES[word]])
        elif word == "plain":
            state.run = {"field": state.run["field"]} if "field" in state.run else {}
        elif word in _PARAGRAPH_NUMBERS:
            state.paragraph = state.paragraph | {word: 1 if number is None else number}
        elif word in _ALIGNMENTS:
            state.paragraph = state.paragraph | {"is_centred": word == "qc"}
        elif word == "pard":
            state.paragraph = {}
        else:
            self._rare_word(state, word, number or 0)

    def _rare_word(self, state: _State, word: str, number: int) -> None:
        story = state.story
        if word in _ROW_WORDS:
            _shape_row(story, word, number)
        elif word in ("row", "nestrow"):
            story.nesting.end_row(1 if word == "row" else max(2, state.paragraph.get("itap", 2)), story.row)
        elif word == "sbknone" and story.texts and story.texts[-1][0] == PAGE_BREAK:
            story.texts.pop()
        elif word in _DEFAULTS:
            self.defaults[_DEFAULTS[word]] = number
        elif word == "ansicpg" or word in _CODE_PAGES:
            self.code_page = _CODE_PAGES.get(word, number)
        elif word == "nofpages":
            self.properties["pages"] = (str(number), f"info#{word}")

    def _add_bytes(self, state: _State, content: bytes) -> None:
        content, self.owed = content[self.owed :], max(0, self.owed - len(content))
        if content.isascii():
            self._add(state, content.decode())
            return
        entry = state.entry
        font = entry if entry and entry.kind == "fonttbl" else None if entry else self._font(state.run)
        numbers = font.numbers if font else {}
        if not entry and numbers.get("fcharset") == _SYMBOL_SET:
            self._add(state, "".join(map(private, content)))
            return
        code_page = numbers.get("cpg") or _CHARACTER_SETS.get(numbers.get("fcharset", 1), self.code_page)
        # Writers leave the Western set on fonts whose text is in the file's own code page.
        self._add(state, content.decode(encoding_of(self.code_page if code_page == 1252 else code_page), "replace"))

    def _font(self, run: Settings) -> _Entry | None:
        return self.fonts.get(run["f"] if "f" in run else self.defaults["f"])

    def _add(self, state: _State, text: str) -> None:
        entry = state.entry
        if entry is None:
            if text and not state.run.get("is_deleted"):
                state.story.texts.append((text, tuple(state.run.items())))
            return
        entry.text += text[: max(0, 4000 - len(entry.text))]
        if entry.kind in ("fonttbl", "stylesheet") and ";" in text:
            table, key = (self.fonts, "f") if entry.kind == "fonttbl" else (self.styles, "s")
            table[entry.numbers.get(key, 0)] = _Entry(key, _paired(entry.text).partition(";")[0].strip(), entry.numbers)
            entry.text, entry.numbers = "", {}

    def _end_paragraph(self, state: _State, word: str) -> None:
        story, own = state.story, state.paragraph
        if word == "par" and state.run.get("is_deleted"):
            return
        of_paragraph = tuple(own.items())
        pieces: list[Piece] = [(PAGE_BREAK, self.style(of_paragraph, (), story.role, False))] * bool(own.get("pagebb"))
        for run, texts in groupby(story.texts, lambda one: one[1]):
            text = _paired("".join(text for text, _ in texts))
            pieces.append((text, self.style(of_paragraph, run, story.role, is_east_asian(text))))
        stated: int = own.get("itap") or own.get("intbl", 0)
        depth = {"cell": 1, "nestcell": max(2, stated)}.get(word, stated)
        paragraph = Paragraph(pieces, f"byte={story.start},{self.tokens.position}", bool(own.get("ls")))
        story.nesting.add([paragraph, *story.boxes], depth)
        if word.endswith("cell"):
            story.nesting.end_cell(depth)
        story.texts, story.boxes, story.start = [(PAGE_BREAK, ())] if word == "sect" else [], [], self.tokens.position

    def _style(self, paragraph: tuple[Any, ...], run: tuple[Any, ...], role: Role, east_asian: bool) -> Style:
        lineage = list(self._lineage(dict(paragraph).get("s", 0)))
        settings = dict(self.defaults)
        # LibreOffice leaves out what a style inherits. Word spells it out, and leaves out only the defaults.
        for one in reversed(lineage) if "LibreOffice" in self.properties.get("application", ("",))[0] else ():
            settings |= {word: number for word, number in one.numbers.items() if word in _RUN_NUMBERS}
        settings |= dict(paragraph) | dict(run)
        named, font = lineage[0] if lineage else None, self._font(settings)
        by_level = Role.HEADING if settings.get("outlinelevel", 9) < 9 else Role.NONE
        settings |= {"name": named.text.partition(",")[0] if named else "", "font": font.text if font else ""}
        settings |= {"role": role or _role(lineage) or by_level, "size": settings["fs"] / 2}
        for name, word in (("language", "lang"), ("east_asian", "langfe"), ("right_to_left", "alang")):
            settings[name] = language_of(settings.get(word, 0))
        return style_of(settings, east_asian)

    def _lineage(self, number: int) -> Iterator[_Entry]:
        for _ in range(10):  # A style may be based on itself.
            if number in self.styles:
                yield self.styles[number]
                number = self.styles[number].numbers.get("sbasedon", -1)


def _role(lineage: list[_Entry]) -> Role:
    roles = (role_of_style(one.text.partition(",")[0]).get("role") for one in lineage)
    role: Role = next(filter(None, roles), Role.NONE)
    return Role.NONE if role in (Role.HEADER, Role.FOOTER) else role


def _paired(text: str) -> str:
    """A rare letter is written as two numbers."""
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _shape_row(story: _Story, word: str, number: int) -> None:
    if word == "trowd":
        story.row, story.cell = RowShape(), CellShape()
    elif word == "trhdr":
        story.row = story.row._replace(is_header=True)
    elif word == "cellx":
        cells = (*story.row.cells, story.cell._replace(right=number))[:1000]
        story.row, story.cell = story.row._replace(cells=cells), CellShape()
    else:
        story.cell = story.cell._replace(joins_left=True) if word == "clmrg" else story.cell._replace(joins_above=True)


def _form_value(entry: _Entry) -> str:
    """That of a tick box or a drop-down list. The result 25 stands for the default."""
    result = entry.numbers.get("ffres", 25)
    result = entry.numbers.get("ffdefres", 0) if result == 25 else result
    return (TICKED if result else UNTICKED) if entry.numbers.get("fftype") == 1 else "".join(entry.choices[result:][:1])
