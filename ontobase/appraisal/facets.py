"""The sets of files that the report counts, and that its table can be narrowed to."""

import os
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ontobase import bundled
from ontobase.appraisal import formats
from ontobase.appraisal.charts import Bar, size_text, years_to_a_column
from ontobase.appraisal.model import AppraisedFile, Duplicates
from ontobase.appraisal.personal import struck_out
from ontobase.values.words import lexicon_rows

FORMAT, SIZE, FOLDER, LANGUAGE, AUTHOR = "Format", "Size", "Folder", "Language", "Author"
DATED, MODIFIED, PERSONAL, RECORDS = "Dated", "Modified", "Holds", "Records of"
FLAG, UNREAD, GROUP = "Flag", "No text", "Duplicates"
ANY_PERSONAL, FAILED, MISNAMED = "likely personal data", "could not be read", "extension disagrees"
DUPLICATE = "has a duplicate"
_SIZES = (1, 10**4, 10**5, 10**6, 10**7, 10**8, 10**9)
SIZE_NAMES = (
    "Empty",
    *("Under 10 kB", "10 to 100 kB", "100 kB to 1 MB", "1 to 10 MB", "10 to 100 MB", "100 MB to 1 GB", "Over 1 GB"),
)


class Facets:
    """A tag is the number of a facet's value, such as that of the format PDF."""

    def __init__(self, files: Sequence[AppraisedFile], duplicates: Sequence[Duplicates]) -> None:
        self.step = years_to_a_column([year for one in files for year in map(_year, (one.date, one.modified)) if year])
        self.tags: dict[tuple[str, str], int] = {}
        self.counts, self._bytes = Counter[int](), Counter[int]()
        self._root = _common_folder(files)
        self._groups = defaultdict[str, list[str]](list)
        for number, group in enumerate(duplicates, 1):
            for file in group.files:
                self._groups[file.path].append(group_name(number, group))
        self.of_files = [self._tagged(file) for file in files]

    def _tagged(self, file: AppraisedFile) -> list[int]:
        own = [self.tags.setdefault(key, len(self.tags)) for key in dict.fromkeys(self._values(file))]
        for tag in own:
            self.counts[tag] += 1
            self._bytes[tag] += file.size or 0
        return own

    def _values(self, file: AppraisedFile) -> Iterator[tuple[str, str]]:
        """The format comes first, as the table shows it."""
        yield FORMAT, formats.format_of(file.media_type).name if file.media_type else "Not known"
        folder, slash, _ = (
            file.path.removeprefix(self._root).partition("!" if file.container else "\0")[0].partition("/")
        )
        yield FOLDER, self._root + folder if slash else self._root.rstrip("/") or "(top folder)"
        if file.size is not None:
            yield SIZE, SIZE_NAMES[bisect_right(_SIZES, file.size)]
        if file.language:
            yield LANGUAGE, _language_names().get(file.language, file.language)
        yield from ((AUTHOR, author) for author in file.authors)
        for facet, year in ((DATED, _year(file.date)), (MODIFIED, _year(file.modified))):
            if year:
                start = year - year % self.step
                yield facet, str(start) if self.step == 1 else f"{start}–{start + self.step - 1}"
        yield from ((PERSONAL, kind.replace("_", " ")) for kind in file.personal_data)
        yield from ((RECORDS, name) for name in file.records)
        yield from ((GROUP, name) for name in self._groups.get(file.path, ()))
        if file.error:
            yield UNREAD, str(file.cause) if file.has_failed else file.error
        flags = {ANY_PERSONAL: file.personal_data, FAILED: file.has_failed, MISNAMED: file.extension_disagrees}
        yield from ((FLAG, name) for name, is_set in (flags | {DUPLICATE: file.path in self._groups}).items() if is_set)

    def bar(self, facet: str, value: str) -> Bar | None:
        if (tag := self.tags.get((facet, value))) is None:
            return None
        return Bar(struck_out(value), self.counts[tag], tag, size_text(self._bytes[tag]))

    def bars(self, facet: str, most: int) -> list[Bar]:
        """The commonest values."""
        own = sorted((-self.counts[tag], value) for (name, value), tag in self.tags.items() if name == facet)
        return [bar for _, value in own[:most] if (bar := self.bar(facet, value))]


def group_name(number: int, group: Duplicates) -> str:
    return f"group {number}, {group.kind}"


def _year(date: str | None) -> int | None:
    """A clock that was never set gives the first day of Unix or of DOS."""
    is_set = date and date[:4].isdecimal() and not date.startswith(("1970-01-01T", "1980-01-01T"))
    return int(date[:4]) if date and is_set else None


def _common_folder(files: Sequence[AppraisedFile]) -> str:
    """A disk often has all in one folder, which would then be the only one listed."""
    common = os.path.commonprefix([file.path for file in files if file.container is None])  # noqa: RUF071
    return common[: common.rfind("/") + 1]


@cache
def _language_names() -> dict[str, str]:
    rows = lexicon_rows((bundled.FRAMES / "matching" / "languages.txt").read_text("utf-8"))
    return {code: name for name, code, *_ in rows}
