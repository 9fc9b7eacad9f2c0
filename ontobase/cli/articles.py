"""`articles`."""

from typing import Any

import click

from ontobase.cli.batches import batch_options, summary
from ontobase.cli.extract import output_as_globs, write_results
from ontobase.cli.terminal import default_format, output_option, page_options, refuse_to_overwrite, say
from ontobase.output.formats import ARTICLE_EXTENSIONS, ARTICLE_FORMATS, format_by_extension


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@output_option
@click.option("--format", type=click.Choice(ARTICLE_FORMATS), help="Default: table on a terminal, jsonl in a pipe.")
@click.option("--everything", is_flag=True, help="Also write mastheads, adverts and all else on the pages.")
@page_options
@batch_options
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any warning.")
def articles(sources: tuple[str, ...], output: str | None, format: str | None, strict: bool, **options: Any) -> None:
    """Rebuild the articles of newspapers from PDFs, scans, ALTO, PAGE or hOCR. It needs no ontology."""
    # By way of `ontobase.articles`, all of extraction would be loaded first.
    from ontobase.api.articles import articles as find_articles

    if not format:
        format = format_by_extension(output, ARTICLE_EXTENSIONS) if output and output != "-" else default_format()
    refuse_to_overwrite(output, *sources)
    options["exclude"] += tuple(output_as_globs(output, sources))
    stream = find_articles(*sources, **options)
    write_results(stream, output, format)
    for line in summary(stream.report, output, "article"):
        say(line)
    if stream.report.failures or (strict and stream.report.warning_count):
        raise SystemExit(1)
