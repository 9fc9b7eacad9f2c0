"""`match`."""

from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Any

import click

import ontobase
from ontobase.cli.terminal import default_format, destination, output_option, refuse_to_overwrite, say, table_options
from ontobase.output.jsonl import write_json_lines

if TYPE_CHECKING:
    from ontobase.matching.model import Match

_FACETS = ("names", "values", "expected", "structure")
_LONGEST_SAMPLE = 24


@click.command()
@click.argument("source")
@click.argument("target")
@click.option("--class", "cls", metavar="NAME", help="The target's class or sheet. Default: its first.")
@click.option("--wordnet", metavar="FOLDER", help="Also use the WordNet in this folder, such as /usr/share/wordnet.")
@click.option("--format", type=click.Choice(["table", "jsonl"]), help="Default: table on a terminal, jsonl in a pipe.")
@table_options
@output_option
def match(source: str, target: str, format: str | None, output: str | None, **options: Any) -> None:
    """Find which columns or properties of SOURCE are which of TARGET. Each is a table, a data file or an ontology."""
    refuse_to_overwrite(output, source, target)
    if output and output.lower().endswith((".yaml", ".yml")) and not format:
        mapping = ontobase.learn(target, source, **options)
        if not mapping.tables:
            say(f"no mapping was written: {source} is no data file, or nothing in it fits {target}")
            raise SystemExit(1)
        mapping.write(output)
        return
    matches = ontobase.match(source, target, **options)
    with destination(output) as stream:
        if (format or ("jsonl" if output else default_format())) == "jsonl":
            write_json_lines(map(_object, matches), stream)
        elif matches:
            from ontobase.output.grid import write_rows

            write_rows(("source", "target", "kind", "score", *_FACETS, "samples"), map(_row, matches), stream, "table")
    if not matches:
        say(f"nothing in {source} fits {target}")


def _object(match: "Match") -> dict[str, object]:
    """Its first four fields, and of the others those that say something."""
    stated = {}
    for place, field in enumerate(fields(match)):
        value = getattr(match, field.name)
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if place < 4 or value != default or (field.name == "joiner" and match.kind == "merge"):
            stated[field.name] = list(value) if isinstance(value, tuple) else value
    return stated


def _row(match: "Match") -> list[str]:
    source = "\n".join(f"{match.sheet}: {column}" if match.sheet else column for column in match.source)
    kind = f"{match.kind}?" if match.is_alternative else match.kind
    shares = (f"{share:.2f}" if (share := match.shares.get(facet)) else "" for facet in _FACETS)
    samples = (text if len(text) <= _LONGEST_SAMPLE else f"{text[: _LONGEST_SAMPLE - 1]}…" for text in match.samples)
    return [source, "\n".join(match.target), kind, f"{match.score:.2f}", *shares, " | ".join(samples)]
