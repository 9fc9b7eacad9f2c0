"""Full-text search in the stored texts."""

import os
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from ontobase.errors import UsageError

_TERM = re.compile(r'(-?)(?:["“„]([^"“”]*)["“”]?|([^\s"“„]+))(\*?)')
# These scripts put no spaces between words, so the index cannot find one.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_MOST_TERMS = 100
_MATCHING = "SELECT text_id FROM words JOIN passages ON passages.id = words.rowid WHERE words MATCH ?"
_CONTAINING = "SELECT text_id FROM passages WHERE instr(body, ?)"


@dataclass(frozen=True)
class Hit:
    """A source that has the words, and a piece of its text around them."""

    source: str
    snippet: str


@dataclass(frozen=True)
class _Term:
    is_wanted: bool
    is_indexed: bool
    text: str


def search(connection: sqlite3.Connection, words: str, limit: int | None) -> list[Hit]:
    """The best first, by BM25."""
    if limit is not None and limit < 1:
        raise UsageError(f"the limit is at least 1, not {limit}")
    terms = list(_terms(connection, words.encode("utf-8", "replace").decode().replace("\0", " ")))
    wanted = [one for one in terms if one.is_wanted]
    if not wanted or len(terms) > _MOST_TERMS:
        raise UsageError(f"give from 1 to {_MOST_TERMS} words to search for")
    texts = set.intersection(*(_texts(connection, one) for one in wanted))
    texts.difference_update(*(_texts(connection, one) for one in terms if not one.is_wanted))
    any_word = " OR ".join(one.text for one in wanted if one.is_indexed)
    best: dict[bytes, tuple[float, bytes, int]] = {}
    for passage, text, rank, name, position in _ranked(connection, any_word, wanted[0].text):
        if text in texts and (position not in best or rank < best[position][0]):
            best[position] = rank, name, passage
    ordered = sorted(best.items(), key=lambda item: (item[1][0], item[0]))[:limit]
    return [
        Hit(os.fsdecode(name), _snippet(connection, row, any_word, wanted[0].text)) for _, (_, name, row) in ordered
    ]


def _terms(connection: sqlite3.Connection, words: str) -> Iterator[_Term]:
    """Quoted, so that nothing in them is an operator of FTS5."""
    for minus, phrase, word, star in _TERM.findall(words):
        text, is_prefix = phrase or word.rstrip("*"), bool(star) or word.endswith("*")
        if _UNSPACED.search(text):
            yield _Term(not minus, False, text)
        elif any(map(str.isalnum, text)):
            forms = [text, *(() if phrase or is_prefix else _other_forms(connection, text))]
            quoted = ('"{}"{}'.format(one.replace('"', '""'), "*" * is_prefix) for one in forms)
            yield _Term(not minus, True, " OR ".join(quoted))


def _other_forms(connection: sqlite3.Connection, word: str) -> list[str]:
    """The stored words with its English stem. The index holds whole words, or their beginnings could not be found."""
    from ontobase.similarity.wording import stems

    word = word.lower()
    (stem,) = stems([word], "en")
    start = stem.removesuffix("i").removesuffix("e")  # As in "pony" and "hoping", whose stems are "poni" and "hope".
    if len(start) < 3 or not word.isalpha():
        return []
    rows = connection.execute("SELECT term FROM vocabulary WHERE term >= ?1 AND term < ?1 || '{'", (start,))
    terms = [term for (term,) in rows]
    return [term for term, own in zip(terms, stems(terms, "en"), strict=True) if own == stem and term != word]


def _texts(connection: sqlite3.Connection, term: _Term) -> set[int]:
    return {text for (text,) in connection.execute(_MATCHING if term.is_indexed else _CONTAINING, (term.text,))}


def _ranked(connection: sqlite3.Connection, any_word: str, unindexed: str) -> sqlite3.Cursor:
    columns = "passages.id, text_id, {}, name, position"
    if any_word:
        tables = "words JOIN passages ON passages.id = words.rowid JOIN readings USING (text_id)"
        return connection.execute(f"SELECT {columns.format('rank')} FROM {tables} WHERE words MATCH ?", (any_word,))
    query = f"SELECT {columns.format(0)} FROM passages JOIN readings USING (text_id) WHERE instr(body, ?)"
    return connection.execute(query, (unindexed,))


def _snippet(connection: sqlite3.Connection, passage: int, any_word: str, unindexed: str) -> str:
    if any_word:
        query = "SELECT snippet(words, 0, '', '', '…', 24) FROM words WHERE words MATCH ? AND rowid = ?"
    else:
        query = "SELECT substr(body, max(1, instr(body, ?) - 40), 120) FROM passages WHERE id = ?"
    return " ".join(connection.execute(query, (any_word or unindexed, passage)).fetchone()[0].split())[:400]
