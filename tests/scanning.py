"""Pages for tests: drawn as a PDF, scanned from that, or written as ALTO."""

import io
import os
import shutil
from xml.sax.saxutils import quoteattr

import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

needs_ocr = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("ONTOBASE_REQUIRE_OCR"),
    reason="Tesseract is not installed: apt install tesseract-ocr",
)


def drawn(texts, boxes=(), crosses=(), size=(595, 842)):
    """A PDF of `(left, baseline, text)`, measured from the top. A text that starts with `*` is bold."""
    file = io.BytesIO()
    canvas, height = Canvas(file, pagesize=size, invariant=True), size[1]
    for left, baseline, text in texts:
        canvas.setFont("Helvetica-Bold" if text.startswith("*") else "Helvetica", 11)
        canvas.drawString(left, height - baseline, text.removeprefix("*"))
    for left, top, right, bottom in boxes:
        canvas.rect(left, height - bottom, right - left, bottom - top)
    for left, top, right, bottom in crosses:
        canvas.lines([(left, height - top, right, height - bottom), (left, height - bottom, right, height - top)])
    canvas.save()
    return file.getvalue()


def scanned(pdf):
    """Its first page, at 216 dots to the inch."""
    return pypdfium2.PdfDocument(pdf)[0].render(3, grayscale=True).to_pil().convert("L")


def saved(picture, format, **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def till_roll(text, slope=0.0):
    """ALTO of monospaced lines, in which two spaces part the pieces of a row."""
    lines = []
    for row, line in enumerate(text.strip("\n").splitlines()):
        at = 0
        for piece in filter(None, map(str.strip, line.split("  "))):
            at = line.index(piece, at)
            left, width = 20 + 10 * at, 10 * len(piece)
            top = 40 + 26 * row + slope * (left + width / 2)
            box = f'HPOS="{left}" VPOS="{top:.0f}" WIDTH="{width}" HEIGHT="20"'
            lines.append(f"<TextLine {box}><String CONTENT={quoteattr(piece)} {box}/></TextLine>")
            at += len(piece)
    page = f'<Page WIDTH="460" HEIGHT="{26 * len(text.splitlines()) + 80}"><TextBlock ID="b">{"".join(lines)}</TextBlock></Page>'
    return f"<alto><Layout>{page}</Layout></alto>".encode()
