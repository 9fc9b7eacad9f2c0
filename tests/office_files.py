"""Save one outline as each kind of office file. A block is a kind (title, h, p, li, table) and its text or rows."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

OOXML = "http://schemas.openxmlformats.org"
RELATION = f"{OOXML}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:r="{RELATION}" xmlns:a="{OOXML}/drawingml/2006/main" '
    f'xmlns:p="{OOXML}/presentationml/2006/main" xmlns:mc="{OOXML}/markup-compatibility/2006"'
)
_PREFIXES = {name: name for name in ("office", "style", "text", "table", "presentation")}
_PREFIXES |= {"draw": "drawing", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
ODF = " ".join(f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in _PREFIXES.items())


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def relations(*targets):
    """Each is a kind and a target, which is its id too."""
    each = (f'<Relationship Id="{target}" Type="{RELATION}/{kind}" Target="{target}"/>' for kind, target in targets)
    return f'<Relationships xmlns="{OOXML}/package/2006/relationships">{"".join(each)}</Relationships>'


def docx_parts(body, styles="", **others):
    """`others` are parts such as `header1`, by their content."""
    kinds = {name: name.rstrip("0123456789") for name in others}
    return {
        "_rels/.rels": relations(("officeDocument", "word/document.xml")),
        "word/_rels/document.xml.rels": relations(("styles", "styles.xml"), *((kinds[one], f"{one}.xml") for one in others)),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
    } | {f"word/{name}.xml": f"<w:{kinds[name]} {NAMESPACES}>{own}</w:{kinds[name]}>" for name, own in others.items()}  # fmt: skip


def docx_of(body, styles="", **others):
    return zipped(docx_parts(body, styles, **others))


def w_run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def w_paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{w_run(text)}</w:p>"


def _grid(rows, row, cell):
    return "".join(row.format("".join(map(cell, cells))) for cells in rows)


def docx(blocks):
    settings = {"title": '<w:pStyle w:val="T"/>', "h": '<w:outlineLvl w:val="1"/>', "li": "<w:numPr/>", "p": ""}
    body = (
        "<w:tbl>" + _grid(own, "<w:tr>{}</w:tr>", lambda text: f"<w:tc>{w_paragraph(text)}</w:tc>") + "</w:tbl>"
        if kind == "table"
        else w_paragraph(own, settings[kind])
        for kind, own in blocks
    )
    return docx_of("".join(body), '<w:style w:styleId="T"><w:name w:val="Title"/></w:style>')


def pptx_of(*trees):
    names = [f"s{index}.xml" for index in range(len(trees))]
    listed = "".join(f'<p:sldId r:id="{name}"/>' for name in names)
    return zipped({
        "_rels/.rels": relations(("officeDocument", "ppt/presentation.xml")),
        "ppt/_rels/presentation.xml.rels": relations(*(("slide", name) for name in names)),
        "ppt/presentation.xml": f"<p:presentation {NAMESPACES}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>",
    } | {
        f"ppt/{name}": f"<p:sld {NAMESPACES}><p:cSld><p:spTree>{tree}</p:spTree></p:cSld></p:sld>"
        for name, tree in zip(names, trees, strict=True)
    })  # fmt: skip


def _slides(blocks):
    """Each heading starts a slide. A slide is its title, its lines and its table's rows."""
    slides = []
    for kind, own in blocks:
        if kind in ("title", "h"):
            slides.append((own, [], []))
        else:
            slides[-1][1 + (kind == "table")].extend(own if kind == "table" else [own])
    return slides


def pptx(blocks):
    def text(*lines):
        return "".join(f"<a:p><a:r><a:t>{escape(line)}</a:t></a:r></a:p>" for line in lines)

    def shape(kind, lines):
        about = f'<p:nvSpPr><p:cNvPr id="{len(kind)}"/><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>'
        return f"<p:sp>{about}<p:txBody>{text(*lines)}</p:txBody></p:sp>"

    def table(rows):
        cells = _grid(rows, "<a:tr>{}</a:tr>", lambda one: f"<a:tc><a:txBody>{text(one)}</a:txBody></a:tc>")
        return f'<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="9"/></p:nvGraphicFramePr><a:tbl>{cells}</a:tbl></p:graphicFrame>'

    return pptx_of(
        *(shape("body", lines) + shape("title", [title]) + table(rows) for title, lines, rows in _slides(blocks))
    )


def odf_of(kind, body, automatic="", shared="", **others):
    return zipped({
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "styles.xml": f"<office:document-styles {ODF}>{shared}</office:document-styles>",
        "content.xml": f"<office:document-content {ODF}><office:automatic-styles>{automatic}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
    } | others)  # fmt: skip


def _odf_table(rows):
    def cell(text):
        return f"<table:table-cell><text:p>{escape(text)}</text:p></table:table-cell>"

    return f"<table:table>{_grid(rows, '<table:table-row>{}</table:table-row>', cell)}</table:table>"


def odt(blocks):
    forms = {
        "title": '<text:p text:style-name="Title">{}</text:p>',
        "h": "<text:h>{}</text:h>",
        "p": "<text:p>{}</text:p>",
    }
    forms["li"] = "<text:list><text:list-item><text:p>{}</text:p></text:list-item></text:list>"
    body = (_odf_table(own) if kind == "table" else forms[kind].format(escape(own)) for kind, own in blocks)
    return odf_of("text", "".join(body), shared='<office:styles><style:style style:family="paragraph" style:name="Title"/></office:styles>')  # fmt: skip


def odp(blocks):
    def frame(kind, lines):
        text = "".join(f"<text:p>{escape(line)}</text:p>" for line in lines)
        return f'<draw:frame presentation:class="{kind}"><draw:text-box>{text}</draw:text-box></draw:frame>'

    pages = (
        f"<draw:page>{frame('outline', lines)}{frame('title', [title])}<draw:frame>{_odf_table(rows)}</draw:frame></draw:page>"
        for title, lines, rows in _slides(blocks)
    )
    return odf_of("presentation", "".join(pages))


def rtf(blocks):
    def row(cells):
        edges = "".join(rf"\cellx{2000 * index + 2000}" for index in range(len(cells)))
        return rf"\trowd{edges}" + "".join(rf"\pard\intbl {text}\cell" for text in cells) + r"\row"

    settings = {"title": r"\s1", "h": r"\outlinelevel1", "li": r"\ls1", "p": ""}
    body = ("".join(map(row, own)) if kind == "table" else rf"\pard{settings[kind]} {own}\par" for kind, own in blocks)
    return (r"{\rtf1\ansi{\stylesheet{Normal;}{\s1 Title;}}" + "\n".join(body) + "}").encode("cp1252")


def compound(streams):
    """A compound file. Streams are padded to 4,096 bytes, which keeps them out of the store for small ones."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    contents = [content.ljust(max(4096, -(-len(content) // 512) * 512), b"\0") for content in streams.values()]

    def entry(name, kind, right, child, start, size):
        named = struct.pack("<64sHBB", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1)
        return named + struct.pack("<III36xIQ", free, right, child, start, size)

    table, directory = [0xFFFFFFFD, end], entry("Root Entry", 5, free, 1, end, 0)
    for index, (name, content) in enumerate(zip(streams, contents, strict=True), 1):
        directory += entry(name, 2, index + 1 if index < len(streams) else free, free, len(table), len(content))
        table += [*range(len(table) + 1, len(table) + len(content) // 512), end]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0)  # fmt: skip
    sectors = struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + directory.ljust(512, b"\0")
    return header.ljust(512, b"\xff") + sectors + b"".join(contents)


def _symbol_runs(symbols, length):
    """A page of runs, in which the characters at some positions are signs of the first font."""
    cuts = sorted({0, length, *symbols, *(at + 1 for at in symbols)})
    page = bytearray(struct.pack(f"<{len(cuts)}I", *(1024 + 2 * at for at in cuts)).ljust(511, b"\0"))
    for index, (at, code) in enumerate(symbols.items()):
        page[4 * len(cuts) + cuts.index(at)] = 100 + 4 * index
        struct.pack_into("<BHHH", page, 200 + 8 * index, 6, 0x6A09, 0, code)
    return bytes([*page, len(cuts) - 1])


def doc(blocks, flags=0, symbols=None):
    """Each paragraph gets a page of modifiers to itself."""
    in_table, ends_row = b"\0\0\x16\x24\1", b"\0\0\x16\x24\1\x17\x24\1"
    modifiers = {"title": b"\1\0", "h": b"\0\0\x40\x26\1", "li": b"\0\0\x0b\x46\1\0", "p": b"\0\0"}
    paragraphs = []
    for kind, own in blocks:
        for cells in own if kind == "table" else ():
            paragraphs += [*((f"{text}\7", in_table) for text in cells), ("\7", ends_row)]
        paragraphs += [] if kind == "table" else [(f"{own}\r", modifiers[kind])]
    text, starts, pages = "".join(one for one, _ in paragraphs), [1024], b""
    for one, own in paragraphs:
        starts.append(starts[-1] + 2 * len(one))
        padded = own + b"\0" * (len(own) % 2)
        pages += (struct.pack("<IIB13xBB", *starts[-2:], 11, 0, len(padded) // 2) + padded).ljust(511, b"\0") + b"\1"
    first = starts[-1] // 512 + 1
    title = struct.pack("<HH6xH", 62, 0xFFF1, 5) + "Titel\0".encode("utf-16-le")
    structures = {
        1: struct.pack("<HHH8xH4xHH", 18, 2, 10, 1, 0, len(title)) + title,
        12: struct.pack("<3I", 1024, starts[-1], first + len(paragraphs)),
        15: (bytes(4) + b"\x35".ljust(40, b"\0") + "Symbol\0".encode("utf-16-le")),
        13: struct.pack(f"<{2 * len(starts) - 1}I", *starts, *range(first, first + len(paragraphs))),
        33: struct.pack("<BIIIHIH", 2, 16, 0, len(text), 0, 1024, 0),
    }
    header, table = bytearray(1024), b""
    struct.pack_into("<HH6xH64xI", header, 0, 0xA5EC, 0xC1, flags, len(text))
    for index, content in structures.items():
        struct.pack_into("<II", header, 154 + 8 * index, len(table), len(content))
        table += content
    main = (bytes(header) + text.encode("utf-16-le")).ljust(512 * first, b"\0") + pages
    return compound({"WordDocument": main + _symbol_runs(symbols or {}, len(text)), "0Table": table})


def ppt(blocks, token=0xE391C05F):
    def record(kind, *content, instance=0):
        return struct.pack("<HHI", instance << 4, kind, sum(map(len, content))) + b"".join(content)

    def shape(kind, text, *others):
        return record(0xF004, *others, record(0xF00D, record(3999, struct.pack("<I", kind)), record(4000, text.encode("utf-16-le"))))  # fmt: skip

    def table(rows):
        cells = (
            shape(4, text, record(0xF00F, struct.pack("<4i", 800 * x, 200 * y, 800 * x + 800, 200 * y + 200)))
            for y, cells in enumerate(rows)
            for x, text in enumerate(cells)
        )
        return record(0xF003, record(0xF004, record(0xF122, struct.pack("<HI", 0x39F, 1), instance=1)), *cells)

    slides = [
        record(1006, record(1036, record(0xF002, record(0xF003, shape(1, "\r".join(lines)), shape(0, title), table(rows)))))
        for title, lines, rows in _slides(blocks)
    ]  # fmt: skip
    entries = (record(1011, struct.pack("<I8xI4x", index + 2, index + 256)) for index in range(len(slides)))
    objects = [record(1000, record(4080, *entries)), *slides]
    offsets = [sum(map(len, objects[:index])) for index in range(len(objects) + 1)]
    directory = record(6002, struct.pack(f"<{len(offsets)}I", len(objects) << 20 | 1, *offsets[:-1]))
    edit = record(4085, struct.pack("<8xIII8x", 0, offsets[-1], 1))
    user = record(4086, struct.pack("<III", 20, token, offsets[-1] + len(directory)))
    return compound({"Current User": user, "PowerPoint Document": b"".join(objects) + directory + edit})


WRITERS = {"docx": docx, "pptx": pptx, "odt": odt, "odp": odp, "rtf": rtf, "doc": doc, "ppt": ppt}


def office_layouts(headers, rows):
    """The same records in three layouts and every format, by a file's name."""
    labelled = [[("h", row[0]), *(("p", f"{header}: {cell}") for header, cell in zip(headers[1:], row[1:], strict=True))] for row in rows]  # fmt: skip
    outlines = {
        "table": [("table", [headers, *rows])],
        "sections": [block for section in labelled for block in section],
        "list": [("li", " - ".join(row)) for row in rows],
    }
    return {
        f"{name}.{suffix}": write([("title", "For sale"), *blocks])
        for name, blocks in outlines.items()
        for suffix, write in WRITERS.items()
    }
