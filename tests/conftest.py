import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from decimal import Decimal
from types import SimpleNamespace

import pytest
from hypothesis import settings
from loopback import serving
from warm import warm_command

import ontobase
from ontobase.output import to_json

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def ontology_of(properties, header=""):
    """An ontology of one class, from the YAML of its properties."""
    body = "".join(f"      {line.strip()}\n" for line in properties.strip().splitlines())
    return ontobase.parse_ontology(f"{header}\nclasses:\n  Thing:\n    properties:\n{body}")


@pytest.fixture
def found():
    """Extract from one document, and give each record's values as JSON Lines has them."""

    def extract(ontology, document, *, header="", name=None, warnings=False, **options):
        if isinstance(ontology, str) and "classes:" in ontology:
            ontology = ontobase.parse_ontology(ontology)
        elif isinstance(ontology, str) and ":" in ontology:
            ontology = ontology_of(ontology, header)
        records = ontobase.extract(ontology, ontobase.Content(document, name), **options)
        objects = [json.loads(to_json(record), parse_float=Decimal) for record in records]
        kept = ("_warnings",) if warnings else ()
        return [{key: value for key, value in one.items() if key[0] != "_" or key in kept} for one in objects]

    return extract


def read_at_start_up():
    return {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "LANG", "LC_", "TZ"))}


@pytest.fixture(scope="session")
def launcher():
    with warm_command() as (line, descriptor):
        yield line, descriptor, read_at_start_up()


@pytest.fixture
def command(tmp_path, launcher):
    """Run `ontobase` as a user would, in a folder of its own. Given `env` or `cold=True`, it starts a new interpreter."""

    def run(*arguments, stdin=b"", cwd=tmp_path, cold=False, **options):
        line, descriptor, settings = launcher
        cold = cold or options or settings != read_at_start_up()
        line = [*([sys.executable, "-m", "ontobase"] if cold else line), *map(str, arguments)]
        options.setdefault("pass_fds", [descriptor])
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=cwd, timeout=120, **options)
        done.out, done.err = done.stdout.decode("utf-8", "replace"), done.stderr.decode("utf-8", "replace")
        return done

    return run


@pytest.fixture
def serve(monkeypatch):
    """Start servers on loopback, which no proxy stands in front of."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ExitStack() as stack:
        yield lambda site, robots=None: stack.enter_context(serving(site, robots))


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the fetcher asks for, which then take no time."""
    asked = []
    clock = SimpleNamespace(sleep=asked.append, monotonic=lambda: time.monotonic() + sum(asked), time=time.time)
    monkeypatch.setattr("ontobase.sources.fetcher.time", clock)
    return asked
