"""Register pages as a transcription program saves them, drawn from rows of invented entries."""

import random
from itertools import accumulate
from xml.sax.saxutils import escape

LINE, LETTER, TOP = 40, 14, 400


class Drawing:
    """`|` breaks a cell's text into lines. Each box is tilted by `skew`, and each line is off by up to `shake`."""

    def __init__(self, outlined=True, skew=0.0, shake=0, seed=0):
        self.outlined, self.skew, self.shake, self.random = outlined, skew, shake, random.Random(seed)
        self.regions = []
        self.boxes = {}

    def tilted(self, left, top, right, bottom):
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return [(round(300 + x - self.skew * y), round(300 + y + self.skew * x)) for x, y in corners]

    def line(self, text, left, top, upright=False):
        left, top = (at + self.random.randint(-self.shake, self.shake) for at in (left, top))
        width, height = (LINE, LETTER * len(text)) if upright else (LETTER * len(text) + 10, LINE)
        return text, self.tilted(left, top, left + width, top + height)

    def cell(self, box, text="", name=None, upright=False):
        """A line that starts with spaces is indented."""
        starts = [(one.strip(), 20 * (len(one) - len(one.lstrip()))) for one in text.split("|") if one]
        lines = [
            self.line(one, box[0] + 15 + indent, box[1] + 10 + at * (LINE + 5), upright)
            for at, (one, indent) in enumerate(starts)
        ]
        corners = self.tilted(*box)
        self.regions.append((corners, lines))
        xs, ys = zip(*corners, strict=True)
        self.boxes[name] = [min(xs), min(ys), max(xs), max(ys)]

    def table(self, widths, headings, rows, height=150, left=0):
        """A row's cell that is None is covered by the one above it."""
        edges = list(accumulate(widths, initial=left))
        for at, text in enumerate(headings):
            self.cell((edges[at], TOP - 170, edges[at + 1], TOP), text)
        heights = [height or 55 * max(1, *((text or "").count("|") + 1 for text in row)) for row in rows]
        tops = list(accumulate(heights, initial=TOP))
        for number, row in enumerate(rows):
            for at, text in enumerate(row):
                end = next((below for below in range(number + 1, len(rows)) if rows[below][at] is not None), len(rows))
                if text is not None:
                    self.cell((edges[at], tops[number], edges[at + 1], tops[end]), text, (number, at))
        return self

    def markup(self):
        whole = [(0, 0), (4000, 0), (4000, 3000), (0, 3000)], [line for _, lines in self.regions for line in lines]
        regions = list(self.regions) if self.outlined else [whole]
        for own in (regions, whole[1]):
            self.random.shuffle(own)
        written = "".join(
            f'<TextRegion id="r{at}">{_coords(corners)}{"".join(_line(*one) for one in lines)}</TextRegion>'
            for at, (corners, lines) in enumerate(regions)
        )
        return f'<Page imageFilename="p.jpg" imageWidth="4000" imageHeight="3000">{written}</Page>'

    def save(self, folder, *others):
        path = folder / "register.xml"
        pages = "".join(one.markup() for one in (self, *others))
        space = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15"
        path.write_text(f'<?xml version="1.0" encoding="utf-8"?><PcGts xmlns="{space}">{pages}</PcGts>', "utf-8")
        return path


def _coords(corners):
    return f'<Coords points="{" ".join(f"{x},{y}" for x, y in corners)}"/>'


def _line(text, corners):
    return f"<TextLine>{_coords(corners)}<TextEquiv><Unicode>{escape(text)}</Unicode></TextEquiv></TextLine>"
