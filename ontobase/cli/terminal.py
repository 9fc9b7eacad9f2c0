"""What the commands share: messages on standard error, and results on standard output or in a file."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, cast

import click

from ontobase.cli.progress import bar
from ontobase.files import output_errors, whole_file

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

output_option = click.option("-o", "--output", metavar="FILE", help="Write to a file, in the format of its extension.")
mapping_option = click.option("--mapping", metavar="FILE", help="Use a mapping that `learn` or `match` saved.")
consensus_option = click.option(
    "--consensus/--no-consensus", default=True, help="Whether pages of one site inform each other. Default: yes."
)
min_confidence_option = click.option(
    "--min-confidence", type=float, default=0.0, metavar="X", help="Leave out values that are less sure, from 0 to 1."
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that change which records a document gives."""
    locale = click.option(
        "--locale", help="How to read 03/04/2021 and 1,234 where a document does not show it, such as en-GB."
    )
    records = click.option(
        "--records", type=click.Choice(["auto", "one", "many"]), help="How many records a document holds."
    )
    cls = click.option("--class", "cls", metavar="NAME", help="The class to extract. Default: the ontology's first.")
    return locale(records(cls(command)))


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that overrule what a table's file shows."""
    delimiter = click.option(
        "--delimiter",
        metavar="MARK",
        callback=lambda context, option, mark: "\t" if mark in ("tab", r"\t") else mark,
        help="What stands between the cells of delimited text, such as ';' or tab.",
    )
    header = click.option("--header", type=int, metavar="ROW", help="The number of a table's header row; 0 for none.")
    return delimiter(header(command))


def page_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options for PDFs and scans."""
    password = click.option(
        "--password", envvar="ONTOBASE_PASSWORD", help="Opens locked PDFs. Default: $ONTOBASE_PASSWORD."
    )
    pages = click.option("--pages", metavar="LIST", help="The pages to read, such as 1-3,7 or 10-. Default: all.")
    language = click.option("--language", metavar="CODES", help="The languages of scans, for OCR, such as deu+eng.")
    return password(pages(language(command)))


def folder_options(command: Callable[..., None]) -> Callable[..., None]:
    include = click.option(
        "--include", multiple=True, metavar="GLOB", help="Take only such files from folders and archives. Repeatable."
    )
    exclude = click.option(
        "--exclude", multiple=True, metavar="GLOB", help="Leave out such files and subfolders. Repeatable."
    )
    return include(exclude(command))


def refuse_to_overwrite(output: str | None, *inputs: str) -> None:
    if (
        output
        and os.path.isfile(output)
        and any(os.path.exists(one) and os.path.samefile(output, one) for one in inputs)
    ):
        raise click.UsageError(f"{output} is also an input; write to another file")


def printable(text: str) -> str:
    """One line that cannot steer the terminal, whatever a file's name or text holds."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    bar.clear()
    click.echo(printable(message), err=True)


def default_format() -> str:
    return "table" if sys.stdout.isatty() else "jsonl"


class _Screen:
    """Standard output on a terminal. Once results appear there, they show the progress."""

    def write(self, data: bytes) -> int:
        if data:
            bar.stop()
        return sys.stdout.buffer.write(data)

    def writelines(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stdout.buffer, name)


@contextmanager
def destination(path: str | None, format: str = "") -> Iterator[BinaryIO]:
    if path not in (None, "-"):
        with whole_file(str(path)) as file:
            yield file
        return
    if format == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("xlsx is not for a terminal; give -o FILE.xlsx")
    with output_errors("standard output"):
        yield cast(BinaryIO, _Screen()) if sys.stdout.isatty() else sys.stdout.buffer
        sys.stdout.buffer.flush()


def show(text: str, path: str | None = None) -> None:
    """Write UTF-8 with bare newlines, whatever the system's own habits."""
    with destination(path) as stream:
        stream.write(text.encode("utf-8", "replace"))
