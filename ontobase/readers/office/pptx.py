"""PowerPoint decks in Office Open XML. A placeholder inherits its place and look from its layout, then its master."""

from collections.abc import Iterator
from functools import cache
from typing import BinaryIO

from ontobase.document.code import Role
from ontobase.document.model import Trait
from ontobase.document.place import Box
from ontobase.readers.office.flow import Flow, Group, Node, Paragraph, Piece, Settings, Table, TableCell, style_of
from ontobase.readers.office.ooxml_properties import properties_of, theme_fonts
from ontobase.readers.office.package import ALTERNATIVES, RELATED, Element, Package, local_name, number
from ontobase.readers.office.slides import Frame, in_reading_order
from ontobase.readers.office.symbols import private_as_shown

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
_UNITS_IN_A_POINT = 12_700
_ON = ("1", "true")
_ROLES = {
    **dict.fromkeys(("title", "ctrTitle"), Role.TITLE),
    "subTitle": Role.SUBTITLE,
    "dt": Role.DATE,
    "hdr": Role.HEADER,
    "ftr": Role.FOOTER,
    "sldNum": Role.PAGE_NUMBER,
}
_MASTER_STYLES = {Role.TITLE: "titleStyle", Role.SUBTITLE: "bodyStyle", Role.BODY: "bodyStyle"}


def _box(transform: Element, offset: str = "off", extent: str = "ext") -> Box:
    values = {name: value for one in transform.iterchildren(A + offset, A + extent) for name, value in one.items()}
    left, top, width, height = (number(values.get(name)) / _UNITS_IN_A_POINT for name in ("x", "y", "cx", "cy"))
    return left, top, left + width, top + height


def _inside(group: Element, frame: Frame) -> Frame:
    transform = group.find(f"{P}grpSpPr/{A}xfrm")
    return (
        frame if transform is None else Frame.between(_box(transform, "chOff", "chExt"), frame.place(_box(transform)))
    )


def read_pptx(file: BinaryIO) -> Flow:
    package = Package(file)
    deck = _Deck(package, package.related("", "officeDocument"))
    size = deck.root.find(f"{P}sldSz")
    width, height = (0 if size is None else number(size.get(name)) / _UNITS_IN_A_POINT for name in ("cx", "cy"))
    slide_size = (width or 720, height or 540)
    return Flow(deck.slides(), properties=properties_of(package), slide_size=slide_size, warnings=package.warnings)


def _placeholder(shape: Element) -> Element:
    return next(shape[0].iter(f"{P}ph"), None) if len(shape) else None


def _role(placeholder: Element) -> Role:
    return Role.NONE if placeholder is None else _ROLES.get(placeholder.get("type"), Role.BODY)


def _run_settings(element: Element) -> Settings:
    settings: Settings = {}
    for name, value in element.items():
        if name == "sz":
            settings["size"] = number(value) / 100
        elif name == "lang":
            settings["language"] = value
        elif name in ("b", "i"):
            settings["is_bold" if name == "b" else "is_italic"] = value in _ON
        elif name == "strike":
            settings["is_struck"] = value != "noStrike"
        elif name == "baseline":
            settings["is_raised"] = number(value.rstrip("%")) > 0
    for font in element.iterchildren(f"{A}latin"):
        settings["font"] = font.get("typeface", "")
    for font in element.iterchildren(f"{A}sym"):
        settings["symbol_font"] = font.get("typeface", "")
    return settings


def _paragraph_settings(element: Element) -> Settings:
    settings: Settings = {"is_centred": element.get("algn") == "ctr"} if element.get("algn") else {}
    for child in element:
        if child.tag == f"{A}defRPr":
            settings |= _run_settings(child)
        elif local_name(child) in ("buNone", "buChar", "buAutoNum", "buBlip"):
            settings["is_item"] = child.tag != f"{A}buNone"
    return settings


class _Deck:
    def __init__(self, package: Package, part: str) -> None:
        self.package, self.part, self.root = package, part, package.root(part)
        self.shared = cache(package.optional)
        self.fonts = theme_fonts(package, part)
        self.level = cache(self._level)
        self.defaults = self.root.findall(f"{P}defaultTextStyle")

    def slides(self) -> Iterator[Node]:
        relations = self.package.relations(self.part)
        for index, slide in enumerate(self.root.iterfind(f"{P}sldIdLst/{P}sldId"), 1):
            part = relations.get(slide.get(f"{RELATED}id"), ("", ""))[1]
            yield Group("slide", self._slide(part, index), part, slide=index)

    def _slide(self, part: str, index: int) -> Iterator[Node]:
        if part not in self.package:
            self.package.warnings.append(f"slide {index} is missing from the file")
        root = self.package.optional(part)
        shapes = in_reading_order(self._shapes(root.find(f"{P}cSld/{P}spTree"), part, Frame()))
        yield from (
            [Group("hidden", shapes, part, traits=Trait.HIDDEN)] if root.get("show") in ("0", "false") else shapes
        )
        notes = self.package.related(part, "notesSlide")
        for shape in self.package.optional(notes).iter(f"{P}sp"):
            if _role(_placeholder(shape)) is Role.BODY:
                content = self._text(
                    shape.find(f"{P}txBody"), [], Role.NOTE, f"{notes}#//sp[*/*/ph/@type='body']/txBody"
                )
                yield Group("note", content, notes, traits=Trait.MARGIN)

    def _shapes(self, tree: Element, part: str, frame: Frame) -> Iterator[tuple[Role, Group]]:
        for shape in () if tree is None else tree:
            if shape.tag == f"{P}grpSp":
                yield from self._shapes(shape, part, _inside(shape, frame))
            elif shape.tag == ALTERNATIVES and len(shape):
                yield from self._shapes(shape[0], part, frame)
            elif shape.tag in (f"{P}sp", f"{P}graphicFrame") and len(shape) and len(shape[0]):
                yield self._shape(shape, part, frame)

    def _shape(self, shape: Element, part: str, frame: Frame) -> tuple[Role, Group]:
        role, about = _role(_placeholder(shape)), shape[0][0]
        path = f"{part}#//{local_name(shape)}[*/cNvPr/@id={about.get('id')}]"
        lineage, styles = self._inherited(shape, part) if role else ([shape], self.defaults)
        transforms = (one for each in lineage for at in (f"{P}spPr/{A}xfrm", f"{P}xfrm") for one in each.iterfind(at))
        box = next(map(frame.place, map(_box, transforms)), None)
        if shape.tag == f"{P}sp":
            lists = [one for each in reversed(lineage) for one in each.iterfind(f"{P}txBody/{A}lstStyle") if len(one)]
            content = self._text(shape.find(f"{P}txBody"), [*styles, *lists], role, f"{path}/txBody")
        else:
            content = self._graphic(shape, part, path)
        traits = Trait.HIDDEN if about.get("hidden") in _ON else 0
        return role, Group(role or "shape", content, path, traits=traits, box=box)

    def _inherited(self, shape: Element, part: str) -> tuple[list[Element], list[Element]]:
        """A placeholder and those that it inherits from, and the text styles under them all."""
        layout = self.package.related(part, "slideLayout")
        master = self.shared(self.package.related(layout, "slideMaster"))
        own = _placeholder(shape)
        role, lineage = _role(own), [shape]
        in_layout = [
            (one, held) for one in self.shared(layout).iter(f"{P}sp") if (held := _placeholder(one)) is not None
        ]
        by_index = [one for one, held in in_layout if held.get("idx", "0") == own.get("idx", "0")]
        by_role = [one for one, held in in_layout if _role(held) is role]
        lineage += ([one for one in by_index if one in by_role] or by_role or by_index)[:1]
        general = Role.BODY if role is Role.SUBTITLE else role
        lineage += [one for one in master.iter(f"{P}sp") if _role(_placeholder(one)) is general][:1]
        return lineage, [*self.defaults, *master.iterfind(f"{P}txStyles/{P}{_MASTER_STYLES.get(role, 'otherStyle')}")]

    def _graphic(self, shape: Element, part: str, path: str) -> Iterator[Node]:
        for table in shape.iter(f"{A}tbl"):
            yield Table(self._rows(table, f"{path}//tbl"), path)
        for diagram in shape.iter(f"{_DIAGRAM}relIds"):
            data = self.package.relations(part).get(diagram.get(f"{RELATED}dm"), ("", ""))[1]
            for index, body in enumerate(self.package.optional(data).iter(f"{_DIAGRAM}t"), 1):
                if any(body.itertext(f"{A}t")):
                    yield from self._text(body, self.defaults, Role.NONE, f"{data}#/descendant::t[{index}]")

    def _rows(self, table: Element, path: str) -> Iterator[list[TableCell]]:
        has_header = any(one.get("firstRow") in _ON for one in table.iterchildren(f"{A}tblPr"))
        for index, row in enumerate(table.iterchildren(f"{A}tr"), 1):
            yield [
                TableCell(
                    list(
                        self._text(
                            cell.find(f"{A}txBody"), self.defaults, Role.NONE, f"{path}/tr[{index}]/tc[{at}]/txBody"
                        )
                    ),
                    int(number(cell.get("rowSpan"), 1)),
                    int(number(cell.get("gridSpan"), 1)),
                    # New tables have this switched on, whatever they come to hold.
                    has_header and index == 1 and len(row.findall(f"{A}tc")) > 2,
                )
                for at, cell in enumerate(row.iterchildren(f"{A}tc"), 1)
                if cell.get("hMerge") not in _ON and cell.get("vMerge") not in _ON
            ]

    def _level(self, level: int, *lists: Element) -> Settings:
        settings: Settings = {"size": 18.0}
        for one in lists:
            for element in one.iterchildren(f"{A}defPPr", f"{A}lvl{level + 1}pPr"):
                settings |= _paragraph_settings(element)
        return settings

    def _text(self, body: Element, lists: list[Element], role: Role, path: str) -> Iterator[Node]:
        if body is None:
            return
        scale = 1.0
        for fit in body.iterfind(f"{A}bodyPr/{A}normAutofit[@fontScale]"):
            given = fit.get("fontScale")
            scale = number(given.rstrip("%"), 100_000) / (100 if given.endswith("%") else 100_000)
        for index, paragraph in enumerate(body.iterchildren(f"{A}p"), 1):
            own = next(paragraph.iterchildren(f"{A}pPr"), None)
            settings = self.level(0 if own is None else int(number(own.get("lvl"))), *lists) | {"role": role}
            settings |= {} if own is None else _paragraph_settings(own)
            is_item = bool(settings.pop("is_item", False)) and role is not Role.SUBTITLE
            yield Paragraph(list(_pieces(paragraph, settings, scale, self.fonts)), f"{path}/p[{index}]", is_item)


def _pieces(paragraph: Element, inherited: Settings, scale: float, fonts: dict[str, str]) -> Iterator[Piece]:
    for run in paragraph.iterchildren(f"{A}r", f"{A}fld", f"{A}br"):
        settings, text = dict(inherited), "\n" if run.tag == f"{A}br" else ""
        for child in run:
            if child.tag == f"{A}t":
                text = child.text or ""
            elif child.tag == f"{A}rPr":
                settings |= _run_settings(child)
        if kind := run.get("type"):
            settings["field"] = (
                "DATE" if kind.startswith("datetime") else "PAGE" if kind == "slidenum" else kind.upper()
            )
        settings["size"] = round(settings["size"] * scale, 1)
        font = settings.get("font", "")
        settings["font"] = fonts.get(font, font)
        if "symbol_font" in settings:
            text = private_as_shown(text, settings["symbol_font"])
        yield text.replace("_x000B_", "\n"), style_of(settings)
