"""`query`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.formats import RESULT_FORMATS


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.argument("sparql")
@output_options(RESULT_FORMATS)
@click.option("--ontology", help="Gives :names their meaning in RDF that ontobase did not write.")
@options.strict
def query(data: tuple[str, ...], sparql: str, output: Output, **given: Any) -> None:
    """Run a SPARQL 1.1 query over a knowledge base or RDF files.

    SPARQL is the query's text, or a .rq file. In it, :price means the ontology's price.
    """
    result = ontobase.query(data, sparql, **given)
    status.warn(*result.warnings)
    output.write(result.write)
