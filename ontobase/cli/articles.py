"""`articles`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options, sum_up
from ontobase.cli.output import Output, output_options
from ontobase.formats import ARTICLE_FORMATS


@click.command()
@options.sources
@output_options(ARTICLE_FORMATS)
@click.option("--everything", is_flag=True, help="Also write mastheads, adverts and all else on the pages.")
@options.pages
@batch_options
@options.strict
def articles(sources: tuple[str, ...], output: Output, **given: Any) -> None:
    """Rebuild the articles of newspapers from PDFs, scans, ALTO, PAGE or hOCR. It needs no ontology."""
    found = ontobase.articles(*sources, **given)
    output.write(found.write)
    sum_up(found.report, bool(output.path), "article")
