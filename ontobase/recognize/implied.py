"""The words that go without saying for a property of a common name: a `deadline` is also the "closing date"."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from ontobase import bundled
from ontobase.ontology.names import name_words
from ontobase.values.words import lexicon_rows

if TYPE_CHECKING:
    from ontobase.recognize.targets import Target

_Words = tuple[str, ...]


@cache
def _rows() -> dict[tuple[str, str], tuple[_Words, _Words]]:
    """The keywords and the `unless` words, by a property's name and type."""
    text = (bundled.FRAMES / "implied.txt").read_text("utf-8")
    rows = ([() if cell == "-" else tuple(cell.split(", ")) for cell in row] for row in lexicon_rows(text))
    return {(name, kind): (words, unless) for names, kinds, words, unless in rows for name in names for kind in kinds}


def add_implied_words(targets: Sequence["Target"]) -> None:
    used = {word.lower() for one in targets for word in (*one.keywords, *one.unless)}
    named = {word for one in targets for word in name_words(one.name)}
    for target in targets:
        keywords, unless = _row_of(target)
        own = tuple(word for word in keywords if word not in used)
        used.update(own)
        target.implied = own
        if target.is_open_text:  # Any words can follow a keyword, so for text these only serve as labels.
            target.hints += own
        else:
            target.keywords += own
        others = (word for word in unless if word not in map(str.lower, (*target.keywords, *target.frame.hints)))
        target.unless += tuple(word for word in others if word not in used and word not in named)


def _row_of(target: "Target") -> tuple[_Words, _Words]:
    """An author who has written `unless` words has thought of the wording, and gets just that."""
    if "." in target.name or target.frame.role or target.frame.unless or target.needs_keyword:
        return (), ()
    parts = name_words(target.name)
    keys = ((" ".join(parts[at:]), target.frame.type) for at in range(len(parts)))
    for index, key in enumerate(keys):
        if row := _rows().get(key):
            # `member_price` is a price, but "now" does not tell it from the class's other sums.
            return row if not (index and target.rivals) else ((), ())
    return (), ()
