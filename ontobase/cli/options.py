"""The options that several commands share. Each reaches the command under the name of its Python keyword."""

from collections.abc import Callable

import click

from ontobase.cli.status import status

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def together(*options: Decorator) -> Decorator:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


sources = click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
strict = click.option(
    "--strict",
    is_flag=True,
    expose_value=False,
    callback=lambda context, option, is_given: setattr(status, "is_strict", is_given),
    help="Exit with 1 if there is any warning.",
)
evidence = click.option("--evidence", is_flag=True, help="Add where each value was read, and by which rule.")
mapping = click.option("--mapping", metavar="FILE", help="Use a mapping that `learn` or `match` saved.")
consensus = click.option(
    "--consensus/--no-consensus", default=True, help="Whether pages of one site inform each other. Default: yes."
)
min_confidence = click.option(
    "--min-confidence", type=float, default=0.0, metavar="X", help="Leave out values that are less sure, from 0 to 1."
)
profile = click.option(
    "--profile", metavar="NAME", help="A catalogue's fields and spellings: a YAML file, dublin-core or lom."
)
wordnet = click.option(
    "--wordnet", metavar="FOLDER", help="Also use the WordNet in this folder, such as /usr/share/wordnet."
)
locale = click.option(
    "--locale", metavar="TAG", help="How to read 03/04/2021 and 1,234 where a document does not show it, such as en-GB."
)
records = together(
    locale,
    click.option("--records", type=click.Choice(["auto", "one", "many"]), help="How many records a document holds."),
    click.option("--class", "cls", metavar="NAME", help="The class to extract. Default: the ontology's first."),
)
tables = together(
    click.option(
        "--delimiter",
        metavar="MARK",
        callback=lambda context, option, mark: "\t" if mark in ("tab", r"\t") else mark,
        help="What stands between the cells of delimited text, such as ';' or tab.",
    ),
    click.option("--header", type=int, metavar="ROW", help="The number of a table's header row; 0 for none."),
)
password = click.option(
    "--password", envvar="ONTOBASE_PASSWORD", help="Opens locked PDFs and zips. Default: $ONTOBASE_PASSWORD."
)
language = click.option("--language", metavar="CODES", help="The languages of scans, for OCR, such as deu+eng.")
pages = together(
    password,
    click.option("--pages", metavar="LIST", help="The pages to read, such as 1-3,7 or 10-. Default: all."),
    language,
)
reading = together(tables, pages)
folders = together(
    click.option(
        "--include", multiple=True, metavar="GLOB", help="Take only such files from folders and archives. Repeatable."
    ),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Leave out such files and subfolders. Repeatable."),
)
