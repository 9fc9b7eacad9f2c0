"""`digest`."""

from functools import partial
from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options, sum_up
from ontobase.cli.output import Output, output_options
from ontobase.cli.terminal import show
from ontobase.formats import DIGEST_FORMATS


def _print_sections(context: click.Context, option: click.Parameter, is_given: bool) -> None:
    if is_given:
        show(ontobase.section_lexicon())
        context.exit()


@click.command()
@options.sources
@output_options(DIGEST_FORMATS)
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
@options.pages
@batch_options
@options.strict
def digest(sources: tuple[str, ...], output: Output, title: str, **given: Any) -> None:
    """Write each story of several papers once, with a summary and its sources.

    A SOURCE holds newspaper pages, saved web articles, or the JSON Lines that `articles` wrote.
    """
    stories = ontobase.digest(*sources, **given)
    output.write(partial(stories.write, title=title))
    sum_up(stories.report, bool(output.path), "article")
