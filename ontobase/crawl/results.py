"""What one page of a list gave."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from ontobase.crawl.notices import Notices
from ontobase.crawl.page import WebPage
from ontobase.output.columns import parts
from ontobase.pipeline.extractor import Outcome
from ontobase.readers import HTML
from ontobase.records.model import Record
from ontobase.sources import Source
from ontobase.sources.urls import from_reply
from ontobase.sources.web import Reply
from ontobase.values.model import spell

FULL = 4
"""So many rows show a list by themselves."""


@dataclass(frozen=True)
class Link:
    url: str
    label: str


@dataclass(eq=False)
class Row:
    record: Record
    text: str
    """Where it has no text of its own, its values."""
    links: list[Link]
    is_whole_page: bool = False

    @property
    def values(self) -> dict[str, tuple[str, ...]]:
        return values_of(self.record)


@dataclass(eq=False)
class Results:
    name: str
    reply: Reply
    is_kept: bool = False
    """Whether it came from the WARC file."""
    rows: list[Row] = field(default_factory=list)
    missed: int = 0
    """How many elements look like its rows, and gave no record."""
    notices: Notices = field(default_factory=Notices)
    lines: list[str] = field(default_factory=list)
    """What it says outside its rows."""
    outcome: Outcome = field(default_factory=Outcome)
    needs_script: bool = False

    @property
    def source(self) -> Source:
        return from_reply(self.name, self.reply.content_type, self.reply.body)

    @property
    def is_list(self) -> bool:
        return is_list([row.record for row in self.rows])

    def web_page(self) -> WebPage:
        """It is parsed anew, as a tree takes many times the memory of its bytes."""
        suffix = PurePath(self.source.typed_name).suffix
        return WebPage(
            self.reply, suffix in HTML.suffixes or (not suffix and self.reply.body.lstrip().startswith(b"<"))
        )


def is_list(records: Sequence[Record]) -> bool:
    """A few records that lack required values are chance matches, on a page without results."""
    return len(records) >= FULL or sum(one.completeness() == 1 for one in records) > 1


def values_of(record: Record) -> dict[str, tuple[str, ...]]:
    """As text, by the dotted names of their properties."""
    return {
        f"{path}{name}": tuple(spell(one) for one in values if not isinstance(one, Record))
        for path, part in parts(record)
        for name, values in part.found.items()
    }
