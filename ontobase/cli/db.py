"""The commands under `db`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.cli.terminal import printable, say
from ontobase.counts import plural
from ontobase.formats import ROW_FORMATS


def _text(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """A stray byte from another encoding cannot be looked up."""
    return value and printable(value)


_rows_options = output_options(ROW_FORMATS)
_whose_option = click.option(
    "--ontology", metavar="NAME", callback=_text, help="Whose record, where two have this _id."
)
_db_argument = click.argument("db")


@click.group()
def db() -> None:
    """Look after a knowledge base: its sources, corrections and merges."""


@db.command("status")
@_db_argument
@_rows_options
@options.strict
def show_status(db: str, output: Output) -> None:
    """Count the sources, records and decisions, and name the decisions that have lost their record."""
    base = ontobase.open_db(db)
    counts = asdict(base.status())
    output.write_rows(list(counts), [list(counts.values())])
    status.warn(*base.lost_decisions())


@db.command()
@_db_argument
@_rows_options
def sources(db: str, output: Output) -> None:
    """List the stored sources."""
    columns = ("identity", "ontology", "records", "is_outdated", "sha256")
    _write_members(ontobase.open_db(db).sources(), columns, output)


@db.command()
@_db_argument
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--missing", is_flag=True, help="Remove the files that are gone.")
@click.option("--ontology", metavar="NAME", help="Remove only this ontology's records.")
def remove(db: str, sources: tuple[str, ...], missing: bool, ontology: str | None) -> None:
    """Take sources out, with their records and text. A folder or an archive stands for all that is in it."""
    count = ontobase.open_db(db).remove(*sources, missing=missing, ontology=ontology)
    say(f"{plural(count, 'source')} removed")


@db.command(context_settings={"ignore_unknown_options": True})
@_db_argument
@click.argument("record", callback=_text)
@_whose_option
@click.argument("property")
@click.argument("values", nargs=-1, metavar="[VALUE]...")
def correct(db: str, record: str, property: str, values: tuple[str, ...], ontology: str | None) -> None:
    """Give a record's property these values, or none. RECORD is its _id."""
    ontobase.open_db(db).correct(record, property, *values, ontology=ontology)


@db.command()
@_db_argument
@click.argument("record", callback=_text)
@_whose_option
def accept(db: str, record: str, ontology: str | None) -> None:
    """Vouch for a record's values."""
    ontobase.open_db(db).accept(record, ontology=ontology)


@db.command()
@_db_argument
@click.argument("record", callback=_text)
@_whose_option
def reject(db: str, record: str, ontology: str | None) -> None:
    """Say that it is no record."""
    ontobase.open_db(db).reject(record, ontology=ontology)


@db.command()
@_db_argument
@click.argument("record", callback=_text)
@_whose_option
def undo(db: str, record: str, ontology: str | None) -> None:
    """Take back all that was decided of a record."""
    ontobase.open_db(db).undo(record, ontology=ontology)


@db.command()
@_db_argument
@_rows_options
def proposals(db: str, output: Output) -> None:
    """List the pairs of entities that may be one."""
    columns = ("first", "second", "score", "reason", "first_values", "second_values")
    _write_members(ontobase.open_db(db).proposed_merges(), columns, output)


@db.command()
@_db_argument
@_rows_options
def merges(db: str, output: Output) -> None:
    """List the pairs that were merged or kept apart."""
    _write_members(ontobase.open_db(db).merges(), ("first", "second", "is_same", "summary"), output)


@db.command()
@_db_argument
@click.argument("first", callback=_text)
@click.argument("second", callback=_text)
@click.option("--apart", is_flag=True, help="Say that they are not one, or undo their merge.")
def merge(db: str, first: str, second: str, apart: bool) -> None:
    """Say that two records or entities are one."""
    base = ontobase.open_db(db)
    (base.keep_apart if apart else base.merge)(first, second)


@db.command()
@_db_argument
@output_options()
@click.option("--ontology", metavar="NAME", help="Which of the stored ontologies it is for.")
def gold(db: str, output: Output, ontology: str | None) -> None:
    """Write the sources whose records are all accepted or rejected as gold for `evaluate`."""
    with output.target() as target:
        count = ontobase.open_db(db).write_gold(target, ontology=ontology)
    say(f"{count:,} source{'s have' if count != 1 else ' has'} all records decided")


def _write_members(things: Iterable[object], names: Sequence[str], output: Output) -> None:
    output.write_rows(names, ([getattr(one, name) for name in names] for one in things))
