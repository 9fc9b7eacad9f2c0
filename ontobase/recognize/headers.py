"""What a header or a label says of the figures under it: their unit, and whether they count in thousands."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from ontobase import values
from ontobase.ontology.model import Frame
from ontobase.ontology.names import name_words
from ontobase.recognize.interpret import Interpreter
from ontobase.values.label_units import units_for
from ontobase.values.model import Number
from ontobase.values.numbers import tidy, with_one_reading
from ontobase.values.units import currency_of
from ontobase.values.words import names

AMOUNTS = ("money", "quantity", "duration")
NUMBERS = ("integer", "number")
FIGURES = (*NUMBERS, *AMOUNTS)


@lru_cache(maxsize=1024)
def header_unit(header: str, frame: Frame) -> str | None:
    """The unit that a header such as `Weight (kg)` gives to bare numbers or, for a duration, the frame's own."""
    if header_scale(header, frame):
        return next(filter(currency_of, re.findall(r"\b[A-Z]{3}\b|[$€£¥]", header)), None)
    units = units_for(header, frame.type, frame.unit) if frame.type in AMOUNTS else []
    return next((unit for unit in units if values.read(frame.type, f"1 {unit}")), None)


@lru_cache(maxsize=1024)
def header_scale(header: str, frame: Frame) -> Decimal | None:
    """What one is worth under `Visitors (thousands)` or `price_cents`."""
    *before, last = ["", *name_words(header)]
    if frame.type not in (*NUMBERS, "money") or before[-1:] == ["per"]:
        return None
    # "Height (m)" and "Temperature (K)" are in no thousands or millions.
    if len(last) == 1 and not (header.endswith((")" if frame.type == "money" else "(k)", "_k"))):
        return None
    return Decimal(scale) if (scale := names("scales").get(last) or names("multipliers").get(last)) else None


def scale_for(header: str, name: str, frame: Frame) -> Decimal | None:
    """What to multiply by for a property of that name, which may count in thousands itself."""
    scale = header_scale(header, frame)
    return scale and scale / (header_scale(name, frame) or 1)


def scaled(figure: str, scale: Decimal, frame: Frame, interpreter: Interpreter, line: int) -> str:
    """The text of a figure times a scale. Its own marks are settled first, as those of any number."""
    number = interpreter.value(replace(frame, type="number", range=None), figure, line)
    return with_one_reading(f"{Decimal(tidy(number * scale)):f}") if isinstance(number, Number) else figure
