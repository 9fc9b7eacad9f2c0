"""Document code: what a file says of its text beyond the words. Every format fills in as much as it knows.

Settings are inherited: from the defaults and base styles in a Word file, and from the layout and master on a slide. A
role comes from a placeholder, from a built-in style or one based on it, or from the part that holds the text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ontobase.document.place import Box


class Role(StrEnum):
    """What text is declared to be: by its placeholder, by its style or one that this inherits from, or by its part."""

    NONE = ""
    TITLE = "title"
    SUBTITLE = "subtitle"
    HEADING = "heading"
    BODY = "body"
    """A slide's main placeholder."""
    DATE = "date"
    HEADER = "header"
    FOOTER = "footer"
    PAGE_NUMBER = "page number"
    CONTENTS = "contents"
    """An entry in a table of contents."""
    NOTE = "note"
    """A footnote, an endnote, or what the speaker notes under a slide."""


class Style(NamedTuple):
    """How text is set, with all that it inherits. What is not known is empty or zero."""

    name: str = ""
    """That of its paragraph's style, as the file spells it."""
    role: Role = Role.NONE
    size: float = 0.0
    """In points or, on a printed page, in the page's own unit."""
    font: str = ""
    language: str = ""
    """A tag such as `nb-NO`."""
    is_bold: bool = False
    is_italic: bool = False
    is_raised: bool = False
    is_struck: bool = False
    is_hidden: bool = False
    is_centred: bool = False
    is_turned: bool = False
    """Whether it runs up or down a printed page. Its box is then that which it has when it is turned level."""
    field: str = ""
    """What fills the text in: a content control's name, or a field's kind in capitals, such as `AUTHOR` or `DATE`."""


class Run(NamedTuple):
    """A span of the text in one style. On a printed page it is also in one line, and has no wide gap."""

    start: int
    end: int
    style: Style
    page: int = 1
    """Or slide, from 1."""
    box: Box | None = None
    """Where it stands on its page, if that is known. On a slide it is the box of the whole shape."""


class Property(NamedTuple):
    """An embedded property. Its value stands in the text from `start` to `end`, on a line that is not searched."""

    value: str
    start: int
    end: int


@dataclass(eq=False)
class Code:
    find_runs: Callable[[], list[Run]] = list
    """For a reader whose runs take work that most uses can do without."""
    properties: dict[str, Property] = field(default_factory=dict)
    """By name: `title`, `subject`, `author`, `last author`, `keywords`, `description`, `category`, `language`,
    `identifier`, `company`, `application`, `template`, `pages`, and in ISO 8601 `created`, `modified` and `printed`.
    One that the author made up is `custom NAME`."""
    page_size: tuple[float, float] | None = None
    """Width and height, in the unit of the boxes."""
    is_slides: bool = False

    @cached_property
    def runs(self) -> list[Run]:
        """In the order of the text."""
        return self.find_runs()

    def value(self, name: str) -> str:
        return self.properties[name].value if name in self.properties else ""

    def runs_in(self, start: int, end: int) -> list[Run]:
        """Those that overlap a span."""
        return self.runs[bisect_right(self.runs, start, key=_END) : bisect_left(self.runs, end, key=_START)]

    def main_run(self, start: int, end: int) -> Run | None:
        """The run that covers most of a span, such as a line."""
        return max(self.runs_in(start, end), key=lambda run: min(run.end, end) - max(run.start, start), default=None)


_START, _END = attrgetter("start"), attrgetter("end")
