"""`classify`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

import ontobase
from ontobase.cli.batches import batch_options, summary
from ontobase.cli.extract import output_as_globs
from ontobase.cli.terminal import default_format, destination, output_option, page_options, refuse_to_overwrite, say
from ontobase.errors import SourceError
from ontobase.files import output_errors
from ontobase.output.formats import CLASSIFICATION_EXTENSIONS, CLASSIFICATION_FORMATS, format_by_extension
from ontobase.output.jsonl import write_json_lines


@click.command()
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@click.option(
    "--ontology", "ontologies", multiple=True, help="One to choose from, or a folder. Repeatable. Default: the bundled."
)
@output_option
@click.option(
    "--format", type=click.Choice(CLASSIFICATION_FORMATS), help="Default: table on a terminal, jsonl in a pipe."
)
@click.option("--fit", "gold", metavar="GOLD", help="Fit the ontologies to labelled sources; -o names their folder.")
@page_options
@batch_options
def classify(
    sources: tuple[str, ...],
    ontologies: tuple[str, ...],
    output: str | None,
    format: str | None,
    gold: str | None,
    **options: Any,
) -> None:
    """Say which ontology applies to each document, if any does."""
    if gold is None and sources:
        failures = _classify(sources, ontologies, output, format, options)
    elif gold is None:
        raise click.UsageError("give a SOURCE")
    elif sources or format or not output or output == "-":
        raise click.UsageError("--fit takes its sources from GOLD and writes YAML: give -o FOLDER, and no SOURCE")
    else:
        failures = _fit(gold, ontologies, Path(output))
    if failures:
        raise SystemExit(1)


def _classify(
    sources: Sequence[str], ontologies: Sequence[str], output: str | None, format: str | None, options: dict[str, Any]
) -> Sequence[SourceError]:
    is_file = output and output != "-"
    format = format or (format_by_extension(str(output), CLASSIFICATION_EXTENSIONS) if is_file else default_format())
    refuse_to_overwrite(output, *ontologies, *sources)
    options["exclude"] += tuple(output_as_globs(output, tuple(sources)))
    found = ontobase.classify(*sources, ontologies=ontologies, on_failure=lambda failure: say(str(failure)), **options)

    def rows() -> Iterable[tuple[str, str | None, float]]:
        yield from ((one.source, one.ontology, one.score) for one in found)
        if found.report.failures and not found.report.read:
            raise SystemExit(1)  # An existing file is left alone.

    with destination(output) as stream:
        _write(rows(), stream, format)
    for line in summary(found.report, output, "classification"):
        say(line)
    return found.report.failures


def _write(rows: Iterable[tuple[str, str | None, float]], stream: BinaryIO, format: str) -> None:
    header = ("_source", "ontology", "score")
    if format == "jsonl":
        write_json_lines((dict(zip(header, row, strict=True)) for row in rows), stream)
    else:
        from ontobase.output.grid import write_rows

        write_rows(header, ([source, name, f"{score:.2f}"] for source, name, score in rows), stream, format)


def _fit(gold: str, ontologies: Sequence[str], folder: Path) -> Sequence[SourceError]:
    from ontobase.fitting.results import refuse_to_replace

    fits = {folder / f"{fit.original.name}.yaml": fit for fit in ontobase.fit_classifier(gold, ontologies)}
    for path in fits:
        for fit in fits.values():
            refuse_to_replace(path, fit.original)
    with output_errors(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
    for path, fit in fits.items():
        fit.write(path)
    for failure in fit.failures:
        say(f"{failure}; it is left out of the fit")
    say(str(fit))
    return fit.failures
