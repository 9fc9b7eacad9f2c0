"""`check` and `ontology`."""

import json
from pathlib import Path
from typing import Any

import click

import ontobase
from ontobase.cli.cataloguing import profile_option
from ontobase.cli.terminal import output_option, page_options, printable, refuse_to_overwrite, show, table_options
from ontobase.errors import OntologyError
from ontobase.ontology.suffixes import is_owl_file
from ontobase.output.formats import format_by_extension

_EXTENSIONS = {
    ".ttl": "turtle",
    ".owl": "rdfxml",
    ".rdf": "rdfxml",
    ".xml": "rdfxml",
    ".nt": "ntriples",
    ".jsonld": "jsonld",
}


@click.command()
@click.argument("ontology")
@profile_option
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


@click.group()
def ontology() -> None:
    """Look at the bundled ontologies, draft a new one, or write one as OWL or SHACL."""


@ontology.command("list")
@click.option("--frames", is_flag=True, help="List the data frames instead.")
@click.option("--profiles", is_flag=True, help="List the output profiles instead.")
@click.option("--format", type=click.Choice(["table", "jsonl"]), default="table")
def list_bundled(frames: bool, profiles: bool, format: str) -> None:
    """List the bundled ontologies."""
    described = ontobase.bundled_frames() if frames else ontobase.bundled_ontologies()
    described = ontobase.bundled_profiles() if profiles else described
    width = max(map(len, described))
    for name, description in described.items():
        as_json = json.dumps({"name": name, "description": description})
        show(f"{as_json}\n" if format == "jsonl" else f"{name:{width}}  {description}\n")


@ontology.command("show")
@click.argument("name")
def show_bundled(name: str) -> None:
    """Print a bundled ontology, frame or profile, to read or to copy."""
    show(ontobase.ontology_text(name))


@ontology.command()
@click.argument("sample", required=False)
@click.option("-o", "--output", metavar="FILE", help="Write to a file that does not exist yet.")
@table_options
@page_options
def new(sample: str | None, output: str | None, **options: Any) -> None:
    """Draft an ontology to edit, from an OWL or RDFS file, a table, a page or a text. With no SAMPLE, a starter."""
    file = Path(output) if output and output != "-" else None
    if file and file.is_file() and file.stat().st_size:
        raise click.UsageError(f"{output} exists, and may hold your edits; remove it, or write to another file")
    if file and is_owl_file(file):
        raise click.UsageError(f"a draft is YAML, so {output} would not load; name it .yaml")
    show(ontobase.draft_ontology(sample, name=file.stem if file else None, **options), output)


@ontology.command()
@click.argument("ontology")
@output_option
@click.option("--format", type=click.Choice(list(dict.fromkeys(_EXTENSIONS.values()))), help="Default: turtle.")
@click.option("--shacl", is_flag=True, help="Write SHACL shapes for its records instead.")
def export(ontology: str, output: str | None, format: Any, shacl: bool) -> None:
    """Write an ontology as OWL, which reads back equal."""
    format = format or (format_by_extension(output, _EXTENSIONS) if output and output != "-" else "turtle")
    refuse_to_overwrite(output, ontology)
    show((ontobase.export_shacl if shacl else ontobase.export_owl)(ontology, format), output)


@ontology.command()
def schema() -> None:
    """Print the JSON Schema of ontology files, for editors."""
    show(json.dumps(ontobase.ontology_schema(), indent=2) + "\n")
