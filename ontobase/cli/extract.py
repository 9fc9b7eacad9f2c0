"""`extract` and `text`."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import ontobase
from ontobase.cli import cataloguing
from ontobase.cli.batches import batch_options, summary
from ontobase.cli.terminal import (
    consensus_option,
    default_format,
    destination,
    mapping_option,
    min_confidence_option,
    output_option,
    page_options,
    reading_options,
    refuse_to_overwrite,
    say,
    show,
    table_options,
)
from ontobase.errors import SourceError
from ontobase.output import RECORD_FORMATS, format_for

if TYPE_CHECKING:
    _Stream = ontobase.RecordStream | ontobase.TableStream | ontobase.ArticleStream


def record_options(command: Callable[..., None]) -> Callable[..., None]:
    """What is extracted and where it goes, for `deliver`."""
    options = (
        output_option,
        click.option(
            "--format",
            type=click.Choice([*RECORD_FORMATS, "xml"]),
            help="Default: table on a terminal, jsonl in a pipe.",
        ),
        click.option("--evidence", is_flag=True, help="Add where each value was read, and by which rule."),
        reading_options,
        table_options,
        page_options,
        min_confidence_option,
        mapping_option,
        cataloguing.profile_option,
        cataloguing.quality_options,
        consensus_option,
        click.option("--db", metavar="FILE", help="Store in this knowledge base."),
        click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("ontology")
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@record_options
@batch_options
@click.option("--manifest", metavar="FILE", help="A table of what is known of each file, such as its uploader.")
def extract(ontology: str, sources: tuple[str, ...], **options: Any) -> None:
    """Extract records from files, folders, URLs or standard input (-).

    ONTOLOGY is a YAML or OWL file, a name from `ontobase ontology list`, or a table whose columns are wanted.
    """
    for own in (options["output"], options["quality_output"], options["manifest"]):
        options["exclude"] += tuple(output_as_globs(own, sources))
    inputs = [ontology, options["manifest"] or "", *sources]
    deliver(lambda own: ontobase.stream_records(ontology, *sources, **own), inputs, options)


def deliver(
    begin: Callable[[Any], ontobase.RecordStream],
    inputs: Sequence[str],
    options: dict[str, Any],
    closing: Callable[[Any], Iterable[str]] = lambda report: (),
) -> None:
    """Write or store the records, and sum up. `begin` gets the options that are not about the output."""
    output, format, strict, quality_output = map(options.pop, ("output", "format", "strict", "quality_output"))
    format = format or (format_for(output) if output and output != "-" else None)
    shows_quality = options["quality"]
    options["quality"] |= bool(quality_output)
    cataloguing.check_quality_output(quality_output, output)
    if options["profile"] and options["evidence"]:
        raise click.UsageError("a profile has no place for evidence; leave out --evidence or --profile")
    for written in (quality_output, output):
        refuse_to_overwrite(written, options["mapping"] or "", *inputs)
        if written and options["db"] and os.path.realpath(written) == os.path.realpath(options["db"]):
            raise click.UsageError(f"{written} is the knowledge base; write to another file")
    options["evidence"] |= format == "html"
    stream = begin(options)
    cataloguing.protect_declarations(stream, output, quality_output)
    if options["db"] and not (output or format or options["profile"] or options["quality"]):
        with _naming_failures(stream):
            stream.store()
    else:
        write_results(stream, output, format or cataloguing.profile_format(stream) or default_format())
    report = stream.report
    for line in (*summary(report, output or options["db"]), *closing(report)):
        say(line)
    cataloguing.report_quality(stream, shows_quality, quality_output)
    if report.failures or (strict and (report.is_doubtful or stream.ontology.warnings)):
        raise SystemExit(1)


def write_results(stream: _Stream, output: str | None, format: str) -> None:
    with _naming_failures(stream), destination(output, format) as target:
        stream.write(target, format)


@contextmanager
def _naming_failures(stream: _Stream) -> Iterator[None]:
    stream.on_failure = lambda failure: say(str(failure))
    try:
        yield
    except SourceError as error:
        if not any(str(error) == str(one) for one in stream.report.failures):  # It is a knowledge base's own.
            raise
        raise SystemExit(1) from None  # Every source failed, and each has been named.


def output_as_globs(output: str | None, sources: tuple[str, ...]) -> Iterator[str]:
    """The output as each folder among the sources has it, so that the last run's records are not read again."""
    for folder in (Path(one).resolve() for one in sources if output and os.path.isdir(one)):
        if (path := Path(str(output)).resolve()).is_relative_to(folder):
            yield "/" + glob.escape(path.relative_to(folder).as_posix())


@click.command()
@click.argument("source")
@table_options
@page_options
def text(source: str, **options: Any) -> None:
    """Print a source's text as it is read. Evidence offsets count in this."""
    show(ontobase.read_text(source, **options) + "\n")
