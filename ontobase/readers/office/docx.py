"""Word documents in Office Open XML (ECMA-376), with tracked changes accepted."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from ontobase.document.code import Role
from ontobase.readers.office.docx_styles import OFF, VALUE, Look, Styles, W, paragraph_settings, run_settings
from ontobase.readers.office.flow import (
    LAID_OUT_BREAK,
    PAGE_BREAK,
    TICKED,
    UNTICKED,
    Flow,
    Group,
    Node,
    Paragraph,
    Piece,
    Settings,
    Table,
    TableCell,
    field_kind,
    is_east_asian,
)
from ontobase.readers.office.ooxml_properties import properties_of, theme_fonts
from ontobase.readers.office.package import ALTERNATIVES, RELATED, Element, Package, local_name, number
from ontobase.readers.office.symbols import as_shown, private
from ontobase.readers.office.tables import Merges

_P, _R, _T, _TABLE, _ROW, _CELL, _CONTROL, _OF_RUN, _OF_PARAGRAPH, _TEXT_BOX, _SECTION = (
    W + tag for tag in "p r t tbl tr tc sdt rPr pPr txbxContent sectPr".split()
)
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_WRAPPERS = {W + tag for tag in "ins moveTo hyperlink smartTag customXml sdtContent dir bdo".split()}
_DRAWINGS = {f"{W}drawing", f"{W}pict", f"{W}object", ALTERNATIVES}
_NOTES = {f"{W}footnoteReference": "footnotes", f"{W}endnoteReference": "endnotes"}
_MARKS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_MARKS[f"{W}lastRenderedPageBreak"] = LAID_OUT_BREAK
_HEX = re.compile("[0-9A-Fa-f]{1,4}")
_MARGINS_OF_A_SECTION = 6
_LONGEST_SECTION = 4000
_SECTION_BYTES = re.compile(rb"<w:sectPr\b[^<>]{0,500}?(?:/>|>.{0,3000}?</w:sectPr>)", re.DOTALL)


def read_docx(file: BinaryIO) -> Flow:
    package = Package(file)
    reader = _Reader(package, package.related("", "officeDocument"))
    return Flow(reader.body(), reader.apart, properties_of(package), warnings=package.warnings)


def _settings_in(element: Element, holder: str) -> dict[str, Element]:
    return {local_name(one): one for settings in element.iterchildren(W + holder) for one in settings}


def _control_name(settings: dict[str, Element]) -> str:
    return next((name for tag in ("alias", "tag") if tag in settings and (name := settings[tag].get(VALUE))), "")


def _shows_prompt(settings: dict[str, Element]) -> bool:
    """A control that is not filled in shows words such as "Click here to enter text"."""
    return "showingPlcHdr" in settings and settings["showingPlcHdr"].get(VALUE) not in OFF


def _unwrapped(parent: Element, wanted: str) -> Iterator[Element]:
    """Rows or cells, which content controls may wrap."""
    for child in parent:
        if child.tag == wanted:
            yield child
        elif child.tag == _CONTROL or child.tag in _WRAPPERS:
            yield from _unwrapped(child, wanted)


def _text_boxes(element: Element) -> Iterator[Element]:
    """A drawing is saved twice, for new programs and for old ones."""
    if element.tag == _TEXT_BOX:
        yield element
    elif element.tag == ALTERNATIVES:
        yield from next(filter(None, (list(_text_boxes(choice)) for choice in element)), ())
    elif next(element.iter(_TEXT_BOX), None) is not None:
        for child in element:
            yield from _text_boxes(child)


def _continuities(package: Package, part: str) -> Iterator[bool]:
    """A section says how it starts only at its end. So this looks ahead in the bytes, which costs less than parsing."""
    rest = b""
    with package.open(part) as file:
        while chunk := file.read(1 << 16):
            content, end = rest + chunk, 0
            for section in _SECTION_BYTES.finditer(content) if b"<w:sectPr" in content else ():
                yield b'<w:type w:val="continuous"' in section[0]
                end = section.end()
            rest = content[end:][-_LONGEST_SECTION:]


class _Reader:
    def __init__(self, package: Package, part: str) -> None:
        self.package, self.part = package, part
        self.styles = Styles(package.optional(package.related(part, "styles")), theme_fonts(package, part))
        self.role = Role.NONE
        self.sections: list[Element] = []
        self.are_continuous = islice(_continuities(package, part), 1, None)
        """For each section after the first, whether it starts on the page where the one before ends."""
        self.notes: dict[str, set[str]] = {}
        self.fields: list[str] = []
        """The kinds of the fields that are open."""
        self.instructions: list[str] = []
        """Of the open fields whose result has not begun."""

    def body(self) -> Iterator[Node]:
        return self.blocks(self.package.children(self.part, f"{W}body"), f"{self.part}#/document/body")

    def apart(self) -> Iterator[Node]:
        for kind, part in self._margins():
            root = self.package.optional(part)
            self.role, self.fields, self.instructions = Role(kind), [], []
            yield Group(kind, self.blocks(root, f"{part}#/{local_name(root)}"), part)
        self.role = Role.NOTE
        for kind, wanted in list(self.notes.items()):
            part = self.package.related(self.part, kind)
            for index, note in enumerate(self.package.optional(part), 1):
                if note.get(f"{W}id") in wanted:
                    yield Group("note", self.blocks(note, f"{part}#/{kind}/{kind[:-1]}[{index}]"), part)

    def _margins(self) -> list[tuple[str, str]]:
        """A section names its headers at its end. If reading stops before that, the file's first ones are taken."""
        parts = {key: one for key, one in self.package.relations(self.part).items() if one[0] in ("header", "footer")}
        if not self.sections:
            return sorted(parts.values(), key=lambda one: (len(one[1]), one[1][-5:], one))[:_MARGINS_OF_A_SECTION]
        shown = []
        for section in self.sections:
            has_first = any(one.get(VALUE) not in OFF for one in section.iterchildren(f"{W}titlePg"))
            shown += [one.get(f"{RELATED}id") for one in section if has_first or one.get(f"{W}type") != "first"]
        return list(dict.fromkeys(parts[key] for key in shown if key in parts))

    def blocks(self, elements: Iterable[Element], path: str, field: str = "") -> Iterator[Node]:
        counts: dict[str, int] = {}
        pieces: list[Piece] = []
        here = path
        for element in elements:
            tag = element.tag
            counts[tag] = count = counts.get(tag, 0) + 1
            if tag == _P:
                here = f"{path}/p[{count}]"
                boxes: list[Element] = []
                if (paragraph := self._paragraph(element, here, field, pieces, boxes)) is not None:
                    yield paragraph
                    pieces = []
                for index, box in enumerate(boxes, 1):
                    yield Group("box", self.blocks(box, f"{here}/descendant::txbxContent[{index}]"), here)
            elif tag == _TABLE:
                yield self._table(element, f"{path}/tbl[{count}]")
            elif tag == _CONTROL:
                if not _shows_prompt(settings := _settings_in(element, "sdtPr")):
                    for content in element.iterchildren(f"{W}sdtContent"):
                        yield from self.blocks(content, f"{path}/sdt[{count}]/sdtContent", _control_name(settings))
            elif tag in _WRAPPERS:
                yield from self.blocks(element, f"{path}/{local_name(element)}[{count}]", field)
            elif tag == ALTERNATIVES and len(element):
                yield from self.blocks(element[0], f"{path}/AlternateContent[{count}]/Choice", field)
            elif tag == _SECTION:
                self.sections.append(element)
            elif tag == f"{W}altChunk":
                self.package.warnings.append("it includes another file, which is not read; save it again in Word")
        if pieces:
            yield Paragraph(pieces, here)

    def _paragraph(
        self, element: Element, path: str, field: str, pieces: list[Piece], boxes: list[Element]
    ) -> Paragraph | None:
        """None where its end was deleted, so that its pieces begin the next one."""
        own = paragraph_settings(element[0]) if len(element) and element[0].tag == _OF_PARAGRAPH else {}
        section = own.pop("section", None)
        look = self.styles.look(own, self.role)
        if look.settings.get("starts_page"):
            pieces.append((PAGE_BREAK, look.style({}, "", False)))
        self._inline(element, look, field, pieces, boxes)
        while self.instructions:  # A field that was left open must not hide the rest of the file.
            del self.instructions[-1], self.fields[-1:]
        if section is not None:
            self.sections.append(section)
            if not next(self.are_continuous, False):
                pieces.append((PAGE_BREAK, look.style({}, "", False)))
        return None if "runs_on" in own else Paragraph(pieces, path, look.settings.get("is_item", False))

    def _inline(self, parent: Element, look: Look, field: str, pieces: list[Piece], boxes: list[Element]) -> None:
        for element in parent:
            tag = element.tag
            if tag == _R:
                self._run(element, look, field, pieces, boxes)
            elif tag in _WRAPPERS:
                self._inline(element, look, field, pieces, boxes)
            elif tag == _OF_PARAGRAPH:
                continue
            elif tag == _CONTROL:
                if not _shows_prompt(settings := _settings_in(element, "sdtPr")):
                    self._inline(element, look, _control_name(settings) or field, pieces, boxes)
            elif tag == f"{W}fldSimple":
                self._inline(element, look, field or field_kind(element.get(f"{W}instr", "")), pieces, boxes)
            elif tag == ALTERNATIVES and len(element):
                self._inline(element[0], look, field, pieces, boxes)
            elif tag.startswith(_MATH):
                pieces.append(("".join(element.itertext(f"{_MATH}t")), look.style({}, field, False)))

    def _run(self, run: Element, look: Look, field: str, pieces: list[Piece], boxes: list[Element]) -> None:
        own: Settings = {}
        for child in run:
            tag = child.tag
            if tag == _OF_RUN:
                own = run_settings(child)
                continue
            text = child.text if tag == _T else _MARKS.get(tag) or self._special(child, boxes)
            if text and not self.instructions:
                pieces.append(
                    (text, look.style(own, field or (self.fields[-1] if self.fields else ""), is_east_asian(text)))
                )
            elif text and tag == f"{W}fldChar":
                pieces.append((text, look.style(own, field, False)))

    def _special(self, element: Element, boxes: list[Element]) -> str:
        tag = element.tag
        if tag == f"{W}fldChar":
            return self._field_mark(element)
        if tag == f"{W}instrText" and self.instructions:
            self.instructions[-1] = (self.instructions[-1] + (element.text or ""))[:100]
        elif tag == f"{W}br":
            return PAGE_BREAK if element.get(f"{W}type") == "page" else "\n"
        elif tag in _DRAWINGS:
            boxes += _text_boxes(element)
        elif tag in _NOTES:
            self.notes.setdefault(_NOTES[tag], set()).add(element.get(f"{W}id"))
        elif tag == f"{W}ruby":
            return "".join(text for base in element.iterchildren(f"{W}rubyBase") for text in base.itertext(_T))
        elif tag == f"{W}sym" and _HEX.fullmatch(code := element.get(f"{W}char", "")):
            return as_shown(private(int(code, 16)), element.get(f"{W}font", ""))
        return ""

    def _field_mark(self, mark: Element) -> str:
        """A field is its instruction, then perhaps its result. An empty kind stands for one without a result yet."""
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self.fields.append("")
            self.instructions.append("")
            return _form_value(mark) if len(mark) else ""
        if self.fields and not self.fields[-1]:
            self.fields[-1] = field_kind(self.instructions.pop()) or "FIELD"
        if kind == "end" and self.fields:
            self.fields.pop()
        return ""

    def _table(self, table: Element, path: str) -> Table:
        merges, rows = Merges(), []
        for index, row in enumerate(_unwrapped(table, _ROW), 1):
            settings = _settings_in(row, "trPr")
            if "del" not in settings:
                rows.append(merges.row(self._cells(row, settings, f"{path}/tr[{index}]")))
        return Table(rows, path)

    def _cells(self, row: Element, of_row: dict[str, Element], path: str) -> list[tuple[int, TableCell, bool]]:
        is_header = "tblHeader" in of_row and of_row["tblHeader"].get(VALUE) not in OFF
        column = int(number(of_row["gridBefore"].get(VALUE))) if "gridBefore" in of_row else 0
        cells = [(0, TableCell([], 1, column), False)] if column > 0 else []
        for index, element in enumerate(_unwrapped(row, _CELL), 1):
            cell = TableCell(list(self.blocks(element, f"{path}/tc[{index}]")), 1, 1, is_header)
            joins = ""
            for setting in element[0] if len(element) and element[0].tag == f"{W}tcPr" else ():
                if (tag := setting.tag[len(W) :]) == "gridSpan":
                    cell.columns = int(number(setting.get(VALUE), 1))
                elif tag in ("vMerge", "hMerge") and setting.get(VALUE) != "restart":
                    joins = tag
            if joins == "hMerge" and cells:
                cells[-1][1].columns += cell.columns
            else:
                cells.append((column, cell, joins == "vMerge"))
            column += cell.columns
        return cells


def _form_value(mark: Element) -> str:
    """Tick boxes and drop-down lists keep their value in their settings, and not as text."""
    for box in mark.iter(f"{W}checkBox"):
        states = {local_name(one): one.get(VALUE) not in OFF for one in box}
        return TICKED if states.get("checked", states.get("default")) else UNTICKED
    entries = [one.get(VALUE, "") for one in mark.iter(f"{W}listEntry")]
    chosen = next((int(number(one.get(VALUE))) for one in mark.iter(f"{W}result")), 0)
    return "".join(entries[chosen : chosen + 1])
