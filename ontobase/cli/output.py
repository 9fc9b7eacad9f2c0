"""`--output` and `--format`, which mean the same in every command."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, BinaryIO

import click

from ontobase.cli.guards import guard_files, own_files
from ontobase.cli.options import Command, Decorator
from ontobase.cli.terminal import standard_output
from ontobase.errors import UsageError
from ontobase.files import Target, opened
from ontobase.formats import format_for


@dataclass(frozen=True)
class Output:
    """Where the results go, and in which format."""

    name: str | None
    stated: str | None
    formats: Sequence[str]
    default: str

    @property
    def path(self) -> str | None:
        """None is standard output."""
        return None if self.name == "-" else self.name

    @property
    def is_asked_for(self) -> bool:
        return bool(self.name or self.stated)

    @property
    def format(self) -> str:
        return self.stated or (format_for(self.path, self.formats) if self.path else self.default)

    def check(self) -> None:
        """Before the work, which may be long."""
        if self.format == "xlsx" and not self.path and sys.stdout.isatty():
            raise UsageError("xlsx is not for a terminal; give -o FILE.xlsx")

    @contextmanager
    def target(self) -> Iterator[Target]:
        if self.path:
            yield self.path
        else:
            with standard_output() as stream:
                yield stream

    @contextmanager
    def stream(self) -> Iterator[BinaryIO]:
        with self.target() as target, opened(target) as stream:
            yield stream

    def write(self, write: Callable[[Target, str], None]) -> None:
        """`write` is a result's method of that name."""
        with self.target() as target:
            write(target, self.format)

    def write_text(self, text: str) -> None:
        with self.stream() as stream:
            stream.write(text.encode("utf-8", "replace"))

    def write_rows(self, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        from ontobase.output.objects import write_objects

        with self.stream() as stream:
            write_objects(header, rows, stream, self.format)


def output_options(formats: Sequence[str] = (), *, piped: str = "jsonl", unless: str = "") -> Decorator:
    """Gives a command an `Output` as `output`. The first of the `formats` is that for a terminal.

    With the option named `unless`, the command writes something else, and checks its output itself.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_output(**given: Any) -> None:
            guard_files(given)
            if "exclude" in given:
                given["exclude"] += tuple(own_files(given))
            default = formats[0] if formats and sys.stdout.isatty() else piped
            output = Output(given.pop("output"), given.pop("format", None), formats, default)
            if formats and not given.get(unless):
                output.check()
            command(output=output, **given)

        if not formats:
            return click.option("-o", "--output", metavar="FILE", help="Write to a file.")(with_output)
        usual = piped if formats[0] == piped else f"{formats[0]} on a terminal, {piped} in a pipe"
        file = click.option("-o", "--output", metavar="FILE", help="Write to a file, in the format of its extension.")
        return file(click.option("--format", type=click.Choice(formats), help=f"Default: {usual}.")(with_output))

    return decorate
