"""report.html. The summary is plain markup of bounded length; a script pages through the rows of all files."""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from ontobase.appraisal import charts, facets
from ontobase.appraisal.charts import size_text, tag_link
from ontobase.appraisal.duplicates import IDENTICAL, NEAR, SAME_TEXT
from ontobase.appraisal.facets import FLAG, Facets
from ontobase.appraisal.model import AppraisedFile, Duplicates
from ontobase.appraisal.personal import kinds, struck_out
from ontobase.appraisal.wording import collection_terms
from ontobase.counts import plural
from ontobase.output.cells import visible
from ontobase.output.html_page import escaped, write_page

_SHOWN, _UNFOLDED = 10, 100
_GROUPS, _OF_A_GROUP = 5, 4
_CHUNK = 250
"""The details of so many files are packed together, and unpacked when one of them is opened."""
_KINDS = {IDENTICAL: "Identical files", SAME_TEXT: "Same text, other bytes", NEAR: "Near duplicates"}
_TABLE = """<section id="files"><h2>All files</h2>
<noscript><p>This table needs JavaScript. files.csv has the same rows.</p></noscript>
<div class="controls"><input type="search" aria-label="Search" placeholder="Search paths, titles and authors">
<span id="chosen"></span><span id="count" class="soft" role="status"></span>
<button id="back">Previous</button><button id="on">Next</button></div>
<table><thead><tr><th><button data-sort="0">Path</button><th><button data-sort="1">Title</button><th>Format
<th class="n"><button data-sort="2">Size</button><th><button data-sort="3">Dated</button>
<th><button data-sort="4">Modified</button><th>Flags</thead><tbody></tbody></table></section><dialog></dialog>"""


@dataclass
class Page:
    name: str
    files: Sequence[AppraisedFile]
    duplicates: Sequence[Duplicates]
    ontologies: Sequence[str]

    def write(self, stream: BinaryIO) -> None:
        style, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("report.css", "report.js"))
        write_page(f"Appraisal of {struck_out(self.name)}", self._body(), stream, style, script)

    @cached_property
    def _facets(self) -> Facets:
        return Facets(self.files, self.duplicates)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {file.path: row for row, file in enumerate(self.files)}

    def _body(self) -> Iterator[str]:
        words, pairs = collection_terms(self.files)
        sections = {
            "Overview": _cards(
                Formats=self._bars(facets.FORMAT),
                Folders=self._bars(facets.FOLDER),
                Sizes=charts.bars([bar for one in facets.SIZE_NAMES if (bar := self._facets.bar(facets.SIZE, one))], 9),
                Languages=self._bars(facets.LANGUAGE),
                Authors=self._bars(facets.AUTHOR),
                **{"Largest files": self._list(lambda one: one.size or 0, lambda one: size_text(one.size or 0))},
            ),
            "Timeline": f'<div class="card">{self._timeline()}</div>',
            "Subjects": _cards(**{"Leading words": charts.cloud(words), "Leading word pairs": charts.cloud(pairs)}),
            "Personal data": self._personal_data(),
            **({"Records": self._records()} if self.ontologies else {}),
            "Duplicates": _cards(**{title: self._duplicates(kind) for kind, title in _KINDS.items()}),
            "Not read": self._unread(),
        }
        links = "".join(f'<a href="#s{number}">{name}</a>' for number, name in enumerate(sections))
        yield f'<nav>{links}<a href="#files">All files</a></nav><div class="tiles">{"".join(self._tiles())}</div>'
        yield from (
            f'<section id="s{at}"><h2>{name}</h2>{own}</section>' for at, (name, own) in enumerate(sections.items())
        )
        yield _TABLE
        yield from self._data()

    def _tiles(self) -> Iterator[str]:
        outer = [file for file in self.files if file.container is None]
        inside = len(self.files) - len(outer)
        yield f"<div><b>{len(self.files):,}</b>files{f', {inside:,} of them in archives or mail' * bool(inside)}</div>"
        yield f"<div><b>{size_text(sum(file.size or 0 for file in outer))}</b>on the disk</div>"
        yield f"<div><b>{sum(bool(file.text_sha256) for file in self.files):,}</b>with text</div>"
        for flag, words in (
            (facets.DUPLICATE, "with a duplicate"),
            (facets.ANY_PERSONAL, "with likely personal data"),
            (facets.FAILED, facets.FAILED),
        ):
            bar = self._facets.bar(FLAG, flag)
            yield tag_link(bar.tag, f"<b>{bar.files:,}</b>{words}") if bar else f"<div><b>0</b>{words}</div>"

    def _bars(self, facet: str) -> str:
        return charts.bars(self._facets.bars(facet, _UNFOLDED), _SHOWN)

    def _timeline(self) -> str:
        names = {facets.DATED: "The date that a document or photograph gives", facets.MODIFIED: "Last modified"}
        series = {
            name: {int(bar.label[:4]): bar for bar in self._facets.bars(facet, _UNFOLDED)}
            for facet, name in names.items()
        }
        return charts.timeline(series, self._facets.step)

    def _file(self, file: AppraisedFile) -> str:
        return f'<a href="#files" data-row="{self._rows[file.path]}" dir="auto">{escaped(struck_out(file.path))}</a>'

    def _list(
        self, rank: Callable[[AppraisedFile], int], note: Callable[[AppraisedFile], str], *all: str, most: int = _SHOWN
    ) -> str:
        """The files that rank highest, of those above 0. `all` is the facet and the value of them all."""
        chosen = nlargest(most, filter(rank, self.files), key=rank)
        items = "".join(f"<li>{self._file(one)}<small>{escaped(struck_out(note(one)))}</small></li>" for one in chosen)
        bar = self._facets.bar(*all) if all else None
        more = tag_link(bar.tag, f"All {bar.files:,}") if bar and bar.files > most else ""
        return f"<ul>{items}</ul>{more}" if items else '<p class="soft">None.</p>'

    def _personal_data(self) -> str:
        unread = sum(bool(file.error and file.size) for file in self.files)
        caution = f" {unread:,} gave no text, and were not searched." * bool(unread)
        counted = f'{self._bars(facets.PERSONAL)}<p class="soft">These are counts of files.{caution}</p>'
        first = self._list(_gravity, lambda one: _counts(one.personal_data), FLAG, facets.ANY_PERSONAL)
        return _cards(**{"Kinds": counted, "Files to look at first": first})

    def _records(self) -> str:
        return _cards(**{escaped(name): self._holders(name) for name in self.ontologies})

    def _holders(self, name: str) -> str:
        return self._list(
            lambda one: one.records.get(name, 0), lambda one: f"{one.records[name]:,}", facets.RECORDS, name
        )

    def _duplicates(self, kind: str) -> str:
        own = [(number, group) for number, group in enumerate(self.duplicates, 1) if group.kind == kind]
        if not own:
            return '<p class="soft">None.</p>'
        total = f"{plural(len(own), 'group')} of {sum(len(one.files) for _, one in own):,} files"
        total += f"; the copies take {size_text(sum(_spare(one) for _, one in own))}" * (kind == IDENTICAL)
        first = nlargest(_UNFOLDED, own, key=lambda one: _spare(one[1]) if kind == IDENTICAL else len(one[1].files))
        drawn = [self._group(*one) for one in first]
        rest = f"<details><summary>The next {len(drawn) - _GROUPS}</summary>{''.join(drawn[_GROUPS:])}</details>"
        return f'<p class="soft">{total}.</p>{"".join(drawn[:_GROUPS])}{rest * (len(drawn) > _GROUPS)}'

    def _group(self, number: int, group: Duplicates) -> str:
        def note(file: AppraisedFile, share: float) -> str:
            return f"{share:.0%}" if group.kind == NEAR else size_text(file.size or 0)

        items = [
            f"<li>{self._file(file)}<small>{note(file, share)}</small>"
            for file, share in zip(group.files[:_OF_A_GROUP], group.resemblances, strict=False)
        ]
        if len(group.files) > _OF_A_GROUP:
            tag = self._facets.tags[facets.GROUP, facets.group_name(number, group)]
            items.append(f"<li>{tag_link(tag, f'All {len(group.files):,}')}")
        return f'<ul class="group">{"".join(items)}</ul>'

    def _unread(self) -> str:
        failed = self._list(lambda one: one.has_failed, lambda one: one.error or "", FLAG, facets.FAILED, most=6)
        misnamed = self._list(
            lambda one: one.extension_disagrees, lambda one: one.media_type or "", FLAG, facets.MISNAMED, most=6
        )
        return _cards(**{"Why files gave no text": self._bars(facets.UNREAD), "Failed": failed, "Misnamed": misnamed})

    def _data(self) -> Iterator[str]:
        tags = [[facet, _shown(value)] for facet, value in self._facets.tags]
        yield f'<script type="application/json" id="tags">{_json(tags)}</script>'
        for start in range(0, len(self.files), _CHUNK):
            files, tagged = self.files[start : start + _CHUNK], self._facets.of_files[start : start + _CHUNK]
            yield f'<script type="application/json" class="rows">{_json(list(map(_row, files, tagged)))}</script>'
            packed = b64encode(zlib.compress(_json(list(map(_details, files))).encode(), 4)).decode()
            yield f'<script type="text/plain" class="details">{packed}</script>'


def _gravity(file: AppraisedFile) -> int:
    """One card number matters more than any number of addresses."""
    counts = (min(file.personal_data.get(kind, 0), 999) for kind in reversed(kinds()))
    return sum(count << 10 * place for place, count in enumerate(counts)) if file.personal_data else 0


def _cards(**cards: str) -> str:
    own = "".join(f'<div class="card"><h3>{title}</h3>{markup}</div>' for title, markup in cards.items())
    return f'<div class="cards">{own}</div>'


def _spare(group: Duplicates) -> int:
    return sum(file.size or 0 for file in group.files[1:])


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{kind.replace('_', ' ')}: {count:,}" for kind, count in counts.items())


def _shown(text: str | None) -> str:
    return visible(struck_out(text or ""))


def _row(file: AppraisedFile, tags: list[int]) -> list[object]:
    return [_shown(file.path), _shown(file.title), file.size, file.date or "", (file.modified or "")[:10], tags]


def _details(file: AppraisedFile) -> list[object]:
    facts = {
        "Media type": file.media_type,
        "Words": file.words and f"{file.words:,}",
        "Personal data": _counts(file.personal_data),
        "Records": _counts(file.records),
        "Link to": _shown(file.link),
        "Problems": _shown("; ".join(filter(None, (file.error, *file.warnings)))),
        "SHA-256": file.sha256,
    }
    # A link would print what was struck out of the path.
    folder = quote(file.metadata) if struck_out(file.path) == file.path else ""
    return [{name: text for name, text in facts.items() if text}, file.terms, folder]


def _json(value: object) -> str:
    """Nothing in it can end the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
