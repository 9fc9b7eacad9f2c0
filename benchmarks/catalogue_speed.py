"""Time `ontobase extract document` against pdftitle, and on a long PDF against a short one.

    python benchmarks/catalogue_speed.py FOLDER

Times are CPU seconds of fresh processes on one core; the best of the rounds counts.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas
from usage import as_installed, measure, use_one_core

PDFTITLE = """
import contextlib, sys, pdftitle
for path in sys.argv[1:]:
    with contextlib.suppress(Exception):
        pdftitle.get_title_from_file(path, pdftitle.GetTitleParameters())
"""
COPIES = 40


def cpu_time(command, rounds):
    return min(measure([sys.executable, *command]).cpu for _ in range(rounds))


def per_file(command, files, rounds):
    """The whole time, and what a copy of each file adds, which leaves out all that is loaded once."""
    with tempfile.TemporaryDirectory() as folder:
        copies = [shutil.copy(path, Path(folder, f"{at}.pdf")) for at, path in enumerate(files)]
        whole, twice = cpu_time([*command, *files], rounds), cpu_time([*command, *files, *copies], rounds)
    return f"{whole:6.2f} s in all, {1000 * (twice - whole) / len(files):5.1f} ms for each further file"


def copies_of_a_report(folder, pages):
    canvas = Canvas(str(first := folder / f"{pages}-0.pdf"))
    canvas.setFont("Helvetica", 20)
    canvas.drawString(70, 800, "Storm Surges on Low Coasts")
    for page in range(pages):
        canvas.setFont("Helvetica", 10)
        for line in range(55):
            canvas.drawString(70, 750 - 12 * line, f"The gauge {page}-{line} shows how a surge depends on the wind.")
        canvas.showPage()
    canvas.save()
    for copy in range(1, COPIES):
        (folder / f"{pages}-{copy}.pdf").write_bytes(first.read_bytes())
    return sorted(map(str, folder.glob(f"{pages}-*.pdf")))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    use_one_core()
    as_installed()
    files, extract = sorted(map(str, arguments.folder.rglob("*.pdf"))), ["-m", "ontobase", "extract", "document"]
    print(f"{len(files)} PDFs")
    print("pdftitle ", per_file(["-c", PDFTITLE], files, arguments.rounds))
    print("ontobase ", per_file([*extract, "--jobs", "0"], files, arguments.rounds))
    print("a worker ", per_file([*extract, "--jobs", "1"], files, arguments.rounds))
    with tempfile.TemporaryDirectory() as folder:
        for pages in (5, 500):
            print(f"{pages:3} pages", per_file(extract, copies_of_a_report(Path(folder), pages), arguments.rounds))


if __name__ == "__main__":
    main()
