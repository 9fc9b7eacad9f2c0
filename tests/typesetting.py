"""PDFs for tests. Places are counted from the top left of an A4 page, in points, to a text's baseline."""

import io

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842


class Press(Canvas):
    def __init__(self, **options):
        self._file = io.BytesIO()
        super().__init__(self._file, **{"pagesize": (WIDTH, HEIGHT), "invariant": True} | options)

    def put(self, x, y, text, size=10, font="Helvetica", **options):
        self.setFont(font, size)
        self.drawString(x, HEIGHT - y, text, **options)
        return self

    def stack(self, x, y, lines, step=13, **options):
        for number, line in enumerate(lines):
            self.put(x, y + number * step, line, **options)
        return self

    def rows(self, y, rows, columns=(60, 220, 340, 440), step=18, ruled=False, **options):
        for number, row in enumerate(rows):
            for x, text in zip(columns, row, strict=False):
                self.put(x, y + number * step, text, **options)
        if ruled:
            heights = [HEIGHT - y + 13 - number * step for number in range(len(rows) + 1)]
            self.grid([*(x - 5 for x in columns), 550], heights)
        return self

    def turn(self):
        self.showPage()
        return self

    def pdf(self, dated=False):
        """ReportLab always states a date, so its keys are spoilt where none is wanted."""
        self.save()
        content = self._file.getvalue()
        return (
            content if dated else content.replace(b"/CreationDate", b"/CreationXate").replace(b"/ModDate", b"/ModXate")
        )


def flowed(paragraphs, heading=False):
    """Paragraphs of lines down a page. With `heading`, the first line of each is large and bold."""
    press, y = Press().put(60, 70, "For sale", 20, "Helvetica-Bold"), 110
    for lines in paragraphs:
        press.put(60, y, lines[0], *((13, "Helvetica-Bold") if heading else ()))
        press.stack(60, y + 14, lines[1:], 14)
        y += 14 * len(lines) + 16
    return press.pdf()


def paged_documents(headers, rows):
    """The same rows in several layouts, by the names of their files."""
    sideways = Press()
    sideways.translate(HEIGHT, 0)
    sideways.rotate(90)
    labelled = [[f"{header}: {value}" for header, value in zip(headers, row, strict=True)] for row in rows]
    cut = (
        Press()
        .stack(60, 745, labelled[0])
        .stack(60, 810, labelled[1][:2], step=13)
        .turn()
        .stack(60, 60, labelled[1][2:])
    )
    for number, lines in enumerate(labelled[2:]):
        cut.stack(60, 99 + 65 * number, lines)
    return {
        "ruled.pdf": Press().rows(100, [headers, *rows], ruled=True).pdf(),
        "unruled.pdf": Press().rows(100, [headers, *rows]).pdf(),
        "sideways.pdf": sideways.rows(100, [headers, *rows]).pdf(),
        "two pages.pdf": Press().rows(740, [headers, rows[0]]).turn().rows(70, [headers, *rows[1:]]).pdf(),
        "labelled.pdf": flowed(labelled),
        "labelled over a break.pdf": cut.pdf(),
        "sections.pdf": flowed([[row[0], *lines[1:]] for row, lines in zip(rows, labelled, strict=True)], heading=True),
    }
