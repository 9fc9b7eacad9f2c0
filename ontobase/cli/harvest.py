"""`harvest`."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import click

from ontobase.cli.batches import run_options
from ontobase.cli.delivery import deliver, record_options
from ontobase.cli.output import Output
from ontobase.cli.progress import bar
from ontobase.cli.status import status
from ontobase.cli.terminal import printable, say, show
from ontobase.counts import plural

if TYPE_CHECKING:
    from ontobase.api.harvesting import HarvestOptions, HarvestStream
    from ontobase.crawl.report import HarvestReport

_MOST_DOUBTS = 5


def _values(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, sign, value in (pair.partition("=") for pair in pairs):
        if not (name and sign):
            raise click.BadParameter(f"write FIELD=VALUE, not {name or value!r}")
        values.setdefault(name, []).append(value)
    return values


@click.command()
@click.argument("ontology")
@click.argument("url")
@click.option("--details", is_flag=True, help="Follow each record's link to its own page, and merge the two.")
@click.option("--form", metavar="WHICH", help="The form to submit: its number, id, name or action, or none.")
@click.option(
    "--fill", multiple=True, metavar="FIELD=VALUE", callback=_values, help="What to type or choose. Repeatable."
)
@click.option("--siblings/--no-siblings", default=None, help="Follow links to other categories, or ignore them.")
@click.option("--post", is_flag=True, help="Allow POST forms, but never one that logs in, uploads or buys.")
@click.option("--dry-run", is_flag=True, help="Only sample, and print the plan.")
@click.option("--no-input", is_flag=True, help="Ask nothing, even on a terminal.")
@click.option("--warc", metavar="FILE", help="Keep the pages in this WARC file, and resume from those that it has.")
@click.option("--delay", type=float, metavar="SECONDS", help="Between requests. Default: 1.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For a reply. Default: 30.")
@click.option("--max-requests", type=int, metavar="N", help="Default: 2000.")
@click.option("--max-time", type=float, metavar="SECONDS", help="Default: 3600.")
@record_options
@run_options
def harvest(
    ontology: str, url: str, no_input: bool, output: Output, quality_output: str | None, **options: Any
) -> None:
    """Extract the records behind a site's pages and search form, each once."""
    from ontobase.api.harvesting import HarvestStream

    for name in ("delay", "timeout", "max_requests", "max_time"):
        if options[name] is None:
            del options[name]
    options["ask"] = _ask if sys.stdin.isatty() and sys.stderr.isatty() and not no_input else None
    if options["dry_run"]:
        _print_plan(HarvestStream(ontology, url, cast("HarvestOptions", options)))
    else:
        deliver(lambda own: HarvestStream(ontology, url, own), output, quality_output, options, _closing)


def _print_plan(stream: HarvestStream) -> None:
    for _ in stream:
        pass
    bar.stop()
    show("".join(f"{printable(line)}\n" for line in stream.report.plan))
    status.warn(*stream.report.warnings)
    say(f"{_requests(stream.report)}; stopped because {stream.report.stopped}")


def _ask(question: str, answers: Sequence[str]) -> str:
    bar.clear()
    *lines, last = map(printable, question.split("\n"))
    kind, default = (click.Choice(answers), answers[0]) if answers else (None, "")
    return str(click.prompt("\n".join([*lines, last]), default, type=kind, show_default=bool(answers), err=True))


def _closing(report: HarvestReport) -> Iterator[str]:
    folded = f"; {report.folded:,} repeats folded" if report.folded else ""
    yield f"{_requests(report)}{folded}; stopped because {report.stopped}"
    if report.likely_complete:
        yield "the result is likely complete"
    doubts = report.doubts or ["some pages failed"] * bool(report.failures)
    yield from (f"the result may be incomplete: {doubt}" for doubt in doubts[:_MOST_DOUBTS])
    if len(doubts) > _MOST_DOUBTS:
        yield f"and there are {len(doubts) - _MOST_DOUBTS:,} more such reasons"


def _requests(report: HarvestReport) -> str:
    reused = f", and {report.reused:,} pages from the WARC file" if report.reused else ""
    return plural(report.requests, "request") + reused
