"""The word lists that value readers and clues use. They are data files, so that adding a language needs no code."""

from collections.abc import Iterator
from functools import cache

from ontobase import bundled


def lexicon_rows(text: str) -> Iterator[list[str]]:
    """The entries of a lexicon's text file: on each line a name, then its synonyms, with | between them."""
    for line in text.splitlines():
        row = [" ".join(spelling.split()) for spelling in line.split("|") if spelling.strip()]
        if row and not line.lstrip().startswith("#"):
            yield row


@cache
def _rows(lexicon: str) -> list[list[str]]:
    return list(lexicon_rows((bundled.LEXICONS / f"{lexicon}.txt").read_text("utf-8")))


@cache
def names(lexicon: str) -> dict[str, str]:
    """From each spelling in a bundled lexicon, as written and in lower case, to its entry's name."""
    exact = {spelling: row[0] for row in reversed(_rows(lexicon)) for spelling in row}
    return {spelling.lower(): name for spelling, name in exact.items()} | exact


@cache
def entry_names(lexicon: str) -> list[str]:
    return [row[0] for row in _rows(lexicon)]


@cache
def ordinals(lexicon: str) -> dict[str, int]:
    """From each spelling in a bundled lexicon, in lower case, to its entry's place in it, from 1."""
    return {spelling.lower(): place for place, row in enumerate(_rows(lexicon), 1) for spelling in row}


@cache
def _groups() -> dict[str, frozenset[str]]:
    groups: dict[str, frozenset[str]] = {}
    texts = (
        (bundled.FRAMES / name).read_text("utf-8")
        for name in ("words.txt", "kinds.txt", "catalogue/words.txt", "newspaper-words.txt", "news/words.txt")
    )
    for group, *members in lexicon_rows("\n".join(texts)):
        groups[group] = groups.get(group, frozenset()).union(members)
    return groups


@cache
def words(group: str) -> frozenset[str]:
    """A group of function words, such as the conjunctions, in lower case."""
    return _groups()[group]


@cache
def open_words() -> frozenset[str]:
    """Words that cannot end a sentence."""
    groups = map(words, ("prepositions", "articles", "conjunctions"))
    return frozenset().union(*groups).difference(("on", "plus", "am", "e", "y"))
