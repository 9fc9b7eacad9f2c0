"""A list of matches, and its two formats."""

from dataclasses import MISSING, fields

from ontobase.files import Target
from ontobase.formats import REPORT_FORMATS, writing
from ontobase.matching.model import Match
from ontobase.output.jsonl import write_json_lines
from ontobase.output.objects import write_objects

_FACETS = ("names", "values", "expected", "structure")
_LONGEST_SAMPLE = 24


class Matches(list[Match]):
    """In the order of the source."""

    def write(self, target: Target, format: str | None = None) -> None:
        """Write as `jsonl` or `table`, to a file, whole or not at all, or to a stream."""
        with writing(target, format, REPORT_FORMATS) as (stream, format):
            if format == "jsonl":
                write_json_lines(map(_object, self), stream)
            elif self:
                header = ("source", "target", "kind", "score", *_FACETS, "samples")
                write_objects(header, map(_row, self), stream, format)


def _object(match: Match) -> dict[str, object]:
    """Its first four fields, and of the others those that say something."""
    stated = {}
    for place, field in enumerate(fields(match)):
        value = getattr(match, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if place < 4 or value != default or (field.name == "joiner" and match.kind == "merge"):
            stated[field.name] = list(value) if isinstance(value, tuple) else value
    return stated


def _row(match: Match) -> list[str]:
    source = "\n".join(f"{match.sheet}: {column}" if match.sheet else column for column in match.source)
    kind = f"{match.kind}?" if match.is_alternative else match.kind
    shares = (f"{share:.2f}" if (share := match.shares.get(facet)) else "" for facet in _FACETS)
    samples = (text if len(text) <= _LONGEST_SAMPLE else f"{text[: _LONGEST_SAMPLE - 1]}…" for text in match.samples)
    return [source, "\n".join(match.target), kind, f"{match.score:.2f}", *shares, " | ".join(samples)]
