"""`ask`."""

import click

import ontobase
from ontobase.cli.terminal import default_format, destination, output_option, refuse_to_overwrite, say
from ontobase.errors import QuestionError
from ontobase.output.formats import check_format
from ontobase.store.sparql.formats import ROW_FORMATS, result_format_for


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.argument("question")
@output_option
@click.option("--format", type=click.Choice(ROW_FORMATS), help="Default: table on a terminal, jsonl in a pipe.")
@click.option("--ontology", help="The ontology that reads the question. Default: the one that understands most of it.")
@click.option("--strict", is_flag=True, help="Exit with 1 if a word was not understood or something was assumed.")
def ask(
    data: tuple[str, ...], question: str, output: str | None, format: str | None, ontology: str | None, strict: bool
) -> None:
    """Answer a plain question from a knowledge base or RDF files.

    The SPARQL that was run, and the words that were not understood, go to standard error.
    """
    format = format or (result_format_for(output) if output and output != "-" else default_format())
    check_format(format, ROW_FORMATS)
    refuse_to_overwrite(output, *data)
    try:
        answer = ontobase.ask(data, question, ontology=ontology)
    except QuestionError as error:
        _name(error.not_understood)
        raise
    for line in answer.sparql.split("\n"):
        say(line)
    with destination(output, format) as target:
        answer.write(target, format)
    for note in answer.notes:
        say(f"warning: {note}")
    _name(answer.not_understood)
    if strict and (answer.notes or answer.not_understood):
        raise SystemExit(1)


def _name(words: list[str]) -> None:
    if words:
        say(f"warning: not understood: {', '.join(words)}")
