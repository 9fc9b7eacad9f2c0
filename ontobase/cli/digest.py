"""`digest`."""

import sys
from typing import Any

import click

import ontobase
from ontobase.cli.batches import batch_options, summary
from ontobase.cli.extract import output_as_globs
from ontobase.cli.terminal import destination, output_option, page_options, refuse_to_overwrite, say, show
from ontobase.output.formats import DIGEST_EXTENSIONS, DIGEST_FORMATS, format_by_extension


def _print_sections(context: click.Context, option: click.Parameter, is_given: bool) -> None:
    if is_given:
        show(ontobase.section_lexicon())
        context.exit()


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@output_option
@click.option("--format", type=click.Choice(DIGEST_FORMATS), help="Default: markdown on a terminal, jsonl in a pipe.")
@click.option("--title", default="News digest", help="The title of the page.")
@click.option("--sentences", type=int, default=3, metavar="N", help="The most sentences in a summary. Default: 3.")
@click.option("--sections", metavar="FILE", help="Your own sections, with the words that point to each.")
@click.option(
    "--print-sections",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_sections,
    help="Print the bundled sections, to copy and edit.",
)
@page_options
@batch_options
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning.")
def digest(
    sources: tuple[str, ...], output: str | None, format: str | None, title: str, strict: bool, **options: Any
) -> None:
    """Write each story of several papers once, with a summary and its sources.

    A SOURCE holds newspaper pages, saved web articles, or the JSON Lines that `articles` wrote.
    """
    output = None if output == "-" else output
    unnamed = "markdown" if sys.stdout.isatty() else "jsonl"
    format = format or (format_by_extension(output, DIGEST_EXTENSIONS) if output else unnamed)
    refuse_to_overwrite(output, options["sections"] or "", *sources)
    for own in (output, options["sections"]):
        options["exclude"] += tuple(output_as_globs(own, sources))
    try:
        stories = ontobase.digest(*sources, on_failure=lambda failure: say(str(failure)), **options)
    except ontobase.SourceError:  # Every source failed, and each has been named.
        raise SystemExit(1) from None
    with destination(None) as stream:
        stories.write(output or stream, format, title=title)
    for line in summary(stories.report, output, "article"):
        say(line)
    if stories.report.failures or (strict and stories.report.warning_count):
        raise SystemExit(1)
