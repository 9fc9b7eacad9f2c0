"""A record's own page: which link leads there, and how its values join those of the row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from ontobase.crawl.addresses import parameters
from ontobase.crawl.results import Row
from ontobase.crawl.wording import has, is_named, plain, word
from ontobase.records.model import Provenance, Record, RecordWarning
from ontobase.sources.web import site_of
from ontobase.values.model import Value, spell

_ACTS = ("logging in", "buying", "changing", "not details")
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|svg|avif|mp[34]|zip)$", re.IGNORECASE)
_SHORTEST_SLUG = 4


def detail_link(row: Row, own: Sequence[str], site: str) -> str | None:
    """`own` are the links that no other record has."""
    values = sorted({plain(text) for texts in row.values.values() for text in texts} - {""}, key=len, reverse=True)
    ranks = {}
    for link in reversed(row.links):
        label = rest = f" {plain(link.label)} "
        for value in values:
            rest = rest.replace(f" {value} ", " ")
        is_told = has(rest, "details")
        is_trusted = is_told or rest != label
        if site_of(link.url) == site and (link.url in own or is_told) and not acts(link.url, rest, is_trusted):
            ranks[link.url] = link.url in own, is_trusted, -row.links.index(link)
    return max(ranks, key=ranks.__getitem__) if ranks and not row.is_whole_page else None


def acts(url: str, label: str, is_trusted: bool) -> bool:
    """Whether following it may do something, such as fill a basket. A long step of a path is a record's name.

    A link that bears the record's name may well lead to /buy/12 or /report/12.
    """
    path = unquote(urlsplit(url).path)
    steps = [step for step in map(plain, path.split("/")) if len(step.split()) < _SHORTEST_SLUG]
    orders = [plain(value if is_named(name, "actions") else name) for name, value in parameters(url)]
    if is_trusted:
        is_order = any(word("deeds").fullmatch(one) for one in (*steps, *orders))
    else:
        is_order = has(" | ".join([*steps, *orders]), *_ACTS)
    return is_order or has(label, *_ACTS) or bool(_PICTURE.search(path))


def is_about(detail: Record, row: Record) -> bool:
    """Whether they agree on more than they differ on, so that the link has not led to a seller or a category."""
    shared = [name for name in row.found if name in detail.found]
    agreed = sum(
        any(_overlap(one, other) for one in row.found[name] for other in detail.found[name]) for name in shared
    )
    return not shared or 3 * agreed >= len(shared)


def merged(row: Record, detail: Record, is_at_home: bool) -> Record:
    """The row's values, which stand in a regular place, and what the page adds or says in full.

    Its source is the detail page, unless other records link to that too.
    """
    home = detail if is_at_home else row
    cls = detail.cls if row.cls in detail.cls.lineage() else row.cls
    whole = replace(home, cls=cls, found={}, evidence={}, warnings=[*row.warnings, *detail.warnings])
    whole.confidence, whole.review = max(row.confidence, detail.confidence), row.review and detail.review
    for name, prop in cls.properties.items():
        given = [(one, index) for one in (detail, row) for index in range(len(one.found.get(name, ())))]
        if given:
            _take(
                whole,
                name,
                _united(name, given)[: prop.count.most] if prop.count.many else [_chosen(whole, name, given)],
            )
    whole.warnings = [one for one in dict.fromkeys(whole.warnings) if one.text or one.property not in whole.found]
    return whole


_Given = tuple[Record, int]


def _united(name: str, given: list[_Given]) -> list[_Given]:
    kept: list[_Given] = []
    for record, index in given:
        others = (one.found[name][place] for one, place in kept if one is not record)
        if not any(_overlap(record.found[name][index], other) for other in others):
            kept.append((record, index))
    return kept


def _chosen(whole: Record, name: str, given: list[_Given]) -> _Given:
    of_page, of_row = given[0][0].found[name][0], given[-1][0].found[name][0]
    if not _overlap(of_page, of_row):
        whole.warnings.append(RecordWarning(name, _text(of_page), "a rival value, on the record's own page"))
        return given[-1]
    is_cut = isinstance(of_row, str) and not of_row.endswith(("…", "...")) and not _text(of_page).startswith(of_row)
    return given[-1] if len(_text(of_row)) > len(_text(of_page)) or is_cut else given[0]


def _take(whole: Record, name: str, taken: list[_Given]) -> None:
    whole.found[name] = [record.found[name][index] for record, index in taken]
    for record, index in taken:
        if name in record.evidence:
            source = None if record.source == whole.source else Provenance(record.id, record.source, record.source_iri)
            whole.evidence.setdefault(name, []).append(replace(record.evidence[name][index], source=source))


def _text(value: Value | Record) -> str:
    return (
        ", ".join(_text(one) for own in value.found.values() for one in own)
        if isinstance(value, Record)
        else spell(value)
    )


def _overlap(one: Value | Record, other: Value | Record) -> bool:
    """Whether they are equal, or one is the other cut short."""
    if isinstance(one, Record) and isinstance(other, Record):
        return is_about(one, other)
    shorter, longer = sorted((_text(one).casefold().rstrip("…. "), _text(other).casefold().rstrip("…. ")), key=len)
    return (
        shorter in longer if isinstance(one, str) else one == other or longer.startswith((f"{shorter}-", f"{shorter} "))
    )
