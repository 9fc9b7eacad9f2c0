"""`tables`."""

from typing import Any

import click

import ontobase
from ontobase.cli.batches import batch_options, summary
from ontobase.cli.extract import output_as_globs, write_results
from ontobase.cli.terminal import (
    default_format,
    output_option,
    page_options,
    refuse_to_overwrite,
    say,
    table_options,
)
from ontobase.output.formats import TABLE_EXTENSIONS, TABLE_FORMATS, format_by_extension


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@output_option
@click.option("--format", type=click.Choice(TABLE_FORMATS), help="Default: table on a terminal, jsonl in a pipe.")
@page_options
@table_options
@batch_options
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning.")
def tables(sources: tuple[str, ...], output: str | None, format: str | None, strict: bool, **options: Any) -> None:
    """Write the tables of PDFs, scans, web pages, texts and data files. It needs no ontology."""
    format = format or (format_by_extension(output, TABLE_EXTENSIONS) if output and output != "-" else default_format())
    refuse_to_overwrite(output, *sources)
    options["exclude"] += tuple(output_as_globs(output, sources))
    stream = ontobase.tables(*sources, **options)
    write_results(stream, output, format)
    for line in summary(stream.report, output, "table"):
        say(line)
    if stream.report.failures or (strict and stream.report.warning_count):
        raise SystemExit(1)
