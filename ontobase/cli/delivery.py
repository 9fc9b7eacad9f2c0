"""What `extract` and `harvest` do with their records: write or store them, and sum up."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ontobase.cli import options
from ontobase.cli.batches import sum_up
from ontobase.cli.guards import protect
from ontobase.cli.output import Output, output_options
from ontobase.cli.terminal import say
from ontobase.errors import UsageError
from ontobase.formats import QUALITY_FORMATS, RECORD_AND_PROFILE_FORMATS, format_for

if TYPE_CHECKING:
    from ontobase import Profile, RecordStream

record_options = options.together(
    output_options(RECORD_AND_PROFILE_FORMATS),
    options.evidence,
    options.records,
    options.reading,
    options.min_confidence,
    options.mapping,
    options.consensus,
    options.profile,
    click.option("--quality", is_flag=True, help="End with each field's completeness and origins."),
    click.option("--quality-output", metavar="FILE", help="Write that summary to a file."),
    click.option("--db", metavar="FILE", help="Store in this knowledge base."),
    options.strict,
)


def with_evidence(given: dict[str, Any], output: Output) -> dict[str, Any]:
    """A web page of records is made from their evidence."""
    if given["profile"] and given["evidence"]:
        raise UsageError("a profile has no place for evidence; leave out --evidence or --profile")
    return given | {"evidence": given["evidence"] or output.format == "html"}


def for_profile(output: Output, profile: Profile | None) -> Output:
    return replace(output, default="xml") if profile and profile.xml else output


def deliver(
    begin: Callable[[Any], RecordStream],
    output: Output,
    quality_output: str | None,
    given: dict[str, Any],
    closing: Callable[[Any], Iterable[str]] = lambda report: (),
) -> None:
    """`begin` gets the options of the Python function."""
    if quality_output:
        format_for(quality_output, QUALITY_FORMATS)  # Before the run, which may be long.
    counts_quality = given["quality"] or bool(quality_output)
    stream = begin(with_evidence(given, output) | {"quality": counts_quality})
    protect([output.path, quality_output], _declarations(stream))
    if given["db"] and not (output.is_asked_for or given["profile"] or counts_quality):
        stream.store()
    else:
        for_profile(output, stream.profile).write(stream.write)
    sum_up(stream.report, bool(output.path or given["db"]))
    for line in closing(stream.report):
        say(line)
    _report_quality(stream, given["quality"], quality_output)


def _declarations(stream: RecordStream) -> Iterator[Path]:
    """A catalogue that is learnt from is easily taken for the one to write."""
    yield from (*stream.ontology.files, *(stream.profile.files if stream.profile else ()))
    if validation := stream.ontology.validation:
        yield from (named[0] for named in (validation.catalogue, validation.word_list) if named)


def _report_quality(stream: RecordStream, is_shown: bool, path: str | None) -> None:
    if stream.quality and path:
        stream.quality.write(path)
    if stream.quality and is_shown:
        sys.stderr.flush()
        stream.quality.write(sys.stderr.buffer, "table")
    if stream.report.for_review:
        say(f"{stream.report.for_review:,} of {stream.report.records:,} marked for review")
