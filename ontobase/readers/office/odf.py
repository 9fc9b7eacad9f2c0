"""What OpenDocument texts and presentations share: paragraphs, lists, tables, frames and properties."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from ontobase.document.code import Role, Style
from ontobase.errors import Cause, SourceError
from ontobase.readers.office import locked
from ontobase.readers.office.flow import (
    LAID_OUT_BREAK,
    PAGE_BREAK,
    Group,
    Node,
    Paragraph,
    Piece,
    Settings,
    Table,
    TableCell,
    is_east_asian,
    style_of,
)
from ontobase.readers.office.odf_styles import DRAW, META, OFFICE, PRESENTATION, TABLE, TEXT, Styles, layered
from ontobase.readers.office.package import Element, Package, local_name, number

MAX_REPEATS = 1_000_000
"""How many cells a file may add by saying that one repeats."""
_PROPERTIES = {name: name for name in ("title", "subject", "description", "language")}
_PROPERTIES |= {
    "initial-creator": "author",
    "creator": "last author",
    "keyword": "keywords",
    "generator": "application",
}
_PROPERTIES |= {"creation-date": "created", "date": "modified", "print-date": "printed"}
_LINK = "{http://www.w3.org/1999/xlink}"
_MARKS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n", f"{TEXT}soft-page-break": LAID_OUT_BREAK}
_FIELDS = {"date": "DATE", "time": "TIME", "page-number": "PAGE", "title": "TITLE", "subject": "SUBJECT"}
_FIELDS |= {"initial-creator": "AUTHOR", "author-name": "AUTHOR", "creation-date": "CREATEDATE", "a": "HYPERLINK"}
_UNSHOWN = {"tracked-changes", "annotation", "ruby-text", "placeholder", "title", "desc", "forms", "number"}
_ROW_GROUPS = {f"{TABLE}table-{name}" for name in ("header-rows", "rows", "row-group")}
_WHITE_SPACE = re.compile(r"[\t\r\n]")


class Context(NamedTuple):
    """What text inherits from where it stands."""

    settings: Settings
    role: Role = Role.NONE
    outline: str | None = None
    level: int = 0
    """How many lists are around it."""


def open_document(file: BinaryIO, body: str) -> tuple[Package, Element, "Walk", Iterator[Element]]:
    """The package, its shared styles, a walk with the styles of its content, and the children of its body."""
    package = Package(file)
    if any(
        local_name(one) == "encryption-data" for entry in package.optional("META-INF/manifest.xml") for one in entry
    ):
        raise locked()
    shared, children = package.optional("styles.xml"), package.children("content.xml", OFFICE + body)
    first = next(children, None)  # The styles come before it.
    walk = Walk(Styles(shared, shared if first is None else first.getroottree().getroot()))
    return package, shared, walk, chain(() if first is None else (first,), children)


def properties_of(package: Package) -> dict[str, tuple[str, str]]:
    properties: dict[str, tuple[str, str]] = {}
    for element in package.optional("meta.xml").iterfind(f"{OFFICE}meta/*"):
        tag, value = local_name(element), element.text or ""
        name = f"custom {element.get(f'{META}name')}" if tag == "user-defined" else _PROPERTIES.get(tag)
        if tag == "template":
            name, value = tag, element.get(f"{_LINK}title") or element.get(f"{_LINK}href", "").rpartition("/")[2]
        elif tag == "document-statistic":
            name, value = "pages", element.get(f"{META}page-count", "")
        elif name == "keywords" and name in properties:
            value = f"{properties[name][0][:4000]}, {value}"
        if name:
            properties[name] = (value, f"meta.xml#{tag}")
    return properties


def _is_unshown(element: Element) -> bool:
    return local_name(element) in _UNSHOWN and element.tag != f"{TEXT}title"


class Walk:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self.notes: list[tuple[Element, str]] = []
        self._repeats = 0

    def blocks(self, elements: Iterable[Element], path: str, context: Context) -> Iterator[Node]:
        counts: dict[str, int] = {}
        for element in elements:
            tag = local_name(element)
            counts[tag] = counts.get(tag, 0) + 1
            here = f"{path}/{tag}[{counts[tag]}]"
            if tag in ("p", "h"):
                yield from self._paragraph(element, here, context)
            elif tag == "table":
                if self.styles.named("table", element.get(f"{TABLE}style-name")).get("starts_page"):
                    yield Paragraph([(PAGE_BREAK, Style())], here)
                yield Table(self._rows(element, here, context._replace(level=0), False), here)
            elif tag == "soft-page-break":
                yield Paragraph([(LAID_OUT_BREAK, Style())], here)
            elif tag == "text-box":
                yield Group("box", self.blocks(element, here, context._replace(level=0)), here)
            elif len(element) and not (_is_unshown(element) or tag.endswith("-source")):
                inner = context._replace(level=context.level + (tag == "list"))
                if element.get(f"{TEXT}display") == "none":
                    inner = inner._replace(settings=inner.settings | {"is_hidden": True})
                yield from self.blocks(element, here, inner)

    def _paragraph(self, element: Element, path: str, context: Context) -> Iterator[Node]:
        own = self.styles.named("paragraph", element.get(f"{TEXT}style-name"))
        settings = layered(context.settings, self.styles.outline(context.outline, context.level), own)
        if context.role or settings.get("role") in (Role.HEADER, Role.FOOTER):  # Authors use these in the body too.
            settings["role"] = context.role
        elif element.tag == f"{TEXT}h" and not settings.get("role"):
            settings["role"] = Role.HEADING
        pieces: list[Piece] = [(PAGE_BREAK, style_of(settings))] if own.get("starts_page") else []
        frames: list[Element] = []
        self._inline(element, settings, pieces, frames, path)
        pieces += [(PAGE_BREAK, style_of(settings))] if own.get("ends_page") else []
        yield Paragraph(pieces, path, context.level > 0 and context.role is not Role.SUBTITLE)
        yield from self.blocks(frames, path, context._replace(level=0))

    def _inline(
        self, parent: Element, settings: Settings, pieces: list[Piece], frames: list[Element], path: str
    ) -> None:
        style = style_of(settings)

        def add(text: str | None) -> None:
            if text:
                pieces.append((_WHITE_SPACE.sub(" ", text), style_of(settings, True) if is_east_asian(text) else style))

        add(parent.text)
        for child in parent:
            if mark := _MARKS.get(child.tag):
                pieces.append((mark, style))
            elif child.tag == f"{TEXT}note":
                self.notes += [(body, f"{path}//note-body") for body in child.iterchildren(f"{TEXT}note-body")]
            elif child.tag.startswith(DRAW):
                frames.append(child)
            elif (child.text or len(child)) and not (_is_unshown(child) or _is_prompt(child)):
                own = self.styles.named("text", child.get(f"{TEXT}style-name"))
                self._inline(child, layered(settings, own, _field(child)), pieces, frames, path)
            add(child.tail)

    def _rows(self, holder: Element, path: str, context: Context, is_header: bool) -> Iterator[list[TableCell]]:
        index, turns = 0, False
        for row in holder:
            if row.tag in _ROW_GROUPS:
                yield from self._rows(row, f"{path}/{local_name(row)}", context, row.tag.endswith("header-rows"))
            elif row.tag == f"{TABLE}table-row":
                index += 1
                cells = list(self._cells(row, f"{path}/table-row[{index}]", context, is_header))
                if turns and cells:
                    cells[0].content.insert(0, Paragraph([(LAID_OUT_BREAK, Style())], path))
                yield from [cells] * self._repeated(row, "rows", len(cells) + 1)
            turns = row.tag == f"{TEXT}soft-page-break"

    def _cells(self, row: Element, path: str, context: Context, is_header: bool) -> Iterator[TableCell]:
        for index, cell in enumerate(row.iterchildren(f"{TABLE}table-cell"), 1):
            rows, columns = (int(number(cell.get(f"{TABLE}number-{one}-spanned"), 1)) for one in ("rows", "columns"))
            content = list(self.blocks(cell, f"{path}/table-cell[{index}]", context))
            yield from [TableCell(content, rows, columns, is_header)] * self._repeated(cell, "columns", 1)

    def _repeated(self, element: Element, kind: str, cells: int) -> int:
        count = max(1, int(number(element.get(f"{TABLE}number-{kind}-repeated"), 1)))
        self._repeats += (count - 1) * cells * (sum(1 for _ in element.iter()) if count > 1 else 0)
        if self._repeats > MAX_REPEATS:
            raise SourceError(Cause.TOO_LARGE, f"its tables repeat more than {MAX_REPEATS:,} cells")
        return count


def _is_prompt(element: Element) -> bool:
    if element.tag.startswith(PRESENTATION):
        return True
    return any(name.endswith("}showing-place-holder") and value == "true" for name, value in element.items())


def _field(element: Element) -> Settings:
    tag = local_name(element)
    if tag == "content-control":
        names = {name.rpartition("}")[2]: value for name, value in element.items()}
        return {"field": names.get("alias") or names.get("tag", "")}
    return {"field": _FIELDS[tag]} if tag in _FIELDS and element.get(f"{TEXT}fixed") != "true" else {}
