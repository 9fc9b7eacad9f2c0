"""Time `ontobase articles` against pdfplumber, which only extracts the text of the same PDFs.

    python benchmarks/article_speed.py PYTHON_WITH_PDFPLUMBER FOLDER... [--copies N]

pdfplumber is installed apart: `python -m venv peers && peers/bin/pip install pdfplumber`. Both run as fresh processes
on one core, turn by turn. CPU time counts, start-up and workers included, and of the rounds the best. Each file is
given `--copies` times, so that a few pages can stand for an issue.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from pdf_table_speed import run
from usage import ONTOBASE, as_installed, use_one_core

PDFPLUMBER = """
import sys, pdfplumber
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            print(len(page.extract_text()))
            page.close()
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--copies", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    as_installed()
    given = sorted(path for folder in arguments.folders for path in folder.rglob("*") if path.suffix.lower() == ".pdf")
    pages = arguments.copies * sum(len(pypdfium2.PdfDocument(path)) for path in given)
    with tempfile.TemporaryDirectory() as folder:
        files = [shutil.copy(path, Path(folder, f"{at}.pdf")) for at, path in enumerate(given * arguments.copies)]
        commands = {
            "ontobase": [*ONTOBASE, "articles", *files],
            "pdfplumber": [arguments.python, "-c", PDFPLUMBER, *files],
        }
        rounds = [{name: run(command) for name, command in commands.items()} for _ in range(arguments.rounds)]
    best = {name: min(one[name] for one in rounds) for name in commands}
    print(f"{pages} pages, {best['ontobase'][1]} articles")
    for name, (seconds, _) in best.items():
        ratio = best["pdfplumber"][0] / seconds
        print(f"{name:12} {seconds:6.2f} s {pages / seconds:6.1f} pages/s {ratio:5.2f} x pdfplumber")


if __name__ == "__main__":
    main()
