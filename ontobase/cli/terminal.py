"""Standard output and standard error."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, cast

import click

from ontobase.cli.progress import bar
from ontobase.files import output_errors

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that cannot steer the terminal, whatever a file's name or text holds."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    bar.clear()
    click.echo(printable(message), err=True)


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
def standard_output() -> Iterator[BinaryIO]:
    with output_errors("standard output"):
        yield cast(BinaryIO, _Screen()) if sys.stdout.isatty() else sys.stdout.buffer
        sys.stdout.buffer.flush()


def show(text: str) -> None:
    """Write UTF-8 with bare newlines, whatever the system's own habits."""
    with standard_output() as stream:
        stream.write(text.encode("utf-8", "replace"))
