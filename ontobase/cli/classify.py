"""`classify`."""

from pathlib import Path
from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options, sum_up
from ontobase.cli.evaluate import for_fitting
from ontobase.cli.guards import protect
from ontobase.cli.output import Output, output_options
from ontobase.cli.terminal import say
from ontobase.errors import UsageError
from ontobase.files import output_errors
from ontobase.formats import ROW_FORMATS


@click.command()
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@click.option(
    "--ontology", "ontologies", multiple=True, help="One to choose from, or a folder. Repeatable. Default: the bundled."
)
@output_options(ROW_FORMATS, unless="gold")
@click.option("--fit", "gold", metavar="GOLD", help="Fit the ontologies to labelled sources; -o names their folder.")
@options.locale
@options.reading
@batch_options
def classify(sources: tuple[str, ...], output: Output, gold: str | None, **given: Any) -> None:
    """Say which ontology applies to each document, if any does."""
    if gold is None:
        found = ontobase.classify(*sources, **given)
        output.write(found.write)
        sum_up(found.report, bool(output.path), "classification")
    elif sources or not output.path:
        raise UsageError("--fit takes its sources from GOLD and writes YAML: give -o FOLDER, and no SOURCE")
    else:
        _write_fits(ontobase.fit_classifier(gold, **for_fitting(given)), Path(output.path))


def _write_fits(fits: "list[ontobase.Fit]", folder: Path) -> None:
    paths = [folder / f"{fit.original.name}.yaml" for fit in fits]
    for path in paths:
        protect([path], (file for fit in fits for file in fit.original.files))
    with output_errors(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    for path, fit in zip(paths, fits, strict=True):
        fit.write(path)
    say(str(fits[0]))
