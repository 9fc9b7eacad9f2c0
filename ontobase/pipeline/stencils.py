"""What stencils need read: their sample pages, and the page of a form, wherever in a file it is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ontobase import readers
from ontobase.document.model import Document
from ontobase.errors import Mistake, OntologyError, SourceError
from ontobase.layout.model import Geometry
from ontobase.ontology.model import FormStencil, LayoutStencil, Stencil
from ontobase.recognize.front.page import FrontPage
from ontobase.recognize.stencils.forms import is_named_in, seems_to_be
from ontobase.recognize.stencils.likeness import Sample, look_of
from ontobase.sources import Source, from_path

MOST_SAMPLES = 20
"""From one folder."""
_FRONT_PAGES = 3


def samples_of(stencils: Sequence[Stencil], read: Callable[[Source], Iterator[Document]]) -> Iterator[Sample]:
    for stencil in (one for one in stencils if isinstance(one, LayoutStencil)):
        for files, position in stencil.samples:
            sources = [from_path(str(one)) for one in files if readers.is_supported(one.name)][:MOST_SAMPLES]
            try:
                looks = [look_of(FrontPage(part)) for source in sources for part in islice(read(source), 1)]
                problem = "" if any(looks) else "none of these samples is a document with text"
            except SourceError as error:
                looks, problem = [], f"a sample cannot be read: {error}"
            if problem:
                remedy = "Give documents that have this layout."
                raise OntologyError([Mistake(position.file, position.line, problem, remedy)])
            yield from (Sample(stencil, look) for look in looks)


def front_and_form(source: Source, forms: Sequence[FormStencil]) -> Iterator[Document]:
    """Laying out a page is slow, so of the pages after the front only a form's are kept."""
    if not readers.page_format(source):
        return readers.read_source(source)
    from ontobase.layout.documents import documents_of

    return documents_of(_telling_pages(readers.read_geometry(source), forms))


def _telling_pages(pages: Iterator[Geometry], forms: Sequence[FormStencil]) -> Iterator[Geometry]:
    """A form may run over two pages, or follow its instructions, which read like it. So its neighbours are kept too."""
    before: list[Geometry] = []
    for index, page in enumerate(pages):
        text = " ".join(word.text for one in (*before, page) for word in one.words)
        if any(is_named_in(one, text) and seems_to_be(one, text) for one in forms):
            yield from [*before[: index > _FRONT_PAGES], page, *islice(pages, 1)]
            return
        if index < _FRONT_PAGES:
            yield page
        before = [page]
