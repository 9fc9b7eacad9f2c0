"""From a value in a query's results back to the things that gave it.

A result hides most of the variables that were matched. So the query's pattern is run again with all of them shown,
for just the solutions that agree with that result.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ontobase.errors import QueryError
from ontobase.store.sparql.tokens import QueryText, Token, last_part, read_query

_AGGREGATES = {"COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT"}
_ITSELF = "<urn:ontobase:nothing>?"
"""A path of no steps, which gives a name to the node of `[ ]`."""
_CLAUSES = {"HAVING", "ORDER", "LIMIT", "OFFSET", "VALUES"}


@dataclass(frozen=True)
class Trace:
    sparql: str
    """Gives the solutions behind the result."""
    properties: frozenset[str]
    """The last parts of the names of the properties that the value was read from, where the query shows them."""
    is_summary: bool
    """Whether the value was computed, and so need not be any record's."""


@dataclass(frozen=True)
class _Alias:
    """`(expression AS ?name)`, outside the pattern."""

    name: str
    expression: list[Token]

    @property
    def variables(self) -> set[str]:
        return _variables(self.expression)


def trace_of(sparql: str, solution: Mapping[str, str | None], variable: str, most: int) -> Trace | None:
    """`solution` has each variable's term in SPARQL's syntax. None where nothing tells the result from the others."""
    query = read_query(sparql)
    if query.form != "SELECT":
        return None
    head, pattern, tail = _parts(query.body)
    aliases = [*_aliases(_clause(tail, "GROUP")), *_aliases(head)]
    totals = _totals(aliases)
    plain = [one for one in aliases if one.name not in totals]
    if _group_keys(_clause(tail, "GROUP")) - solution.keys():
        return None
    binds = (f"BIND({_text(query, one.expression)} AS ?{one.name})" for one in plain)
    tests = (_test(name, term) for name, term in solution.items() if name not in totals)
    body = " ".join([_opened(query, pattern), _text(query, _clause(tail, "VALUES")), *binds, *tests])
    read = {variable}.union(*(one.variables for one in aliases if one.name == variable))
    traced = f"{sparql[: query.body[0].start]}\nSELECT DISTINCT * {{ {body} }} LIMIT {most:d}"
    return Trace(traced, frozenset(_properties(pattern, read)), any(one.name == variable for one in aliases))


def _parts(tokens: list[Token]) -> tuple[list[Token], list[Token], list[Token]]:
    """Before the pattern, the pattern with its braces, and after it."""
    depths = _depths(tokens)
    braces = [at for at, token in enumerate(tokens) if token.text in ("{", "}") and depths[at] == 0]
    if len(braces) < 2 or depths[-1]:
        raise QueryError("the query is malformed, so it has no results to trace")
    start, end = braces[0], braces[1] + 1
    return tokens[:start], tokens[start:end], tokens[end:]


def _depths(tokens: list[Token]) -> list[int]:
    """A bracket has the depth of what is around it."""
    depths, depth = [], 0
    for token in tokens:
        depth -= token.text in (")", "}")
        depths.append(depth)
        depth += token.text in ("(", "{")
    return depths


def _clause(tail: list[Token], keyword: str) -> list[Token]:
    starts = [at for at, token in enumerate(tail) if token.keyword in _CLAUSES or token.keyword == keyword]
    start = next((at for at in starts if tail[at].keyword == keyword), len(tail))
    return tail[start : next((at for at in starts if at > start), len(tail))]


def _aliases(tokens: list[Token]) -> Iterator[_Alias]:
    opened = 0
    for at, (token, depth) in enumerate(zip(tokens, _depths(tokens), strict=True)):
        opened = at if depth == 0 else opened
        if token.keyword == "AS" and depth == 1:
            yield _Alias(tokens[at + 1].text[1:], tokens[opened + 1 : at])


def _totals(aliases: list[_Alias]) -> set[str]:
    """The variables that sum up a group, which no single solution has."""
    totals: set[str] = set()
    for alias in aliases:
        if alias.variables & totals or any(token.keyword in _AGGREGATES for token in alias.expression):
            totals.add(alias.name)
    return totals


def _group_keys(clause: list[Token]) -> set[str]:
    """An expression without a name counts as a key that no result shows."""
    aliases = list(_aliases(clause))
    outermost = [token for token, depth in zip(clause, _depths(clause), strict=True) if depth == 0]
    unnamed = {""} if sum(token.text == "(" for token in outermost) > len(aliases) else set()
    return _variables(outermost) | {one.name for one in aliases} | unnamed


def _variables(tokens: list[Token]) -> set[str]:
    return {token.text[1:] for token in tokens if token.kind == "variable"}


def _test(name: str, term: str | None) -> str:
    if term is None:
        return f"FILTER(!BOUND(?{name}))"
    return "" if term.startswith("_:") else f"FILTER(sameTerm(?{name}, {term}))"


def _text(query: QueryText, tokens: list[Token]) -> str:
    return query.text[tokens[0].start : tokens[-1].start + len(tokens[-1].text)] if tokens else ""


def _opened(query: QueryText, pattern: list[Token]) -> str:
    """The pattern with a variable for each of its blank nodes."""
    named = {}
    for token in pattern:
        if token.text == "[":
            named[token] = f"[ {_ITSELF} ?_node{token.start} ;"
        elif token.kind == "variable" and token.text.startswith("_:"):
            named[token] = f"?_node{token.text.encode().hex()}"
    changed, after = query.replacing(named), len(query.text) - pattern[-1].start - 1
    return changed[pattern[0].start : len(changed) - after]


def _properties(pattern: list[Token], variables: set[str]) -> Iterator[str]:
    for before, token in pairwise(pattern):
        if token.kind == "variable" and token.text[1:] in variables and before.kind in ("name", "iri"):
            yield last_part(before.text)
