"""What only the data can say of a question: where its words stand, which units there are, how large numbers run."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from ontobase.ontology.model import Class, Ontology
from ontobase.output.vocabulary import RDF
from ontobase.questions.model import Field
from ontobase.questions.terms import Terms, any_spelling
from ontobase.values.model import Value

Run = Callable[[str], Iterable[Mapping[str, Any]]]
"""From a SPARQL query to its solutions."""

_MOSTLY = 0.75


class Data:
    """The things of one class."""

    def __init__(self, ontology: Ontology, cls: Class, run: Run) -> None:
        self._cls, self._run, self._terms = cls, run, Terms(ontology)
        self._units: dict[Field, list[str]] = {}

    def has_things(self) -> bool:
        return bool(self._select(f"?thing {{ ?thing a {self._terms.iri(self._cls.iri)} }} LIMIT 1"))

    def has(self, field: Field, operator: str, value: Value) -> bool:
        test = f"FILTER(?value {operator} {self._terms.value(value)})"
        return bool(self._select(f"?thing {{ {self._path(field)} ?value {test} }} LIMIT 1"))

    def some_lack(self, field: Field) -> bool:
        return bool(
            self._select(f"?thing {{ {self._typed()} FILTER NOT EXISTS {{ {self._path(field)} ?v }} }} LIMIT 1")
        )

    def texts_with(self, keys: list[str], fields: list[Field]) -> list[tuple[Field, str]]:
        """The values that may hold one of these words."""
        wanted = f'isLiteral(?value) && REGEX(STR(?value), {self._terms.value(any_spelling(keys))}, "i")'
        # Few values pass the filter, so the class is checked after it.
        branches = (
            f"{{ {{ SELECT ?thing ?value {{ {self._path(field)} ?value FILTER({wanted}) }} }}"
            f" FILTER EXISTS {{ {self._typed()} }} BIND({index} AS ?field) }}"
            for index, field in enumerate(fields)
        )
        found = self._select(f"DISTINCT ?field ?value {{ {' UNION '.join(branches)} }}") if fields else []
        return [(fields[index], text) for index, text in sorted((row["field"], str(row["value"])) for row in found)]

    def units(self, field: Field) -> list[str]:
        """Those that a field's amounts state, the commonest first."""
        if field not in self._units:
            owner = field.path[:-1] if field.prop.unit_beside else field.path
            path = "/".join([*(self._terms.iri(prop.iri) for prop in owner), self._terms.unit_of(field.prop)])
            found = self._select(f"?unit {{ ?thing {path} ?unit }} GROUP BY ?unit ORDER BY DESC(COUNT(*)) ?unit")
            self._units[field] = [row["unit"] for row in found]
        return self._units[field]

    def share_near(self, field: Field, size: float, times: int) -> float:
        """The share of a field's numbers that are within so many times of a size."""
        low, high = sorted((size / times, size * times))
        within = f"?value >= {Decimal(f'{low:.6g}'):f} && ?value <= {Decimal(f'{high:.6g}'):f}"
        sums = f"(COUNT(*) AS ?all) (SUM(IF({within}, 1, 0)) AS ?near)"
        found = self._select(f"{sums} {{ {self._path(field)} ?value FILTER(isNumeric(?value)) }}")
        return float(found[0]["near"] / found[0]["all"]) if found and found[0]["all"] else 0.0

    def determines(self, field: Field, other: Field) -> bool | None:
        """Whether a value of one field goes with one value of another, as a model has one make.

        None where no value comes twice, so that the data cannot show it.
        """
        pairs = f"{self._path(field)} ?value . {self._path(other)} ?other"
        each = f"SELECT (COUNT(DISTINCT ?other) AS ?kinds) {{ {pairs} }} GROUP BY ?value HAVING(COUNT(*) > 1)"
        found = self._select(f"(COUNT(*) AS ?all) (SUM(IF(?kinds = 1, 1, 0)) AS ?fixed) {{ {each} }}")
        return bool(found[0]["fixed"] >= _MOSTLY * found[0]["all"]) if found and found[0]["all"] else None

    def _typed(self) -> str:
        return f"?thing a {self._terms.iri(self._cls.iri)}"

    def _path(self, field: Field) -> str:
        steps = [prop.iri for prop in field.path]
        steps += [RDF["value"].value] if field.has_unit and not field.prop.unit_beside else []
        return f"?thing {'/'.join(map(self._terms.iri, steps))}"

    def _select(self, rest: str) -> list[Mapping[str, Any]]:
        return list(self._run(self._terms.finished([f"SELECT {rest}"])))
