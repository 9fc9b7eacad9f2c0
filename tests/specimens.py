"""One small file of every format that is read, and the ways in which files get damaged."""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile
from email.message import EmailMessage
from functools import cache
from pathlib import Path

from office_files import office_layouts, zipped
from saving import data_files
from typesetting import paged_documents

ONTOLOGY = """
locale: en-GB
classes:
  Part:
    properties:
      name: {frame: title, count: 1}
      code: identifier
      price: money
      added: date
"""
HEADERS = ["name", "code", "price", "added"]
ROWS = [
    ["Café bell", "KT-1007", "£12.50", "14 March 2021"],
    ["Floor pump", "KT-2012", "£31.00", "25 April 2021"],
    ["Rear lamp", "KT-3120", "£27.80", "30 May 2022"],
]
TEXT = "\n\n".join("\n".join(f"{one}: {cell}" for one, cell in zip(HEADERS, row, strict=True)) for row in ROWS) + "\n"
_FIGURE = re.compile(rb"\d+(?:\.\d+)?")
_TAG = re.compile(rb"<[^<>]+>| [\w:]+=\"[^\"]*\"")
_ODD_FIGURES = [b"", b"0", b"-1", b"nan", b"inf", b"1e308", b"70000", b"4294967296", b"9" * 30, "²".encode()]


def _markup():
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in [HEADERS, *ROWS])
    product = json.dumps({"@type": "Product", "name": ROWS[0][0], "offers": {"price": 12.5}})
    lines = ["|".join(["", *row, ""]) for row in [HEADERS, ["---"] * 4, *ROWS]]
    return {
        "page.html": f'<html lang="en"><script type="application/ld+json">{product}</script><table>{table}</table>',
        "notes.txt": TEXT,
        "notes.md": "# Parts\n\n" + "\n".join(lines),
    }


def _boxed():
    """ALTO, PAGE and hOCR, with a box for each line."""
    lines = [(line, 100 + 50 * at, 100 + 18 * len(line)) for at, line in enumerate(TEXT.splitlines()) if line]
    alto = "".join(f'<TextLine><String CONTENT="{text}" HPOS="100" VPOS="{top}" WIDTH="{right - 100}" HEIGHT="30"/></TextLine>' for text, top, right in lines)  # fmt: skip
    page = "".join(f'<TextLine><Coords points="100,{top} {right},{top} {right},{top + 30} 100,{top + 30}"/><TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>' for text, top, right in lines)  # fmt: skip
    hocr = "".join(f'<span class="ocr_line" title="bbox 100 {top} {right} {top + 30}"><span class="ocrx_word" title="bbox 100 {top} {right} {top + 30}; x_wconf 96">{text}</span></span>' for text, top, right in lines)  # fmt: skip
    return {
        "alto.xml": f'<alto><Layout><Page WIDTH="1000" HEIGHT="1400"><PrintSpace><TextBlock ID="b" HPOS="90" VPOS="90" WIDTH="600" HEIGHT="800">{alto}</TextBlock></PrintSpace></Page></Layout></alto>',
        "page.xml": f'<PcGts><Page imageWidth="1000" imageHeight="1400"><TextRegion id="b"><Coords points="90,90 690,90 690,890 90,890"/>{page}</TextRegion></Page></PcGts>',
        "scan.hocr": f'<html><body><div class="ocr_page" title="bbox 0 0 1000 1400"><p class="ocr_par">{hocr}</p></div></body></html>',
    }


def _holders(members):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = "Jo <jo@example.org>", "Pièces", "Mon, 3 May 2021 10:00:00 +0200"
    mail.set_content(TEXT)
    mail.add_attachment(members["parts.csv"], maintype="text", subtype="csv", filename="pièces.csv")
    mail.set_boundary("part")
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    reply = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n" + TEXT.encode()
    record = b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Date: 2021-05-03T10:00:00Z\r\nWARC-Target-URI: http://shop.example/\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
    return {
        "letter.eml": bytes(mail),
        "inbox.mbox": (b"From jo@example.org Mon May  3 10:00:00 2021\n" + bytes(mail) + b"\n") * 2,
        "all.zip": zipped(members),
        "all.tar": tar.getvalue().rstrip(b"\0") + bytes(1536),
        "all.tar.xz": lzma.compress(tar.getvalue(), preset=0),
        "parts.csv.gz": gzip.compress(members["parts.csv"], mtime=0),
        "notes.txt.bz2": bz2.compress(TEXT.encode()),
        "crawl.warc": record % (len(reply), reply),
    }


@cache
def specimens():
    """The same three records, by a file's name."""
    data = data_files(HEADERS, ROWS)
    office = {name: one for name, one in office_layouts(HEADERS, ROWS).items() if not name.startswith("list")}
    members = {"parts.csv": data["commas.csv"], "more/notes.txt": TEXT.encode()}
    paged = paged_documents(HEADERS, ROWS)
    pdfs = {name: paged[name] for name in ("ruled.pdf", "sideways.pdf", "two pages.pdf", "labelled.pdf")}
    files = _markup() | _boxed() | data | office | pdfs | _holders(members)
    return {name: content.encode() if isinstance(content, str) else content for name, content in files.items()}


def saved_by_programs():
    return {one.stem: gzip.decompress(one.read_bytes()) for one in sorted(Path(__file__).parent.glob("office/saved/*.gz"))}  # fmt: skip


def damaged(content, chance):
    """Cut short, or with bytes flipped, lost, zeroed or doubled, or with an odd figure or a tag less."""
    if content.startswith(b"PK\3\4") and chance.random() < 0.8:
        return _with_damaged_part(content, chance)
    at, length = chance.randrange(len(content) + 1), chance.choice([1, 2, 4, 30, 512])
    match chance.choice(["cut", "flipped", "flipped", "lost", "filled", "doubled", "figure", "figure", "tag"]):
        case "cut":
            return content[:at]
        case "lost":
            return content[:at] + content[at + length :]
        case "filled":
            return content[:at] + chance.choice([b"\0", b"\xff"]) * length + content[at + length :]
        case "doubled":
            return content[: at + length] + content[at:]
        case "figure" if found := list(_FIGURE.finditer(content)):
            return _replaced(chance.choice(found), chance.choice(_ODD_FIGURES))
        case "tag" if found := list(_TAG.finditer(content)):
            return _replaced(chance.choice(found), b"")
    flipped = bytearray(content)
    used = [at for at, byte in enumerate(content) if byte]  # Binary formats are mostly padding.
    for at in chance.sample(used, min(len(used), chance.choice([1, 3, 10]))):
        flipped[at] ^= 1 << chance.randrange(8)
    return bytes(flipped)


def _replaced(found, by):
    return found.string[: found.start()] + by + found.string[found.end() :]


def _with_damaged_part(content, chance):
    """Damage to the zip itself would never get past its checksums."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    [name] = chance.choices(list(parts), [len(part) ** 0.5 + 1 for part in parts.values()])
    if chance.random() < 0.15:
        del parts[name]
    else:
        parts[name] = damaged(parts[name], chance)
    return zipped(parts)
