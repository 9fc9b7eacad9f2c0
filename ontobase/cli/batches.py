"""What the commands that take many sources share: their options, the progress bar and the closing summary."""

from __future__ import annotations

import os
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from ontobase.cli import options
from ontobase.cli.options import Command
from ontobase.cli.progress import bar
from ontobase.cli.status import status
from ontobase.cli.terminal import say
from ontobase.counts import plural

if TYPE_CHECKING:
    from ontobase.pipeline.report import Report

_FEW_FAILURES = 5
_TIME_LIMIT = 3600
_SMALL = 1_000_000


def batch_options(command: Command) -> Command:
    """Gives a command the keys of `BatchOptions` as arguments, to pass on. They draw the bar, and name failures."""
    return options.folders(run_options(command))


def run_options(command: Command) -> Command:
    """As `batch_options`, for a command that walks no folders."""

    @click.option("-j", "--jobs", type=int, metavar="N", help="How many worker processes. Default: one for each core.")
    @click.option("--scheduler", metavar="ADDRESS", help="Do the work on the Dask cluster of this scheduler.")
    @click.option("--time-limit", type=float, metavar="SECONDS", help=f"For each source. Default: {_TIME_LIMIT}.")
    @click.option("--memory-limit", type=float, metavar="MB", help="For each source. Default: 4000.")
    @wraps(command)
    def with_progress(**given: Any) -> None:
        if given["jobs"] != 0 and given["time_limit"] is None and not _is_small_text(given.get("sources", ())):
            given["time_limit"] = _TIME_LIMIT  # Stated, it holds for a lone source too.
        try:
            with _tidy_when_ended():
                command(**given, progress=bar.start(), on_failure=status.fail)
        finally:
            bar.stop()

    return with_progress


@contextmanager
def _tidy_when_ended() -> Iterator[None]:
    """`timeout`, systemd and Docker end a run by SIGTERM, which would leave the draft of its output behind."""

    def end(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # `timeout` sends it twice.
        raise SystemExit(128 + signal.SIGTERM)

    earlier = signal.signal(signal.SIGTERM, end)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _is_small_text(sources: Sequence[str]) -> bool:
    """One such file is read sooner than a worker is started, and meets no parser of a binary format."""
    if len(sources) != 1 or not os.path.isfile(sources[0]):
        return False
    with suppress(OSError), open(sources[0], "rb") as file:
        content = file.read(_SMALL)
        return len(content) < _SMALL and b"\0" not in content and b"%PDF-" not in content[:4096]
    return False


def sum_up(report: Report, is_saved: bool, noun: str = "record", made: str | None = None) -> None:
    """`made` words the result of a command that makes no records."""
    where = "; JSON Lines has them under _warnings" if noun == "record" and not made else ""
    status.warn_of_many(report.warnings, report.warning_count, where)
    status.has_doubts |= report.is_doubtful
    notes = {
        f"held no {noun}": report.without_records,
        _failed(report): len(report.failures),
        "skipped": report.skipped,
        "unchanged": report.unchanged,
        "moved": report.moved,
    }
    if is_saved or any(notes.values()):
        counts = "".join(f"; {count:,} {what}" for what, count in notes.items() if count)
        say(f"{made or plural(report.records, noun)} from {plural(report.read, 'source')}{counts}")


def _failed(report: Report) -> str:
    """Many failures have scrolled by, so their causes are counted."""
    causes = Counter(failure.cause for failure in report.failures).most_common()
    counts = ", ".join(f"{cause}: {count:,}" for cause, count in causes)
    return f"failed ({counts})" if len(report.failures) > _FEW_FAILURES else "failed"
