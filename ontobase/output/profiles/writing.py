"""Records through a profile, to XML, JSON Lines or rows."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from ontobase.errors import UsageError
from ontobase.output.grid import list_cell, write_rows
from ontobase.output.jsonl import write_json_lines
from ontobase.output.profiles.filling import Filler, Warn
from ontobase.output.profiles.model import Profile
from ontobase.records.model import Record

_FLAT_FORMATS = ("table", "jsonl", "csv", "xlsx")


def check_format(profile: Profile, format: str) -> None:
    is_flat = not any(field.fields for field in profile.fields)
    known = (*(("xml",) if profile.xml else ()), *(_FLAT_FORMATS if is_flat else ()))
    if format not in known:
        raise UsageError(f"the profile {profile.name} cannot be written as {format}; use {', '.join(known)}")


def write_profiled(records: Iterable[Record], stream: BinaryIO, format: str, profile: Profile, warn: Warn) -> None:
    check_format(profile, format)
    fillers = (Filler(record, warn) for record in records)
    if format == "xml" and profile.xml:
        from ontobase.output.profiles.xml import write_xml

        write_xml(fillers, stream, profile, profile.xml)
    elif format == "jsonl":
        write_json_lines((_object(filler, profile) for filler in fillers), stream)
    else:
        rows = ([list_cell(value) for value in _row(filler, profile)] for filler in fillers)
        write_rows(_header(profile), rows, stream, format)


def profiled_columns(records: Iterable[Record], profile: Profile, warn: Warn) -> tuple[list[str], list[dict[str, Any]]]:
    """The header and the rows of CSV, in which lists are still lists."""
    check_format(profile, "table")
    header = _header(profile)
    return header, [dict(zip(header, _row(Filler(one, warn), profile), strict=True)) for one in records]


def _object(filler: Filler, profile: Profile) -> dict[str, Any]:
    filled = ((field, filler.values(field)) for field in profile.fields)
    own = {field.name: values if field.is_list else values[0] for field, values in filled if values}
    return own | {"_review": True} if filler.record.review else own


def _header(profile: Profile) -> list[str]:
    return [name for field in profile.fields for name in field.headers] + ["_review"] * profile.has_review


def _row(filler: Filler, profile: Profile) -> Iterator[Any]:
    for field in profile.fields:
        values = filler.values(field)
        if field.columns:
            # The last column takes all that are left, so that none is lost.
            last = field.columns - 1
            yield from [*values, *[None] * last][:last]
            yield values[last:] if len(values) > field.columns else next(iter(values[last:]), None)
        else:
            yield values if field.is_list else next(iter(values), None)
    if profile.has_review:
        yield filler.record.review
