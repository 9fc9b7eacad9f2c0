"""Peak memory and time for a long PDF: of prose with running headers, and of one table that goes on over all pages.

Run: .venv/bin/python benchmarks/long_pdf.py [PAGES]
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from usage import ONTOBASE, measure

ONTOLOGY = """
classes:
  Article:
    properties:
      code: {pattern: '\\b[A-Z]{2}-\\d{6}\\b', count: 1}
      price: {frame: money, count: 1}
"""
WORDS = "the of a mill river valley council town narrow old stone wheel was in and keeps under bridge".split()
ROWS = 40


def write(kind: str, pages: int, path: str) -> None:
    from reportlab.pdfgen.canvas import Canvas

    chance, canvas = random.Random(1), Canvas(path)
    for page in range(pages):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(60, 810, "Catalogue of the estate")
        canvas.drawString(280, 30, f"Page {page + 1}")
        for row in range(ROWS):
            code, price = f"AB-{page * ROWS + row:06}", f"${chance.randrange(10, 999)}.50"
            if kind == "table":
                cells = (code, " ".join(chance.choices(WORDS, k=4)), price) if row else ("Code", "Name", "Price")
                for x, text in zip((60, 180, 460), cells, strict=True):
                    canvas.drawString(x, 760 - 17 * row, text)
            else:
                text = " ".join(chance.choices(WORDS, k=14)) if row % 8 else f"Lot {code} is offered at {price}."
                canvas.drawString(60, 760 - 14 * row - row // 8 * 20, text)
        canvas.showPage()
    canvas.save()


def main() -> None:
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as folder:
        ontology, pdf, records = (Path(folder, name) for name in ("article.yaml", "long.pdf", "records.jsonl"))
        ontology.write_text(ONTOLOGY)
        for kind, expected in (("prose", pages * ROWS // 8), ("table", pages * (ROWS - 1))):
            # In a process of its own, as a child's peak memory starts at its parent's.
            subprocess.run([sys.executable, __file__, "--write", kind, str(pages), pdf], check=True)
            used = measure([*ONTOBASE, "extract", ontology, pdf, "-o", records], every=0.25)
            seconds, megabytes = used.cpu, used.peak
            with records.open("rb") as lines:
                count = sum(1 for _ in lines)
            print(
                f"{kind}: {pages:,} pages, {count:,} of {expected:,} records, {megabytes:.0f} MB, "
                f"{pages / seconds:.0f} pages a second of CPU time"
            )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        write(sys.argv[2], int(sys.argv[3]), sys.argv[4])
    else:
        main()
