"""The commands under `ontology`."""

import json
import os
from pathlib import Path
from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.output import Output, output_options
from ontobase.errors import UsageError
from ontobase.formats import ONTOLOGY_FORMATS, ROW_FORMATS
from ontobase.ontology.suffixes import is_owl_file


@click.group()
def ontology() -> None:
    """Look at the bundled ontologies, draft a new one, or write one as OWL or SHACL."""


@ontology.command("list")
@output_options(ROW_FORMATS)
@click.option("--frames", is_flag=True, help="List the data frames instead.")
@click.option("--profiles", is_flag=True, help="List the output profiles instead.")
def list_bundled(output: Output, frames: bool, profiles: bool) -> None:
    """List the bundled ontologies."""
    if frames and profiles:
        raise UsageError("give either --frames or --profiles")
    listed = (
        ontobase.bundled_frames if frames else ontobase.bundled_profiles if profiles else ontobase.bundled_ontologies
    )
    output.write_rows(("name", "description"), listed().items())


@ontology.command("show")
@click.argument("name")
@output_options()
def show_bundled(name: str, output: Output) -> None:
    """Print a bundled ontology, frame or profile, to read or to copy."""
    _check_new(output)
    output.write_text(ontobase.ontology_text(name))


@ontology.command()
@click.argument("sample", required=False)
@output_options()
@options.reading
def new(sample: str | None, output: Output, **given: Any) -> None:
    """Draft an ontology to edit, from an OWL or RDFS file, a table, a page or a text. With no SAMPLE, a starter."""
    _check_new(output)
    output.write_text(ontobase.draft_ontology(sample, name=Path(output.path).stem if output.path else None, **given))


def _check_new(output: Output) -> None:
    file = Path(output.path) if output.path else None
    if file and os.path.isfile(file) and file.stat().st_size:
        raise UsageError(f"{file} exists, and may hold your edits; remove it, or write to another file")
    if file and is_owl_file(file):
        raise UsageError(f"this is YAML, so {file} would not load; name it .yaml")


@ontology.command()
@click.argument("ontology")
@output_options(ONTOLOGY_FORMATS, piped="turtle")
@click.option("--shacl", is_flag=True, help="Write SHACL shapes for its records instead.")
def export(ontology: str, output: Output, shacl: bool) -> None:
    """Write an ontology as OWL, which reads back equal."""
    format: Any = output.format
    output.write_text((ontobase.export_shacl if shacl else ontobase.export_owl)(ontology, format))


@ontology.command()
@output_options()
def schema(output: Output) -> None:
    """Print the JSON Schema of ontology files, for editors."""
    output.write_text(json.dumps(ontobase.ontology_schema(), indent=2) + "\n")
