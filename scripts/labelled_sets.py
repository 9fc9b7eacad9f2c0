"""The arguments that the fitting scripts share: labelled sets, each written ONTOLOGY=GOLD."""

import argparse
from pathlib import Path

import ontobase
from ontobase.fitting.extraction import LabelledRecords
from ontobase.pipeline.extractor import Options
from ontobase.sources.reading import Reading


def domains(description: str | None) -> dict[str, list[LabelledRecords]]:
    """The sets on the command line, by the name of their ontology."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sets", nargs="+", type=_labelled, metavar="ONTOLOGY=GOLD", help="as for `ontobase evaluate`")
    found: dict[str, list[LabelledRecords]] = {}
    for one in parser.parse_args().sets:
        found.setdefault(one.ontology.name, []).append(one)
    if len(found) < 2:
        parser.error("a domain is left out at a time, so give the sets of two ontologies or more")
    return found


def _labelled(argument: str) -> LabelledRecords:
    ontology, _, gold = argument.partition("=")
    try:
        return LabelledRecords(ontobase.load_ontology(ontology), Path(gold), Options(), Reading(), by_property=False)
    except ontobase.OntobaseError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
