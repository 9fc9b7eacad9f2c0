"""`text`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options


@click.command()
@click.argument("source")
@output_options()
@options.reading
def text(source: str, output: Output, **given: Any) -> None:
    """Print a source's text as it is read. Evidence offsets count in this."""
    output.write_text(ontobase.read_text(source, **given) + "\n")
