"""`appraise`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.batches import batch_options
from ontobase.cli.terminal import say
from ontobase.counts import plural
from ontobase.errors import UsageError


@click.command()
@click.argument("folder")
@click.option("-o", "--output", required=True, metavar="OUT", help="The folder to write to, outside FOLDER.")
@click.option("--ontology", "ontologies", multiple=True, metavar="NAME", help="Find such records too. Repeatable.")
@click.option("--ocr", is_flag=True, help="Read pictures and scanned pages too. It takes seconds for each.")
@options.language
@options.password
@batch_options
def appraise(folder: str, output: str, **given: Any) -> None:
    """Find out what a folder holds, without changing a byte of it.

    OUT gets report.html, files.csv, duplicates.csv, manifest.sha256, collection.db and a metadata tree.
    A second run does only what has changed.
    """
    if output in ("", "-"):
        raise UsageError("an appraisal is a folder of files; give -o FOLDER")
    found = ontobase.appraise(folder, output, **given)
    counts = {
        "with text": sum(bool(file.text_sha256) for file in found.files),
        "unchanged": found.report.unchanged,
        "failed": len(found.report.failures),
        "left out": found.report.skipped,
    }
    notes = "".join(f"; {count:,} {what}" for what, count in counts.items() if count)
    say(f"{plural(len(found.files), 'file')}{notes}. Open {found.output / 'report.html'}")
