"""`evaluate`."""

from typing import Any

import click
from click.core import ParameterSource

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import run_options
from ontobase.cli.output import Output, output_options
from ontobase.cli.terminal import say
from ontobase.counts import plural
from ontobase.errors import UsageError
from ontobase.formats import EXTENSIONS, REPORT_FORMATS

_NOT_FOR_FITTING = "format min_confidence include exclude jobs scheduler time_limit memory_limit progress".split()


@click.command()
@click.argument("ontology")
@click.argument("gold")
@output_options(REPORT_FORMATS, unless="fit")
@click.option("--fit", is_flag=True, help="Fit the weights of clues, and write an ontology that has them.")
@options.records
@options.reading
@options.min_confidence
@options.mapping
@options.consensus
@run_options
def evaluate(ontology: str, gold: str, output: Output, fit: bool, **given: Any) -> None:
    """Measure precision and recall against labelled records, and list the mistakes.

    GOLD is JSON Lines or CSV as `extract` writes them, with the values corrected.
    """
    if fit:
        _fit(ontology, gold, output, for_fitting(given))
        return
    evaluation = ontobase.evaluate(ontology, gold, **given)
    output.write(evaluation.write)
    if evaluation.failures:
        say(f"{plural(len(evaluation.failures), 'source')} left out of the scores")


def _fit(ontology: str, gold: str, output: Output, given: dict[str, Any]) -> None:
    if output.path and not output.path.lower().endswith(EXTENSIONS["yaml"]):
        raise UsageError(f"--fit writes an ontology; give -o FILE.yaml, not {output.path}")
    fit = ontobase.fit_weights(ontology, gold, **given)
    with output.target() as target:
        fit.write(target)
    say(str(fit))


def for_fitting(given: dict[str, Any]) -> dict[str, Any]:
    """The options that a fit takes. Any other is refused if it was typed."""
    context = click.get_current_context()
    for name in _NOT_FOR_FITTING:
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise UsageError(f"--fit takes no --{name.replace('_', '-')}; it writes YAML, in one process")
    return {name: value for name, value in given.items() if name not in _NOT_FOR_FITTING}
