"""What an appraisal knows of one file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ontobase.errors import Cause

_EXPECTED = (Cause.UNSUPPORTED, Cause.EMPTY)


@dataclass(slots=True)
class AppraisedFile:
    """A file, a link, or a member of an archive or a mailbox."""

    path: str
    """From the appraised folder. A member has its archive's path, a `!` and its own."""
    metadata: str = ""
    """Its `.meta` folder, from the output folder."""
    container: str | None = None
    """The path of the archive, mailbox or message that it is directly in."""
    link: str | None = None
    size: int | None = None
    modified: str | None = None
    """In UTC, as the file system or the archive states it."""
    media_type: str | None = None
    extension_disagrees: bool = False
    sha256: str | None = None
    text_sha256: str | None = None
    """Of its text with case and spacing folded."""
    words: int = 0
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    date: str | None = None
    """What the document says of itself, or when a photograph was taken."""
    language: str | None = None
    personal_data: dict[str, int] = field(default_factory=dict)
    """How many distinct values it holds of each kind."""
    records: dict[str, int] = field(default_factory=dict)
    """How many it holds of each ontology that was asked for."""
    cause: Cause | None = None
    error: str | None = None
    """Why it gave no text."""
    warnings: list[str] = field(default_factory=list)
    """What was left out of its text, such as scanned pages."""
    sketch: bytes = field(default=b"", repr=False)
    terms: str = field(default="", repr=False)
    """Its leading words and word pairs, packed so that 100,000 files fit in memory: see `leading_terms`."""

    @property
    def leading_terms(self) -> dict[str, int]:
        """How often each occurs. The words come first, then the pairs, each with the commonest first."""
        return {term: int(count) for term, _, count in (one.partition(":") for one in self.terms.split("|") if one)}

    @property
    def has_failed(self) -> bool:
        """Any disk has pictures, programs and empty files. That these give no text is no failure."""
        return self.cause is not None and self.cause not in _EXPECTED


def packed(terms: list[tuple[str, int]]) -> str:
    return "|".join(f"{term}:{count}" for term, count in terms)


class Duplicates(NamedTuple):
    """Files that are `identical`, have the `same text`, or are `near` each other."""

    kind: str
    files: list[AppraisedFile]
    resemblances: list[float]
    """Of each file's text to the first's."""
