"""From the range of an OWL datatype property to a data frame."""

import re
from decimal import Decimal, InvalidOperation
from typing import Any

import regex

from ontobase.ontology.lexicons import MAX_ENTRY_LENGTH
from ontobase.ontology.names import frames_named_by
from ontobase.ontology.owl_model import Allowed
from ontobase.ontology.patterns import REFERENCE
from ontobase.ontology.triples import local_name

_INTEGERS = "integer int long short byte nonnegativeinteger positiveinteger negativeinteger nonpositiveinteger"
_DATATYPES = {
    "integer": f"{_INTEGERS} unsignedint unsignedlong unsignedshort unsignedbyte",
    "number": "decimal float double real rational number",
    "date": "date gyearmonth gmonthday",
    "datetime": "datetime datetimestamp",
    "year": "gyear",
    "time": "time",
    "duration": "duration daytimeduration yearmonthduration",
    "boolean": "boolean",
    "url": "anyuri url",
}
_FRAMES = {datatype: frame for frame, datatypes in _DATATYPES.items() for datatype in datatypes.split()}
# Which frames a property's name may put in the place of its range's. Each gives values that the range can hold.
_REFINEMENTS = {
    "integer": ("year", "money"),
    "number": ("money", "quantity"),
    "url": ("email",),
    "text": ("phone", "email", "address", "identifier", "person", "organization"),
}
_LOWEST = {"nonNegativeInteger": "0", "positiveInteger": "1"}
_ONLY_IN_XSD = re.compile(r"\\[iIcC]|-\[[^\]]*\]\]")


def data_frame(name: str, allowed: Allowed) -> dict[str, Any]:
    """The keys of a property that say which values it reads."""
    if listed := [text for text in allowed.literals if is_entry(text)]:
        return {"lexicon": listed}
    frame, facets = _frame(name, allowed.types), dict(allowed.facets)
    if frame in ("text", *_REFINEMENTS["text"]) and (found := _pattern(facets.get("pattern", ""))):
        return found
    facets.setdefault("minInclusive", _LOWEST.get(local_name("".join(allowed.types[:1])), ""))
    return ({} if frame == "text" else {"frame": frame}) | _range(frame, facets)


def is_entry(text: str) -> bool:
    return 0 < len(text.strip()) <= MAX_ENTRY_LENGTH


def _frame(name: str, datatypes: tuple[str, ...]) -> str:
    names = [local_name(iri).lower() for iri in datatypes]
    typed = [_FRAMES[one] for one in names if one in _FRAMES]
    is_text = "string" in names or "text" in names
    # "Text or URL" is text; "text or a number" is worth reading as a number.
    frame = next((one for one in typed if not (is_text and one == "url")), "text")
    frame = "number" if frame == "integer" and "number" in typed else frame
    frame = "datetime" if frame == "date" and "datetime" in typed else frame
    named = frames_named_by(name)
    allowed = _REFINEMENTS.get(frame, ()) if typed or is_text else named
    return next((one for one in named if one in allowed), frame)


def _range(frame: str, facets: dict[str, str]) -> dict[str, str]:
    if frame not in ("integer", "number", "money", "quantity", "year"):
        return {}
    step = int(frame in ("integer", "year"))
    low, high = _end(facets, "min", step), _end(facets, "max", -step)
    if (low is None and high is None) or (low is not None and high is not None and low > high):
        return {}
    return {"range": "..".join("*" if end is None else f"{end:f}" for end in (low, high))}


def _end(facets: dict[str, str], side: str, step: int) -> Decimal | None:
    exclusive = facets.get(f"{side}Exclusive")
    try:
        end = Decimal(exclusive or facets.get(f"{side}Inclusive", ""))
    except InvalidOperation:
        return None
    return end + (step if exclusive else 0) if end.is_finite() and abs(end.adjusted()) < 30 else None


def _pattern(written: str) -> dict[str, str]:
    """XML Schema's patterns match a whole value, and ours search a line."""
    inner = written.removeprefix("^").removesuffix("$")
    if _ONLY_IN_XSD.search(inner) or any(match[1] for match in REFERENCE.finditer(inner)):
        return {}
    try:
        if regex.fullmatch(inner, ""):
            return {}
    except (regex.error, RecursionError, OverflowError):
        return {}
    # One of letters alone would match every other word.
    is_telling = re.search(r"\\d|0-9", inner) and not re.fullmatch(r"(?:\\d|\[[^\]]*\])(?:[+*]|\{[\d,]*\})?", inner)
    return {"pattern": rf"(?<!\w)(?:{inner})(?!\w)"} | ({} if is_telling else {"weak": "true"})
