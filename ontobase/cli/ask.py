"""`ask`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.cli.terminal import say
from ontobase.errors import QuestionError
from ontobase.formats import ROW_FORMATS


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.argument("question")
@output_options(ROW_FORMATS)
@click.option("--ontology", help="The ontology that reads the question. Default: the one that understands most of it.")
@options.strict
def ask(data: tuple[str, ...], question: str, output: Output, **given: Any) -> None:
    """Answer a plain question from a knowledge base or RDF files.

    The SPARQL that was run goes to standard error. What was assumed or not understood is a warning.
    """
    try:
        answer = ontobase.ask(data, question, **given)
    except QuestionError as error:
        _name(error.not_understood)
        raise
    for line in answer.sparql.split("\n"):
        say(line)
    output.write(answer.write)
    status.warn(*answer.warnings)
    _name(answer.not_understood)


def _name(words: list[str]) -> None:
    if words:
        status.warn(f"not understood: {', '.join(words)}")
