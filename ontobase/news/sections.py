"""A story's section, from a lexicon: on each line a section's name, then words that point to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log1p
from pathlib import Path

from w3lib.encoding import html_to_unicode

from ontobase import bundled, similarity
from ontobase.document.articles import Article
from ontobase.errors import UsageError
from ontobase.values.words import lexicon_rows

BUNDLED = bundled.FRAMES / "news" / "sections.txt"
OTHER = "Other news"
_MOST_READ = 2500
_LEAST = 1.0
"""More than one word's single mention in the body, which is chance."""
_Phrase = tuple[str, ...]
_Index = dict[str, dict[_Phrase, list[str]]]
"""By their first terms, the phrases and the sections that each points to."""


class Sections:
    def __init__(self, file: str | Path | None = None) -> None:
        self._rows = _rows(Path(file or BUNDLED))
        self._indexes: dict[str | None, _Index] = {}
        self.names = list(dict.fromkeys([*(name for name, _, _ in self._rows), OTHER]))
        """In the order in which they are printed."""

    def section_of(self, versions: Sequence[Article], language: str | None) -> str:
        scores = defaultdict[str, float](float)
        for article in versions:
            head = list(self._hits(f"{article.kicker or ''}\n{article.headline or ''}", language))
            hits = Counter([*head, *head, *self._hits(article.text[:_MOST_READ], language)])
            for (_, section), count in hits.items():
                scores[section] += log1p(count) / len(versions)
        best = max(self.names, key=scores.__getitem__)
        return best if scores[best] > _LEAST else OTHER

    def _hits(self, text: str, language: str | None) -> Iterator[tuple[_Phrase, str]]:
        index, terms = self._index(language), _stems(text, language)
        for at, term in enumerate(terms):
            for phrase, sections in index[term].items() if term in index else ():
                if terms[at : at + len(phrase)] == phrase:
                    yield from ((phrase, section) for section in sections)

    def _index(self, language: str | None) -> _Index:
        if language not in self._indexes:
            index = self._indexes[language] = {}
            for name, tag, entries in self._rows:
                for phrase in (_stems(entry, language) for entry in entries if tag in ("", language)):
                    if phrase and name not in (own := index.setdefault(phrase[0], {}).setdefault(phrase, [])):
                        own.append(name)
        return self._indexes[language]


def _stems(text: str, language: str | None) -> _Phrase:
    return tuple(similarity.stems(similarity.words(text), language))


def _rows(file: Path) -> list[tuple[str, str, list[str]]]:
    """A section's name, the language that the row is for, if it names one, and its words."""
    try:
        text = html_to_unicode(None, file.read_bytes())[1]
    except OSError as error:
        raise UsageError(f"cannot read the sections in {file}: {error.strerror}") from None
    rows = []
    for head, *entries in lexicon_rows(text):
        if not entries:
            raise UsageError(f"{file}: the line {head[:60]!r} has no words; write it as in: Sport | goal | world cup")
        name, _, language = head.partition("@")
        rows.append((name.strip(), language.strip().lower(), entries))
    if not rows:
        raise UsageError(f"{file} names no section; write a line for each, as in: Sport | goal | world cup")
    return rows
