"""`appraise`."""

from typing import Any

import click

import ontobase
from ontobase.cli.batches import batch_options
from ontobase.cli.terminal import say


@click.command()
@click.argument("folder")
@click.option("-o", "--output", required=True, metavar="OUT", help="The folder to write to, outside FOLDER.")
@click.option("--ontology", "ontologies", multiple=True, metavar="NAME", help="Find such records too. Repeatable.")
@click.option("--ocr", is_flag=True, help="Read pictures and scanned pages too. It takes seconds for each.")
@click.option("--language", metavar="CODES", help="The languages of scans, for OCR, such as deu+eng.")
@click.option("--password", envvar="ONTOBASE_PASSWORD", help="Opens locked PDFs and zips. Default: $ONTOBASE_PASSWORD.")
@batch_options
def appraise(folder: str, output: str, **options: Any) -> None:
    """Find out what a folder holds, without changing a byte of it.

    OUT gets report.html, files.csv, duplicates.csv, manifest.sha256, collection.db and a metadata tree.
    A second run does only what has changed.
    """
    found = ontobase.appraise(folder, output, on_failure=lambda failure: say(str(failure)), **options)
    counts = {
        "with text": sum(bool(file.text_sha256) for file in found.files),
        "unchanged": found.report.unchanged,
        "failed": len(found.report.failures),
        "left out": found.report.skipped,
    }
    notes = "".join(f"; {count:,} {what}" for what, count in counts.items() if count)
    say(f"{len(found.files):,} {'files' if found.files[1:] else 'file'}{notes}. Open {found.output / 'report.html'}")
    if found.report.failures:
        raise SystemExit(1)
