"""The query that counts or sums. Each value is first listed once, as a thing can meet a condition in several ways."""

from ontobase.errors import QuestionError
from ontobase.questions.model import PERIODS, Field, Measure, Request
from ontobase.questions.patterns import THING, Group, Variables, block
from ontobase.questions.query import Column, Query, best, clause, comparable, cut, directed, is_per_unit
from ontobase.questions.terms import Terms

_FUNCTIONS = {"average": "AVG", "sum": "SUM", "min": "MIN", "max": "MAX"}
_SECONDS = {
    "P([0-9]+)Y": 31_556_952,
    "[PY]([0-9]+)M": 2_629_746,
    "([0-9]+)D": 86_400,
    "([0-9]+)H": 3600,
    "[TH]([0-9]+)M": 60,
    "([0-9.]+)S": 1,
}


def summary(request: Request, terms: Terms) -> Query:
    if any(isinstance(key, Field) and key not in request.groups for key, _ in request.orders):
        raise QuestionError("a count or an average cannot be combined with that order; ask in two steps")
    return _Summary(request, terms).query()


class _Summary:
    def __init__(self, request: Request, terms: Terms) -> None:
        self._request, self._terms, self._variables = request, terms, Variables()
        self._group = Group(request.cls, terms, self._variables).require(request.condition)
        self._has_gaps = len({measure.field for measure in request.measures}) > 1
        """Whether a thing may lack a value that is measured."""
        self._columns: list[Column] = []
        self._heads: list[str] = []
        self._parts: list[str] = []
        self._grouped = 0
        """How many of the parts are groups. The others are currencies."""
        self._listed = [THING]

    def query(self) -> Query:
        request = self._request
        for key in request.groups:
            self._group_by(key)
        self._grouped = len(self._parts)
        for measure in request.measures:
            self._measure(measure)
        values = block(self._group.lines(), f"SELECT DISTINCT {' '.join(dict.fromkeys(self._listed))} ")
        rows = block(values, f"SELECT {' '.join(self._heads)} ") + clause("GROUP BY", self._parts)
        # The average of nothing is not 0.
        rows += [] if any(one.function == "count" for one in request.measures) else ["HAVING(COUNT(*) > 0)"]
        return Query(self._terms.finished(self._ordered(rows)), self._columns, False)

    def _group_by(self, key: Field) -> None:
        is_optional = not self._request.orders
        if key in self._request.identities:
            self._group.bind(key, optional=is_optional)
            is_optional = True
        for one in self._request.identities.get(key, [key]):
            self._part(_name(one), self._value(one, optional=is_optional, as_it_is=one.kind == "date"))

    def _value(self, key: Field, *, optional: bool, as_it_is: bool = False) -> str:
        expression = comparable(self._group, key, self._request, self._terms, optional=optional)
        binding = self._group.bind(key)
        is_plain = as_it_is or expression == binding.value
        value = binding.value if is_plain else self._group.named(expression, self._variables.new(_name(key)))
        self._listed += [binding.owner, value]
        return value

    def _part(self, name: str, variable: str) -> None:
        self._columns.append(Column(name, variable))
        for terms in (self._heads, self._parts, self._listed):
            terms += [] if variable in terms else [variable]

    def _computed(self, name: str, expression: str) -> None:
        self._columns.append(column := Column(name, self._variables.new(name)))
        self._heads.append(f"({expression} AS {column.variable})")

    def _measure(self, measure: Measure) -> None:
        function, key = measure
        as_it_is = function == "count" and key not in self._request.identities
        value = self._value(key, optional=self._has_gaps, as_it_is=as_it_is) if key else THING
        if not key or function == "count":
            self._computed("count", f"COUNT(DISTINCT {value})")
            return
        self._computed(_name(measure), self._aggregate(function, key, value))
        if is_per_unit(key, self._request):
            self._part(f"{_name(measure)}_unit", self._group.unit(key, self._group.bind(key)))
        elif key.has_unit and (unit := self._request.scales[key].unit):
            self._computed(f"{_name(measure)}_unit", self._terms.value(unit))

    def _aggregate(self, function: str, key: Field, value: str) -> str:
        """One unbound value would leave a whole aggregate unbound."""
        if function in ("min", "max") and self._has_gaps:
            raise QuestionError(f"ask for the {function} of {key.name} by itself")
        is_duration = key.kind == "duration" and function not in ("min", "max")
        number = self._seconds(value) if is_duration else value
        result = f"{_FUNCTIONS[function]}({number})"
        if self._has_gaps:
            result = f"SUM(COALESCE({number}, 0))" + (f" / COUNT({value})" if function == "average" else "")
        return (
            f'{self._terms.xsd("dayTimeDuration")}(CONCAT("PT", STR(ROUND({result})), "S"))' if is_duration else result
        )

    def _seconds(self, value: str) -> str:
        """SPARQL cannot add durations."""
        number = self._terms.xsd("decimal")
        part = '{} * COALESCE({}(REPLACE(STR({}), "^.*?{}.*$", "$1")), 0)'
        return " + ".join(part.format(size, number, value, pattern) for pattern, size in _SECONDS.items())

    def _ordered(self, rows: list[str]) -> list[str]:
        request, variables = self._request, {column.name: column.variable for column in self._columns}
        keys = [(variables[_name(key)], descending) for key, descending in request.orders]
        has_own_order = any(one.is_ordered or one.kind in PERIODS for one in request.groups)
        if not keys and self._parts and "count" in variables and not has_own_order:
            keys = [(variables["count"], True)]
        if request.best and keys:
            patterns = best(rows, *keys[0], self._parts[self._grouped :])
            rows = block(patterns, f"SELECT {' '.join(dict.fromkeys(variables.values()))} ")
        return rows + clause("ORDER BY", [*(directed(*key) for key in keys), *self._parts]) + cut(request)


def _name(key: Field | Measure) -> str:
    if isinstance(key, Field):
        return key.kind.removeprefix("by ") if key.kind in PERIODS else key.name
    function = "total" if key.function == "sum" else key.function
    return f"{function}_{key.field.name}" if key.field and function != "count" else function
