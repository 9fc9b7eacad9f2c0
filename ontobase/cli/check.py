"""`check`."""

from pathlib import Path

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.terminal import printable, show
from ontobase.errors import OntologyError
from ontobase.ontology.suffixes import is_owl_file


@click.command()
@click.argument("ontology")
@options.profile
@options.strict
def check(ontology: str, profile: str | None) -> None:
    """Report every mistake in an ontology, and run its examples."""
    try:
        loaded = ontobase.load_ontology(ontology)
        mistakes = ontobase.check(loaded, profile=profile)
    except OntologyError as error:
        mistakes = error.mistakes
    if mistakes:
        show("".join(f"{printable(str(mistake))}\n" for mistake in mistakes))
        raise SystemExit(2)
    show(f"{printable(ontology)}: no mistakes; examples run: {len(loaded.examples)}\n")
    if loaded.classes and is_owl_file(Path(ontology)):
        show(f"A record is of the class {loaded.record_class().name}; --class picks another.\n")
