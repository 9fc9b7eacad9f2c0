"""Time `ontobase tables` against pdfplumber and Camelot on the PDFs in some folders.

    python benchmarks/pdf_table_speed.py PYTHON_WITH_PEERS FOLDER...

The peers are installed apart: `python -m venv peers && peers/bin/pip install pdfplumber camelot-py`. All run as fresh
processes on one core, turn by turn, with their default settings. CPU time counts, start-up included, and of the rounds
the best. Camelot is slow, and runs once.
"""

import argparse
from pathlib import Path

import pypdfium2
from usage import ONTOBASE, as_installed, measure, use_one_core

PDFPLUMBER = """
import sys, pdfplumber
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            for table in page.extract_tables():
                print(len(table))
            page.close()
"""
CAMELOT = """
import sys, camelot
for path in sys.argv[1:]:
    for table in camelot.read_pdf(path, pages="all", flavor={!r}):
        print(len(table.data))
"""


def run(command):
    """Its CPU seconds, and how many tables it found."""
    used = measure(command)
    return used.cpu, used.out.count(b"\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    as_installed()
    files = sorted(path for folder in arguments.folders for path in folder.rglob("*") if path.suffix.lower() == ".pdf")
    pages = sum(len(pypdfium2.PdfDocument(path)) for path in files)
    commands = {
        "ontobase": [*ONTOBASE, "tables", *files],
        "pdfplumber": [arguments.python, "-c", PDFPLUMBER, *files],
    }
    rounds = [{name: run(command) for name, command in commands.items()} for _ in range(arguments.rounds)]
    best = {name: min(one[name] for one in rounds) for name in commands}
    for flavor in ("lattice", "stream"):
        best[f"Camelot {flavor}"] = run([arguments.python, "-c", CAMELOT.format(flavor), *files])
    print(f"{len(files)} files, {pages} pages")
    for name, (seconds, count) in best.items():
        ratio = best["pdfplumber"][0] / seconds
        print(f"{name:16} {seconds:6.2f} s {pages / seconds:6.1f} pages/s {ratio:5.2f} x pdfplumber {count:4} tables")


if __name__ == "__main__":
    main()
