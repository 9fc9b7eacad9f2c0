"""Time the matcher against Valentine's Coma with instances, on the same pairs of CSV files.

    python -m venv build/valentine && build/valentine/bin/pip install valentine
    build/valentine/bin/python -m nltk.downloader stopwords
    python benchmarks/match_speed.py build/valentine/bin/python FOLDER...

A pair is a folder with a source.csv and a target.csv, at any depth, or a line of a gold.jsonl that gives the paths
`source` and `target`. Each matcher does all pairs in one fresh process on one core, turn by turn, and the best of the
rounds counts. Times are CPU seconds without the imports: for the matching alone, and with the reading of the files.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from usage import use_one_core

TIMER = """
import json, sys, time
reading = matching = 0
for paths in json.load(sys.stdin):
    started = time.process_time()
    tables = [read(path) for path in paths]
    ready = time.process_time()
    match(*tables)
    reading, matching = reading + ready - started, matching + time.process_time() - ready
print(matching, reading + matching)
"""
OURS = """
from ontobase.matching.matcher import match_schemas
from ontobase.matching.schema import of_sheet
from ontobase.readers import read_sheets
from ontobase.readers.data import csv
from ontobase.sources import from_path

def read(path):
    sheet = next(iter(read_sheets(from_path(path))))
    sheet.sample  # Rows are read when they are first asked for.
    return sheet

def match(source, target):
    return match_schemas(of_sheet(source), of_sheet(target))
"""
COMA = """
from nltk.corpus import stopwords
from pandas import read_csv as read
from valentine import valentine_match
from valentine.algorithms import Coma

stopwords.words("english")  # If they are missing, fail here: Valentine would go and download them.

def match(*tables):
    return valentine_match(tables, Coma(use_instances=True))
"""


def pairs_in(folder):
    pairs = {(path, path.with_name("target.csv")) for path in folder.rglob("source.csv")}
    for gold in folder.rglob("gold.jsonl"):
        lines = map(json.loads, gold.read_text("utf-8").splitlines())
        pairs.update((gold.parent / line["source"], gold.parent / line["target"]) for line in lines)
    return sorted((str(source), str(target)) for source, target in pairs if target.suffix == ".csv" and target.exists())


def seconds(python, matcher, pairs):
    done = subprocess.run(
        [python, "-c", matcher + TIMER], input=json.dumps(pairs), stdout=subprocess.PIPE, text=True, check=True
    )
    return [float(figure) for figure in done.stdout.split()]


def report(name, ours, ours_read, coma, coma_read):
    alone = f"ontobase {ours:.2f} s, Coma {coma:.2f} s, ratio {coma / ours:.1f}"
    print(f"{name}: {alone}; with reading {ours_read:.2f} s, {coma_read:.2f} s, ratio {coma_read / ours_read:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="a Python that has Valentine")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    totals = [0.0] * 4
    for folder in arguments.folders:
        pairs = pairs_in(folder)
        if not pairs:
            sys.exit(f"{folder} holds no pair of CSV files")
        matchers = ((sys.executable, OURS), (arguments.python, COMA))
        rounds = [[one for matcher in matchers for one in seconds(*matcher, pairs)] for _ in range(arguments.rounds)]
        best = list(map(min, zip(*rounds, strict=True)))
        totals = [total + one for total, one in zip(totals, best, strict=True)]
        report(f"{folder.name}, {len(pairs)} pairs", *best)
    report("all", *totals)


if __name__ == "__main__":
    main()
