"""Candidates from a page's embedded data. It is one more witness: it backs what is shown, and fills what is not."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from ontobase.document.model import PAGE, Item, Statement
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.finder import Finder
from ontobase.recognize.labelled import label_of
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import Target, name_words
from ontobase.values.model import Amount
from ontobase.values.numbers import with_one_reading
from ontobase.values.units import settle_currency
from ontobase.values.words import words

_PLAIN = re.compile(r"(?P<number>\d{1,15}(?:\.\d{1,9})?)(?: (?P<currency>[A-Z]{3}))?")
_OF_PAGE = 0.25
"""How much it counts what is said of the page, whose author need not be its subject's."""


def things(reader: Reader) -> list[Item]:
    """The items that may be records: those of the class's type or, failing that, any that are not about the site."""
    typed = [item for item in reader.document.items if item.types]
    kind = reader.finder.item_type
    wanted = [item for item in typed if kind in item.types or f"{kind}Group" in item.types]
    return wanted or [item for item in typed if words("page item types").isdisjoint(map(str.lower, item.types))]


def embedded_candidates(reader: Reader, items: list[Item]) -> Iterator[Candidate]:
    for item in items:
        for statement in item.statements:
            for target, strength in _answering(reader.finder, statement.name).items():
                # A name outside any item is often the site's.
                is_of_page = item.types == [PAGE] or not item.types
                if is_of_page and (target.frame.type == "title" or statement.name in ("name", "publisher")):
                    continue
                for candidate in _read(reader, target, statement)[: 1 if target.most == 1 else None]:
                    candidate.add("embedded", strength * (_OF_PAGE if item.types == [PAGE] else 1))
                    yield candidate


def add_embedded(shown: list[Candidate], embedded: list[Candidate]) -> list[Candidate]:
    """The candidates of both kinds. A value that is also shown is taken from where a reader would see it."""
    if not embedded:
        return shown
    stated = {(one.target, _plain(one)): one for one in sorted(embedded, key=lambda one: (one.score, -one.start))}
    seen, struck = set[Candidate](), set[Candidate]()
    for one in shown:
        if (witness := stated.get((one.target, _plain(one)))) and one.has("struck through"):
            struck.add(witness)
        elif witness:
            _back(one, witness)
            seen.update([witness] if one.score > 2 else [])
    for witness in struck - seen:  # The data was not brought up to date.
        witness.add("struck through")
    kept, whole = set(stated.values()) - seen, _shown_whole(shown, embedded)
    return [*shown, *(one for one in embedded if one in kept and one.target not in whole)]


def _back(shown: Candidate, witness: Candidate) -> None:
    shown.add("agrees with embedded data", witness.clues["embedded"])
    mine, theirs = shown.value, witness.value
    if isinstance(mine, Amount) and isinstance(theirs, Amount) and shown.target.frame.type == "money":
        shown.value = Amount(mine.value, settle_currency(mine.unit, theirs.unit) if mine.unit else theirs.unit)


def _shown_whole(shown: list[Candidate], embedded: list[Candidate]) -> set[Target]:
    """The lists that the page shows. The data adds only to one that it repeats word for word, and goes on with."""
    items = [one for one in shown if one.target.most != 1 and one.score > 0 and one.is_supported]
    counts, declared = Counter(one.target for one in items), Counter(one.target for one in embedded)
    unbacked = {one.target for one in items if not one.has("agrees with embedded data")}
    return {target for target, count in counts.items() if target in unbacked or count >= declared[target]}


def _plain(candidate: Candidate) -> object:
    return candidate.value.value if isinstance(candidate.value, Amount) else candidate.folded


@lru_cache(maxsize=4096)
def _answering(finder: Finder, name: str) -> dict[Target, float]:
    """The targets that a name stands for, by their `iri`, their own name or their keywords, and how surely."""
    targets = [target for target in finder.targets if "." not in target.name]
    if name in ("name", "title", "headline") and (titles := [one for one in targets if one.frame.type == "title"]):
        return {titles[0]: 1 if name != "headline" else 0.5}
    parts = name_words(name)
    own = [one for one in targets if name == re.split("[/#]", one.prop.iri)[-1] or parts == name_words(one.name)]
    label = label_of(finder, " ".join(parts).rstrip("0123456789"))
    near = {one: 0.8 * strength for one, strength in label.named.items() if label.is_pure and one in targets}
    return dict.fromkeys(own, 1.0) or (near if name not in ("name", "url") else {})


def _read(reader: Reader, target: Target, statement: Statement) -> list[Candidate]:
    text, start = reader.document.lines[statement.line], len(statement.name) + 2
    if target.frame.type in ("money", "number") and not statement.is_shown and (plain := _PLAIN.fullmatch(text, start)):
        number = Decimal(plain["number"])
        spelled = with_one_reading(str(number))  # The mark is a point in any locale.
        found = reader.candidate(target, statement.line, start, len(text), "embedded", "pattern", spelled)
        if found and isinstance(found.value, Amount):
            found.value = Amount(found.value.value, plain["currency"] or found.value.unit)
        return [found] if found and number and not found.problem else []
    rule = "label" if target.frame.lexicon or target.frame.type == "person" else "item"
    return [one for one in reader.in_field(target, statement.line, start, len(text), [], rule) if not one.problem]
