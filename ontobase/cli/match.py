"""`match`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.cli.terminal import say
from ontobase.formats import REPORT_FORMATS


@click.command()
@click.argument("source")
@click.argument("target")
@output_options((*REPORT_FORMATS, "yaml"))
@click.option("--class", "cls", metavar="NAME", help="The target's class or sheet. Default: its first.")
@options.wordnet
@options.tables
def match(source: str, target: str, output: Output, **given: Any) -> None:
    """Find which columns or properties of SOURCE are which of TARGET.

    Each is a table, a data file or an ontology. The format yaml is a mapping, for `extract --mapping`.
    """
    if output.format == "yaml":
        _write_mapping(source, target, output, given)
        return
    matches = ontobase.match(source, target, **given)
    output.write(matches.write)
    if not matches:
        say(f"nothing in {source} fits {target}")


def _write_mapping(source: str, target: str, output: Output, given: dict[str, Any]) -> None:
    mapping = ontobase.learn(target, source, **given)
    if not mapping.tables:
        status.fail(f"no mapping was written: {source} is no data file, or nothing in it fits {target}")
        return
    with output.target() as file:
        mapping.write(file)
