"""`evaluate`."""

from collections.abc import Sequence
from typing import Any

import click

import ontobase
from ontobase.cli.batches import run_options
from ontobase.cli.terminal import (
    consensus_option,
    default_format,
    destination,
    mapping_option,
    min_confidence_option,
    output_option,
    page_options,
    reading_options,
    refuse_to_overwrite,
    say,
    show,
    table_options,
)
from ontobase.errors import SourceError
from ontobase.evaluation import EVALUATION_FORMATS
from ontobase.output.formats import check_format, format_for


@click.command()
@click.argument("ontology")
@click.argument("gold")
@output_option
@click.option("--format", type=click.Choice(EVALUATION_FORMATS), help="Default: table on a terminal, jsonl in a pipe.")
@click.option("--fit", is_flag=True, help="Fit the weights of clues, and write an ontology that has them.")
@reading_options
@table_options
@page_options
@min_confidence_option
@mapping_option
@consensus_option
@run_options
def evaluate(ontology: str, gold: str, output: str | None, format: str | None, fit: bool, **options: Any) -> None:
    """Measure precision and recall against labelled records, and list the mistakes.

    GOLD is JSON Lines or CSV as `extract` writes them, with the values corrected.
    """
    refuse_to_overwrite(output, ontology, gold, options["mapping"] or "")
    if fit and (format or options.pop("min_confidence")):
        raise click.UsageError("--fit writes an ontology, so it takes no --format and no --min-confidence")
    failures = _fit(ontology, gold, output, options) if fit else _evaluate(ontology, gold, output, format, options)
    for failure in failures:
        say(f"{failure}; it is left out of the scores")
    if failures:
        raise SystemExit(1)


def _evaluate(
    ontology: str, gold: str, output: str | None, format: str | None, options: dict[str, Any]
) -> Sequence[SourceError]:
    format = format or (format_for(output) if output and output != "-" else default_format())
    check_format(format, EVALUATION_FORMATS)
    evaluation = ontobase.evaluate(ontology, gold, **options)
    with destination(output, format) as target:
        evaluation.write(target, format)
    return evaluation.failures


def _fit(ontology: str, gold: str, output: str | None, options: dict[str, Any]) -> Sequence[SourceError]:
    path = None if output == "-" else output
    if path and not path.lower().endswith((".yaml", ".yml")):
        raise click.UsageError(f"--fit writes an ontology; give -o FILE.yaml, not {path}")
    if options["jobs"] or options["scheduler"]:
        raise click.UsageError("--fit works in one process, so it takes no --jobs and no --scheduler")
    given = [name for name in ("mapping", "delimiter", "header", "pages", "language") if options[name] is not None]
    if given or not options["consensus"]:
        raise click.UsageError(f"--fit reads in the default way, so it takes no --{[*given, 'no-consensus'][0]}")
    fit = ontobase.fit_weights(ontology, gold, **{name: options[name] for name in ("locale", "records", "cls")})
    if path:
        fit.write(path)
    else:
        show(fit.to_yaml())
    say(str(fit))
    return fit.failures
