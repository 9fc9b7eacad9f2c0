"""The `ontobase` command. Each subcommand is a thin call of a public function."""

import atexit
import gc
import os
import sys
import warnings
from typing import Any

import click

from ontobase.cli.appraise import appraise
from ontobase.cli.articles import articles
from ontobase.cli.ask import ask
from ontobase.cli.classify import classify
from ontobase.cli.database import database
from ontobase.cli.digest import digest
from ontobase.cli.evaluate import evaluate
from ontobase.cli.explain import explain
from ontobase.cli.extract import extract
from ontobase.cli.harvest import harvest
from ontobase.cli.knowledge import export, search
from ontobase.cli.learn import learn
from ontobase.cli.match import match
from ontobase.cli.ontology import check, ontology
from ontobase.cli.query import query
from ontobase.cli.serve import serve
from ontobase.cli.status import status
from ontobase.cli.tables import tables
from ontobase.cli.terminal import say
from ontobase.cli.text import text
from ontobase.errors import OntobaseError, OntologyWarning, OutputError, SourceError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _show_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    """A library's warning says nothing of the results, so it does not count for --strict."""
    if issubclass(category, OntologyWarning):
        status.warn(message)
    else:
        say(f"warning: {message}")


class _Commands(click.Group):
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


@click.group(
    cls=_Commands,
    commands=[
        extract,
        harvest,
        explain,
        learn,
        classify,
        match,
        evaluate,
        query,
        ask,
        search,
        export,
        database,
        tables,
        articles,
        digest,
        appraise,
        text,
        check,
        ontology,
        serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ontobase")
def cli() -> None:
    """Extract records from documents with an ontology, write them as RDF, and query them."""


def main() -> None:
    # A document is a burst of objects that all live until it is done. Looking for garbage among them is time lost.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    cli(sys.argv[1:], prog_name="ontobase")
