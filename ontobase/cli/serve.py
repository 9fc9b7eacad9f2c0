"""`serve`."""

from typing import Any

import click

import ontobase
from ontobase.cli.terminal import say
from ontobase.workbench import DEFAULT_PORT, DEFAULT_TIME_LIMIT


@click.command()
@click.argument("db", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"0 is any that is free. Default: {DEFAULT_PORT}.",
)
@click.option("--ontology", metavar="FILE", help="The YAML file to edit, which may be new, or a bundled name.")
@click.option("--sample", "samples", multiple=True, metavar="PATH", help="A document or a folder to try it on.")
@click.option("--mapping", metavar="FILE", help="The YAML file to save a mapping to, which may be new.")
@click.option(
    "--time-limit",
    default=DEFAULT_TIME_LIMIT,
    metavar="SECONDS",
    help=f"For one query. Default: {DEFAULT_TIME_LIMIT:g}.",
)
def serve(db: str | None, **options: Any) -> None:
    """Open the workbench: write an ontology, map tables, and review and query the knowledge base DB.

    It answers only on this machine, and has a SPARQL endpoint at /sparql.
    """
    with ontobase.serve(db, **options) as workbench:
        click.echo(workbench.url)
        say("the workbench is at that address; Ctrl-C ends it")
        workbench.wait()
