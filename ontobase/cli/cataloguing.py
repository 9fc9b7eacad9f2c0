"""What `extract` does for a catalogue: its profile, and the summary of its quality."""

import os
import sys
from collections.abc import Callable

import click

import ontobase
from ontobase.cli.terminal import refuse_to_overwrite, say
from ontobase.output.formats import QUALITY_EXTENSIONS, format_by_extension

profile_option = click.option(
    "--profile", metavar="NAME", help="A catalogue's fields and spellings: a YAML file, dublin-core or lom."
)


def quality_options(command: Callable[..., None]) -> Callable[..., None]:
    shown = click.option("--quality", is_flag=True, help="End with each field's completeness and origins.")
    saved = click.option("--quality-output", metavar="FILE", help="Write that summary to a file.")
    return shown(saved(command))


def check_quality_output(path: str | None, output: str | None) -> None:
    """Before the run, which may be long."""
    if path:
        format_by_extension(path, QUALITY_EXTENSIONS)
        if output and os.path.realpath(path) == os.path.realpath(output):
            raise click.UsageError(f"{path} cannot hold both the records and their quality")


def protect_declarations(stream: "ontobase.RecordStream", *outputs: str | None) -> None:
    """A catalogue that is learnt from is easily taken for the one to write."""
    files = [*stream.ontology.files, *(stream.profile.files if stream.profile else ())]
    if validation := stream.ontology.validation:
        files += [named[0] for named in (validation.catalogue, validation.word_list) if named]
    for output in outputs:
        refuse_to_overwrite(output, *map(str, files))


def profile_format(stream: "ontobase.RecordStream") -> str | None:
    return "xml" if stream.profile and stream.profile.xml else None


def report_quality(stream: "ontobase.RecordStream", is_shown: bool, path: str | None) -> None:
    if stream.quality and path:
        stream.quality.write(path)
    if stream.quality and is_shown:
        sys.stderr.flush()
        stream.quality.write(sys.stderr.buffer, "table")
    if stream.report.for_review:
        say(f"{stream.report.for_review:,} of {stream.report.records:,} marked for review")
