"""What the caller says of how paged documents are to be read."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

from ontobase.errors import Cause, SourceError, UsageError

_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?")


@dataclass(frozen=True)
class Reading:
    password: str | None = field(default=None, repr=False)
    pages: tuple[range, ...] | None = None
    """By their numbers, from 1. None is all."""
    language: str | None = None
    """For OCR, as the caller wrote it."""
    ocr: bool = True
    """False leaves a PDF's scanned pages unread."""
    skim_for: tuple[str, ...] | None = None
    """Set if a reader may skim. Past the first page, it then need only read what stands under one of these headings."""

    @classmethod
    def of(
        cls, password: str | None = None, pages: str | int | Iterable[int] | None = None, language: str | None = None
    ) -> "Reading":
        return cls(password, None if pages is None else _ranges(pages), language)

    def wants(self, number: int) -> bool:
        return self.pages is None or any(number in chosen for chosen in self.pages)

    def numbers(self, count: int) -> list[int]:
        """The chosen pages of a document that has so many."""
        numbers = list(filter(self.wants, range(1, count + 1)))
        if count and not numbers:
            raise SourceError(Cause.EMPTY, f"it has none of the chosen pages; its last is page {count}")
        return numbers


def _ranges(pages: str | int | Iterable[int]) -> tuple[range, ...]:
    parts = str(pages).split(",") if isinstance(pages, str | int) else map(str, pages)
    found = [_RANGE.fullmatch(part) for part in parts]
    ranges = [range(int(one[1]), int(one[3] or (sys.maxsize - 1 if one[2] else one[1])) + 1) for one in found if one]
    if not ranges or None in found or not all(one and one.start for one in ranges):
        raise UsageError(f"pages are counted from 1 and chosen as in 2, 1-3,7 or 10-; not {pages!r}")
    return tuple(ranges)
