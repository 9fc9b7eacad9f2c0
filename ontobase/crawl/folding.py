"""Which rows are one record. Equal values never suffice: two things can agree on all that an ontology asks of them.

A row is known by its own link where the site gives each record one, and otherwise by all its text and links.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from ontobase.crawl.addresses import lasting, parameters, path_of
from ontobase.crawl.results import Results, Row
from ontobase.crawl.wording import is_named
from ontobase.sources.web import site_of

_ORDINAL = re.compile(r"\W{0,2}(\d{1,7})\b\W*")
_TELLING = 3
"""So many rows of a page show what all its links have in common."""


class Key(NamedTuple):
    known_by: Hashable
    is_by_text: bool = False
    twin: int = 0
    """Which of several rows that nothing tells apart."""


class _Target(NamedTuple):
    path: str
    pairs: tuple[tuple[str, str], ...]

    @property
    def kind(self) -> Hashable:
        """The same for /books/1 and /books/2."""
        folder = self.path if self.pairs else self.path.rstrip("/").rpartition("/")[0]
        return re.sub(r"[^/]*\d[^/]*", "", folder), tuple(name for name, _ in self.pairs)


class Folder:
    """What it learns of the site changes the keys. `version` then rises."""

    def __init__(self) -> None:
        self.version = 0
        self._rows: list[Row] = []
        self._is_numbered = True
        self._constant: set[str] = set()
        self._varying: set[str] = set()
        self._shared: set[Hashable] = set()
        """The kinds of link that different records have in common, such as to a category."""
        self._owners: dict[_Target, Row] = {}

    def learn(self, results: Results, rows_before: int | None) -> None:
        """`rows_before` is how many its list has on earlier pages, if that is known."""
        rows = [row for row in results.rows if not row.is_whole_page]
        before = self._is_numbered, self._echoes, len(self._shared)
        ordinals = list(map(_ordinal, rows))
        if rows_before is not None and not results.missed:
            self._is_numbered &= any(
                ordinals == [first + n for n in range(1, len(rows) + 1)] for first in (0, rows_before)
            )
        self._learn_parameters(rows)
        self._rows += rows
        if self._echoes != before[1]:
            self._shared, self._owners, rows = set(), {}, self._rows
        for row in rows:
            self._learn_owners(row)
        self.version += before != (self._is_numbered, self._echoes, len(self._shared))

    @property
    def _echoes(self) -> set[str]:
        """The parameters of rows' links that only repeat the query or the page."""
        return self._constant - self._varying

    def _learn_parameters(self, rows: Sequence[Row]) -> None:
        seen: defaultdict[str, list[str]] = defaultdict(list)
        for row in rows:
            for name, value in {pair for link in row.links for pair in _target(link.url).pairs}:
                seen[name].append(value)
        self._varying.update(name for name, values in seen.items() if len(set(values)) > 1)
        self._constant.update(name for name, values in seen.items() if len(values) >= _TELLING)

    def _learn_owners(self, row: Row) -> None:
        for target in self._targets(row):
            owner = self._owners.setdefault(target, row)
            if target.kind not in self._shared and owner.text != row.text and _disagree(owner, row):
                self._shared.add(target.kind)

    def _targets(self, row: Row) -> list[_Target]:
        echoes, targets = self._echoes, (_target(link.url) for link in row.links)
        return [one._replace(pairs=tuple(pair for pair in one.pairs if pair[0] not in echoes)) for one in targets]

    def own_links(self, row: Row) -> list[str]:
        return [
            link.url for link, one in zip(row.links, self._targets(row), strict=True) if one.kind not in self._shared
        ]

    def key(self, row: Row) -> Key:
        record, targets = row.record, self._targets(row)
        if record.cls.key and all(name in record.found for name in record.cls.key):
            return Key(repr(row.values))
        if own := [
            one for one in targets if one.kind not in self._shared and (one in self._owners or not row.is_whole_page)
        ]:
            return Key(own[0])
        if row.is_whole_page:
            return Key((row.text, *targets))
        return Key((self._text(row), *targets), is_by_text=True)

    def mark(self, row: Row, page: str) -> str:
        """As `key`, but the same in another run, which may not have learnt what the links repeat of their page."""
        said = set(_target(page).pairs) if not row.is_whole_page else set()
        targets = [one for one in self._targets(row) if one.kind not in self._shared][:1]
        links = [[one.path, *(pair for pair in one.pairs if pair not in said)] for one in targets]
        return blake2b(json.dumps(links or self._text(row)).encode(), digest_size=12).hexdigest()

    def _text(self, row: Row) -> str:
        return _ORDINAL.sub("", row.text, count=1) if self._is_numbered and _ordinal(row) else row.text

    def keys(self, pages: Sequence[Results], total: int | None) -> dict[Key, Row]:
        """The records of one list. Twins on a page are two, and on two pages one, unless the total says otherwise."""
        keyed = [[(self.key(row), row) for row in page.rows] for page in pages]
        all_rows = [pair for page in keyed for pair in page]
        places = {(key, _ordinal(row)): (key, row) for key, row in reversed(all_rows)}
        is_numbered = self._is_numbered and len(places) == len({place for _, place in places})
        readings = (
            _twinned([list(places.values())[::-1]] if is_numbered and len(places) > 1 else keyed),
            _twinned([all_rows]),
            _twinned([pair] for pair in all_rows),
        )
        missed = sum(page.missed for page in pages)
        return next((one for one in readings if len(one) + missed == total), readings[0])


def usual_links(rows: Sequence[Row]) -> frozenset[str]:
    """The links of a kind that several rows have."""
    counts = Counter(kind for row in rows for kind in {_target(link.url).kind for link in row.links})
    return frozenset(link.url for row in rows for link in row.links if counts[_target(link.url).kind] > 1)


def _twinned(groups: Iterable[Sequence[tuple[Key, Row]]]) -> dict[Key, Row]:
    found: dict[Key, Row] = {}
    for group in groups:
        counts = Counter[Key]()
        for key, row in group:
            twin = key._replace(twin=counts[key])
            # A teaser above the list says less than the row in it.
            if twin not in found or len(row.record.found) > len(found[twin].record.found):
                found[twin] = row
            counts[key] += key.is_by_text
    return found


@lru_cache(maxsize=65536)
def _target(url: str) -> _Target:
    pairs = (pair for pair in parameters(lasting(url)) if not is_named(pair[0], "tracking"))
    return _Target(site_of(url) + path_of(url), tuple(sorted(pairs)))


def _ordinal(row: Row) -> int | None:
    match = _ORDINAL.match(row.text)
    return int(match[1]) if match else None


def _disagree(one: Row, other: Row) -> bool:
    mine, theirs = one.values, other.values
    return any(mine[name] != theirs[name] for name in mine.keys() & theirs.keys()) or not mine.keys() & theirs.keys()
