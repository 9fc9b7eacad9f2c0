"""Amounts with units. Quantities are converted, and sums of money are compared only within one currency."""

from decimal import Decimal

from ontobase.errors import QuestionError
from ontobase.questions.data import Data
from ontobase.questions.figures import Worth, size_of
from ontobase.questions.model import AllOf, Bound, Condition, Field, Request, Scale, Test, all_of, any_of
from ontobase.values.locales import Locale
from ontobase.values.model import Amount, Number
from ontobase.values.units import convert, settle_currency, unit_of
from ontobase.values.words import names


class Amounts:
    def __init__(self, data: Data, locale: Locale | None) -> None:
        self._data, self._locale = data, locale

    def can_be(self, field: Field, amount: Amount) -> bool:
        """Whether a field measures what an amount does."""
        units = self._units(field) if field.kind == "quantity" and amount.unit else []
        return not units or any(_converted(amount.value, amount.unit, unit) is not None for unit in units)

    def size(self, field: Field, value: Worth) -> float:
        """A value as the field's own numbers would have it."""
        if isinstance(value, Amount) and field.kind == "quantity" and (units := self._units(field)):
            return float(_converted(value.value, value.unit, units[0]) or 0)
        return size_of(value)

    def tested(self, field: Field, bounds: tuple[Bound, ...], notes: list[str]) -> Condition:
        if not field.has_unit:
            return Test(field, bounds)
        if field.kind == "quantity":
            return self._in_each_unit(field, bounds)
        stated = {bound.value.unit for bound in bounds} - {None}
        if len(stated) > 1:
            raise QuestionError("a range needs one currency, since money is not converted")
        plain = tuple(Bound(operator, amount.value) for operator, amount in bounds)
        return Test(field, plain, self.spellings(field, next(iter(stated), None), notes))

    def _units(self, field: Field) -> list[str]:
        declared = unit_of(field.frame.unit or "")
        return [declared] if declared else self._data.units(field)

    def _in_each_unit(self, field: Field, bounds: tuple[Bound, ...]) -> Condition:
        units, stated = self._units(field), bounds[0].value.unit
        if not stated and len(units) > 1:
            raise QuestionError(f"{field.name} is in {' and '.join(units)}; give the number a unit")
        tests = []
        for unit in units or [stated or ""]:
            own = tuple(Bound(operator, _converted(one.value, one.unit, unit)) for operator, one in bounds)
            if all(bound.value is not None for bound in own):
                tests.append(Test(field, own, (unit,) if len(units) > 1 else ()))
        if not tests:
            raise QuestionError(f"the two ends of a range of {field.name} measure different things")
        return any_of(*tests)

    def _home(self, field: Field) -> str | None:
        return field.frame.unit or (self._locale.currency if self._locale else None)

    def _currencies(self, field: Field) -> dict[str, str]:
        """For each unit in the data, its currency: `$` is USD where that is the only one that it can be."""
        units = self._data.units(field)
        codes = {
            unit: [one for one in units if one != unit and names("currency-signs").get(one) == unit] for unit in units
        }
        return {unit: own[0] if len(own) == 1 else unit for unit, own in codes.items()}

    def spellings(self, field: Field, currency: str | None, notes: list[str]) -> tuple[str, ...]:
        """The units that are this currency, or the usual one. Nothing where all sums are."""
        known, home = self._currencies(field), self._home(field)
        present = list(dict.fromkeys(known.values()))
        if currency is None and len(present) > 1:
            if home not in present:
                raise QuestionError(f"{field.name} is in {' and '.join(present)}; say which, as in 'in {present[0]}'")
            notes.append(f"{field.name} is in several currencies; took {home}")
        if currency is None and len(present) < 2:
            return ()
        wanted = settle_currency(currency, home) if currency else home
        signs = names("currency-signs")
        units = [unit for unit in known if wanted in (unit, known[unit], signs.get(unit))]
        units = units or [unit for unit in known if unit == signs.get(wanted or "")]
        if len(units) == len(known):
            return ()
        if not units:
            notes.append(f"no {field.name} is in {wanted}, and money is not converted")
        return (*(units or [str(wanted)]), *([""] if wanted == home else []))

    def settle(self, request: Request) -> None:
        """Say how the amounts that are sorted or summed become comparable."""
        keys = [*(order.key for order in request.orders), *(measure.field for measure in request.measures)]
        for field in dict.fromkeys(key for key in keys if isinstance(key, Field) and key.has_unit):
            request.scales[field] = (
                self._of_money(field, request) if field.kind == "money" else self._of_quantity(field)
            )

    def _of_money(self, field: Field, request: Request) -> Scale:
        known = self._currencies(field)
        parts = request.condition.parts if isinstance(request.condition, AllOf) else (request.condition,)
        chosen = [unit for one in parts if isinstance(one, Test) and one.field == field for unit in one.units if unit]
        present = list(dict.fromkeys(known.get(unit, unit) for unit in chosen or known))
        if len(present) < 2:
            return Scale(next(iter(present), None), {})
        if request.limit and not request.measures:
            request.condition = all_of(request.condition, Test(field, (), self.spellings(field, None, request.notes)))
            return Scale(self._home(field), {})
        request.notes.append(f"{field.name} is in {' and '.join(present)}, so each currency is taken by itself")
        return Scale(None, {}, per_unit=True)

    def _of_quantity(self, field: Field) -> Scale:
        first, *others = self._units(field) or [""]
        lines = {unit: (_converted(0, unit, first), _converted(1, unit, first)) for unit in others}
        factors = {
            unit: (Decimal(one - zero), Decimal(zero))
            for unit, (zero, one) in lines.items()
            if zero is not None and one is not None
        }
        return Scale(first or None, factors) if len(factors) == len(others) else Scale(None, {}, per_unit=True)


def _converted(number: Number, unit: str | None, wanted: str) -> Number | None:
    if not unit or unit == wanted:
        return number
    return convert(number, unit, wanted) if unit_of(wanted) == wanted else None
