"""Time `ontobase.match` against Valentine's Coma with instances, on the same pairs of CSV files.

    python -m venv build/valentine && build/valentine/bin/pip install valentine
    build/valentine/bin/python -m nltk.downloader stopwords
    python benchmarks/match_speed.py build/valentine/bin/python FOLDER...

A pair is a folder with a source.csv and a target.csv, at any depth, or a line of a gold.jsonl that gives the paths
`source` and `target`. Each matcher does all pairs in one fresh process on one core, turn by turn, and the best of the
rounds counts. The time is CPU time, with the reading of the files and without the imports.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from html_speed import use_one_core

TIMER = """
import json, sys, time
started = time.process_time()
for source, target in json.load(sys.stdin):
    match(source, target)
print(time.process_time() - started)
"""
OURS = "from ontobase import match"
COMA = """
import pandas
from nltk.corpus import stopwords
from valentine import valentine_match
from valentine.algorithms import Coma

stopwords.words("english")  # If they are missing, fail here: Valentine would go and download them.

def match(*paths):
    return valentine_match([pandas.read_csv(path) for path in paths], Coma(use_instances=True))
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
    return float(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="a Python that has Valentine")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    for folder in arguments.folders:
        pairs = pairs_in(folder)
        if not pairs:
            sys.exit(f"{folder} holds no pair of CSV files")
        matchers = ((sys.executable, OURS), (arguments.python, COMA))
        rounds = [[seconds(*matcher, pairs) for matcher in matchers] for _ in range(arguments.rounds)]
        ours, coma = map(min, zip(*rounds, strict=True))
        print(f"{folder.name}: {len(pairs)} pairs, ontobase {ours:.2f} s, Coma {coma:.2f} s, ratio {coma / ours:.1f}")


if __name__ == "__main__":
    main()
