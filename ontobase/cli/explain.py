"""`explain`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.formats import EXPLANATION_FORMATS


@click.command()
@click.argument("ontology")
@click.argument("source")
@output_options(EXPLANATION_FORMATS, piped="text")
@options.records
@options.reading
@options.mapping
def explain(ontology: str, source: str, output: Output, **given: Any) -> None:
    """Show why each value of one document was taken, and why the others were not."""
    output.write(ontobase.explain(ontology, source, **given).write)
