"""`learn`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options, sum_up
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.counts import plural


@click.command()
@click.argument("ontology")
@options.sources
@output_options()
@options.records
@options.reading
@options.wordnet
@batch_options
def learn(ontology: str, sources: tuple[str, ...], output: Output, **given: Any) -> None:
    """Learn where data files, or the pages of some sites, keep each property, for `extract --mapping`.

    `extract` does this by itself whenever it is given several pages of one site.
    """
    mapping = ontobase.learn(ontology, *sources, report=(report := ontobase.Report()), **given)
    if not (mapping.templates or mapping.tables):
        status.fail(
            "nothing was learnt: that takes a table, or several pages of one site, with this ontology's records"
        )
        return
    with output.target() as target:
        mapping.write(target)
    made = f"{plural(len(mapping.templates), 'template')} and {plural(len(mapping.tables), 'table')}"
    sum_up(report, bool(output.path), made=made)
