"""`query`."""

import click

import ontobase
from ontobase.cli.terminal import default_format, destination, output_option, refuse_to_overwrite, say
from ontobase.store.sparql.formats import RESULT_FORMATS, result_format_for


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.argument("sparql")
@output_option
@click.option("--format", type=click.Choice(RESULT_FORMATS), help="Default: table on a terminal, jsonl in a pipe.")
@click.option("--ontology", help="Gives :names their meaning in RDF that ontobase did not write.")
def query(data: tuple[str, ...], sparql: str, output: str | None, format: str | None, ontology: str | None) -> None:
    """Run a SPARQL 1.1 query over a knowledge base or RDF files.

    SPARQL is the query's text, or a .rq file. In it, :price means the ontology's price.
    """
    format = format or (result_format_for(output) if output and output != "-" else default_format())
    refuse_to_overwrite(output, *data)
    result = ontobase.query(data, sparql, ontology=ontology)
    for warning in result.warnings:
        say(f"warning: {warning}")
    with destination(output, format) as target:
        result.write(target, format)
