"""A faster order for the patterns with which a query begins.

Oxigraph has no statistics: it scans for one pattern and looks each of the others up, row by row. On the disk a look-up
costs as much as scanning several rows. A pattern in a subquery is scanned and joined by hash, and means the same.
"""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import NamedTuple

from ontobase.store.sparql.tokens import QueryText, Token

_ROWS_FOR_A_LOOKUP = 6
_KINDS = {"name": "n", "iri": "n", "string": "s"}
# Over a letter for each token. Whatever is less plain, such as a path or a typed literal, ends the match.
_STATEMENT = re.compile(r"v[na](?:[vns]|d+)(?:;[na](?:[vns]|d+))*;?(?:\.(?=[vn{}k])|(?=[{}k]))")
_PAIR = re.compile(r"[na](?:[vns]|d+)")
_ENDS_EARLY = {"LIMIT"}
_READS_ALL = {"ORDER", "GROUP", "COUNT"}


class Pattern(NamedTuple):
    subject: str
    verb: Token
    object: Token
    written: str
    """The whole object, which as a number is several tokens."""

    @property
    def text(self) -> str:
        return f"{self.subject} {self.verb.text} {self.written}"


def with_joins_ordered(query: QueryText, count: Callable[[Pattern], int], things: int) -> str:
    """`count` gives how many statements match a pattern, and `things` how many subjects a large class has."""
    keywords = {token.keyword for token in query.body}
    if (
        query.form != "SELECT"
        or keywords & {"FROM", "VALUES"}
        or (keywords & _ENDS_EARLY and not keywords & _READS_ALL)
    ):
        return query.text
    start = _first_pattern(query.body)
    end, patterns = _leading_patterns(query, start)
    own = [one for one in patterns if one.subject == patterns[0].subject]
    if len(own) < 2:
        return query.text
    scanned = list(_worth_scanning(sorted(((count(one), one) for one in own), key=itemgetter(0)), things))
    pieces = [f"{{ SELECT * {{ {one.text} }} }}" for one in scanned]
    pieces += [f"{one.text} ." for one in patterns if one not in scanned]
    return f"{query.text[: query.body[start].start]}{' '.join(pieces)} {query.text[query.body[end].start :]}"


def _first_pattern(tokens: list[Token]) -> int:
    depth = 0
    for index, token in enumerate(tokens):
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "{" and not depth and tokens[index + 1].keyword != "SELECT":
            return index + 1
    return 0


def _leading_patterns(query: QueryText, at: int) -> tuple[int, list[Pattern]]:
    tokens, letters, patterns = query.body, "".join(map(_letter, query.body)), []
    while statement := _STATEMENT.match(letters, at):
        for pair in _PAIR.finditer(letters, at + 1, statement.end()):
            verb, first, last = tokens[pair.start()], tokens[pair.start() + 1], tokens[pair.end() - 1]
            written = query.text[first.start : last.start + len(last.text)]
            patterns.append(Pattern(tokens[at].text, verb, first, written))
        at = statement.end()
    return at, patterns


def _letter(token: Token) -> str:
    if token.kind == "variable":
        return "?" if token.text.startswith("_:") else "v"
    if token.keyword in ("OPTIONAL", "FILTER", "MINUS", "BIND"):
        return "k"
    if token.text in ("a", ";", ".", "{", "}"):
        return token.text
    return "d" if token.text.isdecimal() else _KINDS.get(token.kind, "?")


def _worth_scanning(counted: list[tuple[int, Pattern]], things: int) -> Iterator[Pattern]:
    """The rarest first, for as long as a scan is cheaper than looking up the rows that are likely to be left."""
    rows = float(counted[0][0])
    yield counted[0][1]
    for count, pattern in counted[1:]:
        if count > rows * _ROWS_FOR_A_LOOKUP:
            return
        yield pattern
        rows *= min(1, count / max(1, things))
