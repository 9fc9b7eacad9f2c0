"""Time a whole `ontobase extract` against what BeautifulSoup needs just to parse the same pages and get their text.

    python benchmarks/html_speed.py FOLDER [--ontology NAME]...

extruct, which reads only the pages' embedded data, is timed beside them. All run as fresh processes on one core, turn
by turn; the best of the rounds counts. Time is CPU time, with that of workers. Pages that occur twice are taken once.
"""

import argparse
import os
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from usage import ONTOBASE, as_installed, measure, use_one_core

import ontobase

PEER = """
import sys, time
{}
started = time.process_time()
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        {}
print(time.process_time() - started)
"""
PEERS = {
    "BeautifulSoup": PEER.format("from bs4 import BeautifulSoup", 'BeautifulSoup(file.read(), "lxml").get_text()'),
    "extruct": PEER.format(
        "import extruct",
        'extruct.extract(file.read(), syntaxes=["json-ld", "microdata", "opengraph", "rdfa"], errors="ignore")',
    ),
}


def pages_in(folders):
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in (".html", ".htm"))
    return [str(path) for path in {sha256(path.read_bytes()).digest(): path for path in files}.values()]


def time_peer(program, pages):
    """Without its start-up, which ontobase's time includes."""
    return float(measure([sys.executable, "-c", program, *pages]).out)


def time_extract(ontology, sources):
    with tempfile.TemporaryDirectory() as folder:
        return measure([*ONTOBASE, "extract", ontology, *sources, "-o", f"{folder}/records.jsonl"]).cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--ontology", action="append")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    as_installed()
    pages = pages_in(arguments.folders)
    ontologies = arguments.ontology or [name for name in ontobase.bundled_ontologies() if "document" not in name]
    rounds = [
        [
            *(time_peer(program, pages) for program in PEERS.values()),
            *(time_extract(name, pages) for name in ontologies),
        ]
        for _ in range(arguments.rounds)
    ]
    times = [min(own) for own in zip(*rounds, strict=True)]
    print(f"{len(pages)} pages, {sum(map(os.path.getsize, pages)) / 1e6:.0f} MB")
    for name, seconds in zip([*PEERS, *ontologies], times, strict=True):
        print(f"{name:14} {seconds:6.2f} s  {seconds / times[0]:.2f} of BeautifulSoup's time")


if __name__ == "__main__":
    main()
