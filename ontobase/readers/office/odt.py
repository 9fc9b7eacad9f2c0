"""OpenDocument texts. Deleted text is kept apart from the body, so what is read is the accepted side."""

from collections.abc import Iterator
from typing import BinaryIO

from ontobase.document.code import Role
from ontobase.readers.office.flow import Flow, Group, Node
from ontobase.readers.office.odf import Context, Walk, open_document, properties_of
from ontobase.readers.office.odf_styles import OFFICE, STYLE, Styles
from ontobase.readers.office.package import Element, local_name


def read_odt(file: BinaryIO) -> Flow:
    package, shared, walk, children = open_document(file, "text")
    context = Context({"size": 12.0} | walk.styles.default("paragraph"))

    def apart() -> Iterator[Node]:
        yield from _margins(shared, context)
        for note, path in list(walk.notes):
            yield Group("note", walk.blocks(note, path, context._replace(role=Role.NOTE)), path)

    body = walk.blocks(children, "content.xml#/document-content/body/text", context)
    return Flow(body, apart, properties_of(package), warnings=package.warnings)


def _margins(shared: Element, context: Context) -> Iterator[Node]:
    walk = Walk(Styles(shared, shared))
    for index, page in enumerate(shared.iterfind(f"{OFFICE}master-styles/{STYLE}master-page"), 1):
        for margin in page:
            kind = local_name(margin).partition("-")[0]
            if kind in ("header", "footer") and margin.get(f"{STYLE}display") != "false":
                path = f"styles.xml#//master-page[{index}]/{local_name(margin)}"
                yield Group(kind, walk.blocks(margin, path, context._replace(role=Role(kind))), path)
