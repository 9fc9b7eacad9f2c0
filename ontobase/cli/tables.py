"""`tables`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options, sum_up
from ontobase.cli.output import Output, output_options
from ontobase.formats import ROW_FORMATS


@click.command()
@options.sources
@output_options(ROW_FORMATS)
@options.reading
@batch_options
@options.strict
def tables(sources: tuple[str, ...], output: Output, **given: Any) -> None:
    """Write the tables of PDFs, scans, web pages, texts and data files. It needs no ontology."""
    found = ontobase.tables(*sources, **given)
    output.write(found.write)
    sum_up(found.report, bool(output.path), "table")
