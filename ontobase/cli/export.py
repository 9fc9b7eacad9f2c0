"""`export`."""

from typing import Any

import click

import ontobase
from ontobase.cli import options
from ontobase.cli.delivery import for_profile, with_evidence
from ontobase.cli.output import Output, output_options
from ontobase.cli.status import status
from ontobase.formats import RECORD_AND_PROFILE_FORMATS


@click.command()
@click.argument("db")
@output_options(RECORD_AND_PROFILE_FORMATS)
@click.option("--merged", is_flag=True, help="Write each entity once, with its best supported values.")
@click.option("--corrected/--uncorrected", default=True, help="Whether people's decisions apply. Default: yes.")
@options.evidence
@click.option("--ontology", metavar="NAME", help="Only the records of this stored ontology.")
@click.option("--class", "cls", metavar="NAME", help="Only the records of this class and its subclasses.")
@options.profile
@options.strict
def export(db: str, output: Output, **given: Any) -> None:
    """Write the records of a knowledge base."""
    records = ontobase.export(db, **with_evidence(given, output))
    for_profile(output, records.profile).write(records.write)
    status.warn_of_many(records.warnings, len(records.warnings))
    if given["corrected"]:
        status.warn(*(one for one in ontobase.open_db(db).lost_decisions() if one.matters))
