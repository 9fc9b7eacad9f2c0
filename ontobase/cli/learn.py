"""`learn`."""

from typing import Any

import click

import ontobase
from ontobase.cli.batches import batch_options, summary
from ontobase.cli.terminal import destination, page_options, reading_options, refuse_to_overwrite, say, table_options
from ontobase.errors import SourceError
from ontobase.output.counts import plural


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
    report = ontobase.Report()
    try:
        mapping = ontobase.learn(ontology, *sources, on_failure=lambda one: say(str(one)), report=report, **options)
    except SourceError:
        raise SystemExit(1) from None
    if not (mapping.templates or mapping.tables):
        say("nothing was learnt: that takes a table, or two or more pages of one site, with records of this ontology")
        raise SystemExit(1)
    with destination(output) as stream:
        mapping.write(stream)
    made = f"{plural(len(mapping.templates), 'template')} and {plural(len(mapping.tables), 'table')}"
    for line in summary(report, output, made=made):
        say(line)
    if report.failures:
        raise SystemExit(1)
