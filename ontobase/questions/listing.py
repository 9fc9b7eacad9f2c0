"""The query that lists things. They are chosen in a subquery, so that a limit counts them and not their values."""

from collections.abc import Iterator

from ontobase.ontology.model import Property
from ontobase.output.vocabulary import RDF
from ontobase.questions.model import Field, Request
from ontobase.questions.patterns import THING, Group, Variables, block, union
from ontobase.questions.query import Column, Query, best, clause, comparable, cut, directed, is_per_unit
from ontobase.questions.terms import Terms

Path = tuple[Property, ...]

# Oxigraph reads a long text from the disk at each comparison, so ties are first broken by the end of the IRI.
_TIE = f"SUBSTR(STR({THING}), STRLEN(STR({THING})) - 11)"


def listing(request: Request, terms: Terms) -> Query:
    columns, optional = _Columns(terms).of(THING, [one.path for one in request.columns], 0)
    things, order = _things(request, terms)
    head = " ".join([THING, *(one.variable for one in _walk(columns))])
    return Query(terms.finished([*block([*things, *optional], f"SELECT {head} "), *order]), columns, True, bool(order))


def _things(request: Request, terms: Terms) -> tuple[list[str], list[str]]:
    """The patterns that choose the things, and the clause that puts them in order."""
    group = Group(request.cls, terms, Variables()).require(request.condition)
    is_cut = request.best or request.limit is not None
    shared = [comparable(group, one, request, terms, optional=False) for one in request.groups]
    has_lists = any(isinstance(key, Field) and key.many for key, _ in request.orders)
    heads, order = [], []
    for number, (key, descending) in enumerate(request.orders, 1):
        assert isinstance(key, Field)
        # What has no price is not among the cheapest, but it does end a list that is only sorted.
        optional, rank = number > 1 or not is_cut, f"?_rank{number}"
        value = comparable(group, key, request, terms, optional=optional)
        shared += [f'COALESCE({group.unit(key, group.bind(key))}, "")'] if is_per_unit(key, request) else []
        heads.append(f"({'MAX' if descending else 'MIN'}({value}) AS {rank})" if has_lists else f"({value} AS {rank})")
        order += [f"(!BOUND({rank}))"] * (optional or key.kind == "date") + [directed(rank, descending)]
    parts = [group.named(value, f"?_part{number}") for number, value in enumerate(shared, 1)]
    ties = ["?_tie"] if (order or is_cut) and not request.best else []
    ordering = clause("ORDER BY", [*parts, *order, *ties, THING]) if order or is_cut else []
    heads += [f"({_TIE} AS {tie})" for tie in ties]
    rows = block(group.lines(), f"SELECT DISTINCT {' '.join([THING, *parts, *heads])} ")
    rows += clause("GROUP BY", [THING, *parts]) if has_lists else []
    rows += ordering + cut(request) if request.limit else []
    return block(best(rows, "?_rank1", request.orders[0].descending, parts) if request.best else rows), ordering


class _Columns:
    def __init__(self, terms: Terms) -> None:
        self._terms, self._variables = terms, Variables()

    def of(self, owner: str, paths: list[Path], depth: int) -> tuple[list[Column], list[str]]:
        """Lists stand in one UNION, where an OPTIONAL for each would multiply the solutions."""
        columns: list[Column] = []
        lines: list[str] = []
        lists: list[list[str]] = []
        for path in dict.fromkeys(path[: depth + 1] for path in paths):
            column, pattern = self._column(owner, path, [one for one in paths if one[: depth + 1] == path])
            columns.append(column)
            lists += [pattern] if column.many else []
            lines += [] if column.many else block(pattern, "OPTIONAL ")
            if path[-1].unit_beside:
                unit, line = self._unit(owner, path)
                columns.append(unit)
                lines.append(line)
        return columns, lines + (block(union(lists), "OPTIONAL ") if lists else [])

    def _column(self, owner: str, path: Path, inside: list[Path]) -> tuple[Column, list[str]]:
        prop = path[-1]
        column = Column(prop.name, self._variable(path), prop.count.many)
        pattern = [f"{owner} {self._terms.iri(prop.iri)} {column.variable} ."]
        if prop.nested:
            column.parts, inner = self.of(column.variable, inside, len(path))
            pattern += inner
        elif prop.has_unit and not prop.unit_beside:
            value, (unit, line) = Column("value", self._variable(path, "value")), self._unit(column.variable, path)
            column.parts, column.is_amount = [value, unit], True
            pattern += [f"{column.variable} {self._terms.iri(RDF['value'].value)} {value.variable} .", line]
        return column, pattern

    def _unit(self, owner: str, path: Path) -> tuple[Column, str]:
        column = Column(f"{path[-1].name}_unit", self._variable(path, "unit"))
        return column, f"OPTIONAL {{ {owner} {self._terms.unit_of(path[-1])} {column.variable} }}"

    def _variable(self, path: Path, *more: str) -> str:
        return self._variables.new("_".join([*(prop.name for prop in path), *more]))


def _walk(columns: list[Column]) -> Iterator[Column]:
    for column in columns:
        yield column
        yield from _walk(column.parts)
