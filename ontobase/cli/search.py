"""`search`."""

import click

import ontobase
from ontobase.cli.output import Output, output_options
from ontobase.formats import ROW_FORMATS


@click.command()
@click.argument("db")
@click.argument("words", nargs=-1, required=True)
@output_options(ROW_FORMATS)
@click.option("--limit", type=int, metavar="N", help="Only the best N sources. Default: all.")
def search(db: str, words: tuple[str, ...], output: Output, limit: int | None) -> None:
    """Find the stored sources whose text has all the words.

    WORDS may hold a phrase, a word's beginning, and a word that must be absent. Quote those together:

    \b
    '"one owner" garag* -dent'
    """
    hits = ontobase.search(db, " ".join(words), limit=limit)
    output.write_rows(("_source", "snippet"), ((one.source, one.snippet) for one in hits))
