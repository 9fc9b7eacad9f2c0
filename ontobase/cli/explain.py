"""`explain`."""

from typing import Any

import click

import ontobase
from ontobase.cli.terminal import (
    destination,
    mapping_option,
    output_option,
    page_options,
    reading_options,
    refuse_to_overwrite,
    table_options,
)
from ontobase.output.formats import EXPLANATION_EXTENSIONS, EXPLANATION_FORMATS, format_by_extension


@click.command()
@click.argument("ontology")
@click.argument("source")
@output_option
@click.option("--format", type=click.Choice(EXPLANATION_FORMATS), help="Default: text.")
@reading_options
@table_options
@page_options
@mapping_option
def explain(ontology: str, source: str, output: str | None, format: str | None, **options: Any) -> None:
    """Show why each value of one document was taken, and why the others were not."""
    format = format or (format_by_extension(output, EXPLANATION_EXTENSIONS) if output and output != "-" else "text")
    refuse_to_overwrite(output, ontology, source)
    explanation = ontobase.explain(ontology, source, **options)
    with destination(output) as target:
        explanation.write(target, format)
