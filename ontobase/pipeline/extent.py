"""How much of a source a class needs read: all its parts or, for what a document says of itself, only its front."""

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING

from ontobase import readers
from ontobase.document.model import Document
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.ontology.model import Ontology
from ontobase.pipeline.manifest import Known, Manifest
from ontobase.pipeline.reading import PART_SEPARATOR, front_parts, naming, parts_of, telling_parts
from ontobase.readers.data import Dialect
from ontobase.recognize.finder import Finder
from ontobase.recognize.targets import HEADED_ROLES
from ontobase.records.model import Record
from ontobase.sources import Source

if TYPE_CHECKING:
    from ontobase.ontology.model import FormStencil


class Extent:
    """Where its methods take `whole`, that is the parts of a source that the caller reads in full anyway."""

    def __init__(
        self, ontology: Ontology, finder: Finder, forms: Sequence["FormStencil"], manifest: str | PathLike[str] | None
    ) -> None:
        if manifest and not finder.has_roles:
            raise UsageError("a manifest tells of documents, so it needs an ontology that does, such as `document`")
        types = {target.name: target.frame.type for target in finder.targets if "." not in target.name}
        self._manifest = Manifest(manifest, types) if manifest else None
        self._has_roles = finder.has_roles
        self._is_brief = finder.has_only_roles and not finder.reads_sections
        self._forms = forms if self._is_brief else ()
        headed = (target for target in finder.targets if target.frame.role in HEADED_ROLES)
        self._headings = None if ontology.stencils else tuple(word for one in headed for word in one.keywords)

    def parts(self, source: Source, whole: Iterator[Document] | None = None) -> Iterator[Document]:
        if not self._has_roles:
            return parts_of(source)
        parts = self._front(source, whole)
        if (first := next(parts, None)) is None:
            raise SourceError(Cause.EMPTY, "it is empty")
        if not self._is_brief and next(parts, None):
            first.warnings.append(f"only its first part, of {len(first.text):,} characters, was read")
        first.file_name = source.file_name if source.path or "." in source.name else ""
        known = self.known_of(source)
        first.known = known or {}
        first.warnings += ["the manifest has no row for it"] * (known is None)
        return iter([first])

    def known_of(self, source: Source) -> Known | None:
        """What the manifest says of a source, or None if there is a manifest and it has no row for it."""
        return self._manifest.known_of(source) if self._manifest else {}

    def texts_of_evidence(
        self, records: Sequence[Record], part: Document, source: Source, whole: Iterator[Document] | None
    ) -> list[str]:
        """Evidence counts in the text of the whole source, so where only the front was read it is moved there."""
        if not self._is_cut_short(source):
            return [part.text]
        from ontobase.pipeline.relocating import relocate

        return relocate(records, part, whole or telling_parts(source), PART_SEPARATOR)

    def _front(self, source: Source, whole: Iterator[Document] | None) -> Iterator[Document]:
        """A form may be on any page, though all else that is asked for stands at the front."""
        if self._forms and not source.reading.pages and not readers.data_format(source, Dialect()):
            from ontobase.pipeline.stencils import front_and_form

            return front_and_form(source, self._forms)
        return front_parts(source, self._headings) if self._is_cut_short(source) else whole or telling_parts(source)

    def _is_cut_short(self, source: Source) -> bool:
        """Whether less is read than its first part, which only a format with pages allows."""
        if not self._is_brief or source.reading.pages:
            return False
        with naming(source):
            return bool(readers.page_format(source) or readers.office.office_format(source))
