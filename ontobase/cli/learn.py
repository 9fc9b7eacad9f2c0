"""`learn`."""

from typing import Any

import click

import ontobase
from ontobase.cli.batches import batch_options
from ontobase.cli.terminal import destination, page_options, reading_options, refuse_to_overwrite, say, table_options
from ontobase.errors import SourceError


@click.command()
@click.argument("ontology")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("-o", "--output", metavar="FILE", help="Write the mapping to a file.")
@reading_options
@table_options
@page_options
@batch_options
def learn(ontology: str, sources: tuple[str, ...], output: str | None, **options: Any) -> None:
    """Learn where data files, or the pages of some sites, keep each property, for `extract --mapping`.

    `extract` does this by itself whenever it is given several pages of one site.
    """
    refuse_to_overwrite(output, ontology, *sources)
    failures: list[SourceError] = []
    try:
        mapping = ontobase.learn(ontology, *sources, on_failure=failures.append, **options)
    except SourceError:
        raise SystemExit(1) from None
    finally:
        for failure in failures:
            say(str(failure))
    if not (mapping.templates or mapping.tables):
        say("nothing was learnt: that takes a table, or two or more pages of one site, with records of this ontology")
        raise SystemExit(1)
    with destination(output) as stream:
        mapping.write(stream)
    if failures:
        raise SystemExit(1)
