"""`export`, `search`, and the commands under `db`."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import click

import ontobase
from ontobase.cli import cataloguing
from ontobase.cli.terminal import default_format, destination, output_option, refuse_to_overwrite, say
from ontobase.output import RECORD_FORMATS, format_for
from ontobase.output.counts import plural
from ontobase.output.formats import TABLE_EXTENSIONS, TABLE_FORMATS, format_by_extension

_DEFAULT = "Default: table on a terminal, jsonl in a pipe."
_rows_option = click.option("--format", type=click.Choice(TABLE_FORMATS), help=_DEFAULT)
_whose_option = click.option("--ontology", metavar="NAME", help="Whose record, where two have this _id.")
_db_argument = click.argument("db")


@click.command()
@_db_argument
@output_option
@click.option("--format", type=click.Choice([*RECORD_FORMATS, "xml"]), help=_DEFAULT)
@click.option("--merged", is_flag=True, help="Write each entity once, with its best supported values.")
@click.option("--corrected/--uncorrected", default=True, help="Whether people's decisions apply. Default: yes.")
@click.option("--evidence", is_flag=True, help="Add where each value was read, and by which rule.")
@click.option("--ontology", metavar="NAME", help="Only the records of this stored ontology.")
@click.option("--class", "cls", metavar="NAME", help="Only the records of this class and its subclasses.")
@cataloguing.profile_option
def export(db: str, output: str | None, format: str | None, **options: Any) -> None:
    """Write the records of a knowledge base."""
    refuse_to_overwrite(output, db, options["profile"] or "")
    format = format or (format_for(output) if output and output != "-" else None)
    options["evidence"] |= format == "html"
    records = ontobase.export(db, **options)
    format = format or ("xml" if records.profile and records.profile.xml else default_format())
    with destination(output, format) as target:
        records.write(target, format)
    _warn(records.warnings[:20])
    _warn(str(one) for one in ontobase.open_db(db).lost_decisions() if one.matters and options["corrected"])


@click.command()
@_db_argument
@click.argument("words", nargs=-1, required=True)
@output_option
@_rows_option
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the best N sources. Default: all.")
def search(db: str, words: tuple[str, ...], output: str | None, format: str | None, limit: int | None) -> None:
    """Find the stored sources whose text has all the words.

    WORDS may hold "a phrase", a beginning with * after it, and a -word that must be absent.
    """
    hits = ontobase.search(db, " ".join(words), limit=limit)
    rows = ({"_source": one.source, "snippet": one.snippet} for one in hits)
    _write_rows(("_source", "snippet"), rows, db, output, format)


@click.group("db")
def database() -> None:
    """Look after a knowledge base: its sources, corrections and merges."""


@database.command()
@_db_argument
@_rows_option
def status(db: str, format: str | None) -> None:
    """Count the sources, records and decisions, and name the decisions that have lost their record."""
    base = ontobase.open_db(db)
    counts = asdict(base.status())
    _write_rows(counts, [counts], db, None, format)
    _warn(map(str, base.lost_decisions()))


@database.command()
@_db_argument
@output_option
@_rows_option
def sources(db: str, output: str | None, format: str | None) -> None:
    """List the stored sources."""
    columns = ("identity", "ontology", "records", "is_outdated", "sha256")
    rows = ({name: getattr(one, name) for name in columns} for one in ontobase.open_db(db).sources())
    _write_rows(columns, rows, db, output, format)


@database.command()
@_db_argument
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--missing", is_flag=True, help="Remove the files that are gone.")
@click.option("--ontology", metavar="NAME", help="Remove only this ontology's records.")
def remove(db: str, sources: tuple[str, ...], missing: bool, ontology: str | None) -> None:
    """Take sources out, with their records and text. A folder or an archive stands for all that is in it."""
    count = ontobase.open_db(db).remove(*sources, missing=missing, ontology=ontology)
    say(f"{plural(count, 'source')} removed")


@database.command(context_settings={"ignore_unknown_options": True})
@_db_argument
@click.argument("record")
@_whose_option
@click.argument("property")
@click.argument("values", nargs=-1, metavar="[VALUE]...")
def correct(db: str, record: str, property: str, values: tuple[str, ...], ontology: str | None) -> None:
    """Give a record's property these values, or none. RECORD is its _id."""
    ontobase.open_db(db).correct(record, property, *values, ontology=ontology)


@database.command()
@_db_argument
@click.argument("record")
@_whose_option
def accept(db: str, record: str, ontology: str | None) -> None:
    """Vouch for a record's values."""
    ontobase.open_db(db).accept(record, ontology=ontology)


@database.command()
@_db_argument
@click.argument("record")
@_whose_option
def reject(db: str, record: str, ontology: str | None) -> None:
    """Say that it is no record."""
    ontobase.open_db(db).reject(record, ontology=ontology)


@database.command()
@_db_argument
@click.argument("record")
@_whose_option
def undo(db: str, record: str, ontology: str | None) -> None:
    """Take back all that was decided of a record."""
    ontobase.open_db(db).undo(record, ontology=ontology)


@database.command()
@_db_argument
@output_option
@_rows_option
def proposals(db: str, output: str | None, format: str | None) -> None:
    """List the pairs of entities that may be one."""
    rows = map(asdict, ontobase.open_db(db).proposed_merges())
    _write_rows(("first", "second", "score", "reason", "first_values", "second_values"), rows, db, output, format)


@database.command()
@_db_argument
@output_option
@_rows_option
def merges(db: str, output: str | None, format: str | None) -> None:
    """List the pairs that were merged or kept apart."""
    _write_rows(
        ("first", "second", "is_same", "summary"), map(asdict, ontobase.open_db(db).merges()), db, output, format
    )


@database.command()
@_db_argument
@click.argument("first")
@click.argument("second")
@click.option("--apart", is_flag=True, help="Say that they are not one, or undo their merge.")
def merge(db: str, first: str, second: str, apart: bool) -> None:
    """Say that two records or entities are one."""
    base = ontobase.open_db(db)
    (base.keep_apart if apart else base.merge)(first, second)


@database.command()
@_db_argument
@output_option
@click.option("--ontology", metavar="NAME", help="Which of the stored ontologies it is for.")
def gold(db: str, output: str | None, ontology: str | None) -> None:
    """Write the sources whose records are all accepted or rejected as gold for `evaluate`."""
    refuse_to_overwrite(output, db)
    base = ontobase.open_db(db)
    if output and output != "-":
        count = base.write_gold(output, ontology=ontology)
    else:
        with destination(None) as target:
            count = base.write_gold(target, ontology=ontology)
    say(f"{count:,} source{'s have' if count != 1 else ' has'} all records decided")


def _write_rows(
    columns: Iterable[str], rows: Iterable[Mapping[str, Any]], db: str, output: str | None, format: str | None
) -> None:
    from ontobase.output.grid import write_rows
    from ontobase.output.jsonl import write_json_lines

    refuse_to_overwrite(output, db)
    format = format or (format_by_extension(output, TABLE_EXTENSIONS) if output and output != "-" else default_format())
    with destination(output, format) as target:
        if format == "jsonl":
            write_json_lines(rows, target)
        else:
            write_rows(names := list(columns), ([row[name] for name in names] for row in rows), target, format)


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"warning: {warning}")
