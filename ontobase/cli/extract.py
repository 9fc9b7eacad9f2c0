"""`extract`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options
from ontobase.cli.delivery import deliver, record_options
from ontobase.cli.output import Output


@click.command()
@click.argument("ontology")
@options.sources
@record_options
@batch_options
@click.option("--manifest", metavar="FILE", help="A table of what is known of each file, such as its uploader.")
def extract(ontology: str, sources: tuple[str, ...], output: Output, quality_output: str | None, **given: Any) -> None:
    """Extract records from files, folders, URLs or standard input (-).

    ONTOLOGY is a YAML or OWL file, a name from `ontobase ontology list`, or a table whose columns are wanted.
    """
    deliver(lambda own: ontobase.stream_records(ontology, *sources, **own), output, quality_output, given)
