"""The `ontobase` command. Each subcommand is a thin call of a public function."""

import atexit
import gc
import os
import sys
import warnings
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from ontobase.cli.status import status
from ontobase.cli.terminal import say
from ontobase.errors import OntobaseError, OntologyWarning, OutputError, SourceError

_SECTIONS = {
    "Extract records": {
        "extract": "From files, folders, archives and URLs.",
        "harvest": "From behind a site's pages and search form.",
    },
    "Write an ontology": {
        "ontology": "List or print the bundled ones, draft a new one, or write OWL.",
        "check": "Report its mistakes, and run its examples.",
        "text": "Print a document's text as it is read.",
        "explain": "Show why each value was taken, and why the others were not.",
        "evaluate": "Measure precision and recall against labelled records.",
        "serve": "Open the workbench in a browser.",
    },
    "Use the records": {
        "query": "Run SPARQL over a knowledge base or RDF files.",
        "ask": "Answer a plain question.",
        "search": "Find the stored sources that have some words.",
        "export": "Write the records of a knowledge base.",
        "db": "Look after its sources, corrections and merges.",
    },
    "Match": {
        "classify": "Say which ontology applies to each document.",
        "match": "Match the columns or properties of two schemas.",
        "learn": "Save where a site or a table keeps each property.",
    },
    "Without an ontology": {
        "tables": "Write the tables of documents.",
        "articles": "Rebuild the articles of newspapers.",
        "digest": "Tell each story of several papers once.",
        "appraise": "Report on all that a folder holds.",
    },
}
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _show_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """A library's warning says nothing of the results, so it does not count for --strict."""
    if issubclass(category, OntologyWarning):
        status.warn(message)
    else:
        say(f"warning: {message}")


class _OnDemand(UserDict[str, click.Command]):
    """Each command stands in the module of its name, which is imported only when it is called."""

    def __init__(self) -> None:
        self.data = {name: click.Command(name) for section in _SECTIONS.values() for name in section}

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = getattr(import_module(f"{__name__}.{self.data[name].name}"), name)
        return command


class _Commands(click.Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", summary) for name, summary in summaries.items()])

    def invoke(self, context: click.Context) -> Any:
        status.reset()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("default", OntologyWarning)
                warnings.showwarning = _show_warning
                super().invoke(context)
            context.exit(1 if status.is_bad else 0)
        except OntobaseError as error:
            for line in () if status.has_named(error) else str(error).split("\n"):
                say(line)
            context.exit(1 if isinstance(error, SourceError | OutputError) else 2)
        except KeyboardInterrupt:
            say("interrupted")
            # A query that is still running cannot be cancelled, and must not hold up the end.
            os._exit(_INTERRUPTED)
        except BrokenPipeError:
            os._exit(_PIPE_CLOSED)
        except OSError as error:
            if error.filename is None:
                raise
            say(f"{error.filename}: {error.strerror}")  # Even asking whether a file is there can fail.
            context.exit(1)


@click.group(cls=_Commands, commands=_OnDemand(), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ontobase")
def cli() -> None:
    """Extract records from documents with an ontology, write them as RDF, and query them.

    \b
    To begin:  ontobase ontology new -o mine.yaml
               ontobase extract mine.yaml FOLDER
    """


def main() -> None:
    # A document is a burst of objects that all live until it is done. Looking for garbage among them is time lost.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    cli(sys.argv[1:], prog_name="ontobase")
