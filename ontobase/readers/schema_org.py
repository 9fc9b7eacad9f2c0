"""A nested schema.org item, laid out flat as pairs of a name and a text."""

from collections.abc import Iterator, Mapping

from selectolax.lexbor import LexborNode

from ontobase.readers.microdata import Marked, local_name

Pair = tuple[str, Marked]
Data = Mapping[str, object]

HOLDERS = ("@graph", "mainEntity", "itemListElement", "item")
"""They hold other items, and say nothing of this one."""
_OFFERS = ("offers", "priceSpecification")
_VERSIONS = ("hasVariant", "workExample")
_PRICES = ("price", "lowPrice")
_DEEPEST = 8
_UNITS = {"SMI": "mi", "KMT": "km", "MTR": "m", "CMT": "cm", "MMT": "mm", "INH": "in", "FOT": "ft", "KGM": "kg",
          "GRM": "g", "LBR": "lb", "LTR": "l", "MLT": "ml", "MTK": "m2", "FTK": "sq ft"}  # fmt: skip
"""The UN/CEFACT codes that `unitCode` has."""


def listed(data: object) -> list[object]:
    return data if isinstance(data, list) else [data]


class Flattener:
    """`node` is the element that plain strings come from, and `by_id` has the items that `@id` may refer to."""

    def __init__(self, node: LexborNode, by_id: Mapping[str, Data]) -> None:
        self._node = node
        self._by_id = by_id

    def pairs(self, data: Data, currency: str = "", depth: int = _DEEPEST) -> Iterator[Pair]:
        currency = self._text(data, "priceCurrency") or currency
        for name, values in data.items() if depth else ():
            if name in HOLDERS or name == "priceCurrency":
                continue
            for value in map(self._resolved, listed(values)[: 1 if name in _VERSIONS else None]):
                if not isinstance(value, dict):
                    yield from self._plain(data, local_name(name), value, currency)
                elif name in _OFFERS or name in _VERSIONS:
                    # A variant's code is not the code of all the variants.
                    left_out = ("name", "sku") if name == "hasVariant" else ("name",)
                    yield from (pair for pair in self.pairs(value, currency, depth - 1) if pair[0] not in left_out)
                else:
                    yield from self._nested(local_name(name), value)

    def _resolved(self, value: object) -> object:
        is_reference = isinstance(value, dict) and len(value) < 3 and "name" not in value
        key = value.get("@id") if isinstance(value, dict) and is_reference else None
        return self._by_id.get(key, value) if isinstance(key, str) else value

    def _marked(self, value: object) -> Marked | None:
        return (
            Marked(value, self._node, False) if isinstance(value, str) else value if isinstance(value, Marked) else None
        )

    def _first(self, data: Data, *names: str) -> Marked | None:
        values = (value for name in names for value in listed(data.get(name))[:1])
        plain = (listed(value.get("name"))[:1] if isinstance(value, dict) else [value] for value in values)
        return next(filter(None, (self._marked(value) for own in plain for value in own)), None)

    def _text(self, data: Data, *names: str) -> str:
        found = self._first(data, *names)
        return " ".join(found.text.split()) if found else ""

    def _plain(self, data: Data, name: str, value: object, currency: str) -> Iterator[Pair]:
        if (found := self._marked(value)) and name in _PRICES:
            kind = local_name(self._text(data, "priceType"))
            is_bare = found.text.strip()[-1:].isdigit() and found.text.strip()[:1].isdigit()
            text = f"{found.text.strip()} {currency}" if is_bare else found.text
            yield "price" if kind in ("", "SalePrice") else "listPrice", found._replace(text=text)
        elif found:
            yield name, found

    def _nested(self, name: str, data: Data) -> Iterator[Pair]:
        """A place gives its address, a measure its number and unit, and anything else its name."""
        address = self._resolved(next(iter(listed(data.get("address"))), None))
        postal = address if isinstance(address, dict) else data
        if town := self._first(postal, "addressLocality", "streetAddress"):
            region = self._text(postal, "addressRegion", "addressCountry")
            parts = [self._text(postal, "addressLocality"), region]
            if name == "address":
                parts = [self._text(postal, "streetAddress"), parts[0], f"{region} {self._text(postal, 'postalCode')}"]
            yield name, town._replace(text=", ".join(filter(None, map(str.strip, parts))))
            if name == "address":
                yield from ((key, one) for key in postal if key[:1] != "@" and (one := self._first(postal, key)))
        elif number := self._first(data, "value"):
            unit = self._text(data, "currency", "unitText", "unitCode")
            yield name, number._replace(text=f"{number.text} {_UNITS.get(unit, unit)}")
        elif own := self._first(data, "name", "@value", "address"):
            yield name, own
