"""OpenDocument presentations."""

from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

from ontobase.document.code import Role, Style
from ontobase.document.model import Trait
from ontobase.document.place import Box
from ontobase.readers.office.flow import Flow, Group, Node, Paragraph
from ontobase.readers.office.odf import Context, Walk, open_document, properties_of
from ontobase.readers.office.odf_styles import DRAW, FO, OFFICE, PRESENTATION, STYLE, SVG, layered, points
from ontobase.readers.office.package import Element, local_name
from ontobase.readers.office.slides import in_reading_order

_ROLES = {"outline": Role.BODY, "text": Role.BODY, "notes": Role.NOTE, "date-time": Role.DATE}
_ROLES |= {name: Role(name.replace("-", " ")) for name in ("title", "subtitle", "header", "footer", "page-number")}


def read_odp(file: BinaryIO) -> Flow:
    package, shared, walk, children = open_document(file, "presentation")
    return Flow(_slides(children, walk), tuple, properties_of(package), _slide_size(shared), package.warnings)


def _slide_size(shared: Element) -> tuple[float, float]:
    masters = shared.iterfind(f"{OFFICE}master-styles/{STYLE}master-page")
    name = next((master.get(f"{STYLE}page-layout-name") for master in masters), None)
    layouts = shared.iterfind(f"{OFFICE}automatic-styles/{STYLE}page-layout")
    sizes = (one for layout in layouts if layout.get(f"{STYLE}name") == name for one in layout)
    return next(
        ((points(one.get(f"{FO}page-width")), points(one.get(f"{FO}page-height"))) for one in sizes), (720, 540)
    )


def _slides(children: Iterator[Element], walk: Walk) -> Iterator[Node]:
    declared: dict[str, str] = {}
    index = 0
    for child in children:
        if child.tag == f"{DRAW}page":
            index += 1
            path = f"content.xml#//presentation/page[{index}]"
            yield Group("slide", _slide(child, walk, declared, path), path, slide=index)
        elif name := child.get(f"{PRESENTATION}name"):
            declared[name] = child.text or ""


def _slide(page: Element, walk: Walk, declared: dict[str, str], path: str) -> Iterator[Node]:
    settings = walk.styles.named("drawing-page", page.get(f"{DRAW}style-name"))
    shapes = list(_shapes(page, walk, path))
    for kind in ("date-time", "footer"):
        role, text = _ROLES[kind], declared.get(page.get(f"{PRESENTATION}use-{kind}-name"))
        if text and settings.get(f"shows {kind}") and all(role is not other for other, _ in shapes):
            shapes.append((role, Group(role, [Paragraph([(text, Style(role=role))], path)], path)))
    shown = in_reading_order(shapes)
    yield from [Group("hidden", shown, path, traits=Trait.HIDDEN)] if settings.get("is_hidden") else shown
    for notes in page.iterchildren(f"{PRESENTATION}notes"):
        for role, shape in _shapes(notes, walk, f"{path}/notes"):
            if role is Role.NOTE:
                yield shape._replace(traits=Trait.MARGIN, box=None)


def _shapes(parent: Element, walk: Walk, path: str) -> Iterator[tuple[Role, Group]]:
    counts = Counter[str]()
    for shape in parent.iterchildren(f"{DRAW}*"):
        counts[tag := local_name(shape)] += 1
        here = f"{path}/{tag}[{counts[tag]}]"
        if tag in ("g", "a"):
            yield from _shapes(shape, walk, here)
        elif shape.get(f"{PRESENTATION}placeholder") != "true":
            yield _shape(shape, walk, here)


def _shape(shape: Element, walk: Walk, path: str) -> tuple[Role, Group]:
    styles, name = walk.styles, shape.get(f"{PRESENTATION}style-name")
    role = _ROLES.get(shape.get(f"{PRESENTATION}class"), Role.NONE)
    own = styles.named("presentation", name) or styles.named("graphic", shape.get(f"{DRAW}style-name"))
    context = Context(layered({"size": 18.0}, styles.default("graphic"), own), role, name)
    box = shape.find(f"{DRAW}text-box")
    content = walk.blocks(shape, path, context) if box is None else walk.blocks(box, f"{path}/text-box", context)
    return role, Group(role or "shape", content, path, box=_box(shape))


def _box(shape: Element) -> Box | None:
    """One that is turned gives no corner."""
    left, top, width, height = (points(shape.get(SVG + name)) for name in ("x", "y", "width", "height"))
    return (left, top, round(left + width, 1), round(top + height, 1)) if shape.get(f"{SVG}x") else None
