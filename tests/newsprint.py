"""Newspapers for tests. Each story is written to fill its place, and remembers what it says."""

import io
import random
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from typesetting import HEIGHT, Press

WIDTH, TALL, MARGIN, GUTTER, SIZE, STEP = 792, 1224, 30, 11, 9, 10.5
BODY, BOLD, SANS, ITALIC = "Times-Roman", "Helvetica-Bold", "Helvetica", "Times-Italic"
SUBJECTS = {
    "ferry": "ferry harbour captain passengers crossing engine timetable islanders",
    "library": "library readers shelves librarian novels lending catalogue children",
    "bridge": "bridge engineers girders traffic river concrete detour inspection",
    "orchard": "orchard apples growers frost harvest cider blossom pickers",
    "choir": "choir singers concert conductor rehearsal anthem organ audience",
    "clinic": "clinic nurses patients vaccine doctors waiting ward treatment",
    "rovers": "striker goalkeeper match league season supporters penalty trophy",
    "budget": "budget taxes treasurer deficit spending auditors reserves borrowing",
    "museum": "museum paintings curator gallery exhibition pottery visitors archive",
    "railway": "railway platform signals commuters drivers tickets junction carriage",
}
_FORMS = (
    "The {} will be ready for the {} before the end of the {} year.",
    "Nobody at the {} had expected the {} to matter so much to the {}.",
    "Last week the {} and the {} were discussed at length, along with the {}.",
    "Some say that the {} needs more {} than the {} can give.",
    "There is still no word on the {}, although the {} depends on the {}.",
)
_WRITERS = ("Maren Okafor", "Tomas Lindqvist", "Priya Raman", "Helen Whitcombe")


def prose(subject, chance):
    """Endless words, with None after each paragraph."""
    while True:
        for _ in range(chance.randint(1, 3)):
            yield from chance.choice(_FORMS).format(*chance.sample(SUBJECTS[subject].split(), 3)).split()
        yield None


@dataclass
class Told:
    """What a story says."""

    words: object
    headline: str | None
    deck: str | None = None
    byline: str | None = None
    paragraphs: list = field(default_factory=lambda: [[]])
    captions: list = field(default_factory=list)
    quotes: list = field(default_factory=list)
    asides: list = field(default_factory=list)
    ahead: list = field(default_factory=list)

    @property
    def text(self):
        return "\n\n".join(" ".join(words) for words in self.paragraphs if words)


class Newspaper:
    """Places are columns from 0, and points from the top. The options are the house style."""

    def __init__(self, seed=0, columns=5, justified=True, ruled=True, centred=False, order="stories"):
        self.chance, self.stories, self.pages = random.Random(seed), [], [[]]
        self.columns, self.justified, self.ruled, self.centred, self.order = columns, justified, ruled, centred, order
        self.column = (WIDTH - 2 * MARGIN - GUTTER * (columns - 1)) / columns

    def left(self, column):
        return MARGIN + column * (self.column + GUTTER)

    def width(self, span):
        return span * (self.column + GUTTER) - GUTTER

    def put(self, x, y, text, size=SIZE, font=BODY, spacing=0):
        self.pages[-1].append(("text", y, x, text, size, font, spacing))

    def stack(self, x, y, width, text, size, font, centred=False):
        """Wrapped lines from a top edge. It gives their bottom edge."""
        for line in simpleSplit(text, font, size, width):
            y += 1.1 * size
            self.put(x + centred * (width - stringWidth(line, font, size)) / 2, y - 0.25 * size, line, size, font)
        return y + 4

    def rule(self, x, y, width):
        self.pages[-1].append(("rule", y, x, width))

    def masthead(self, name="The Larkin Courier"):
        self.stack(MARGIN, 20, WIDTH - 2 * MARGIN, name, 60, "Times-Bold", centred=True)
        self.put(MARGIN, 105, "Vol. 41, No. 7", 9, SANS)
        self.put(330, 105, "Friday, March 12, 2021", 9, SANS)
        self.rule(MARGIN, 112, WIDTH - 2 * MARGIN)
        return self

    def turn(self, label=None):
        self.pages.append([])
        self.put(MARGIN, 40, f"Page {label or len(self.pages)}", 9, SANS)
        self.put(520, 40, "The Larkin Courier • Friday, March 12, 2021", 9, SANS)
        return self

    def photo(self, x, y, width, height, caption):
        self.pages[-1].append(("photo", y, x, width, height))
        return self.stack(x, y + height + 3, width, caption, 8, BOLD) + 6

    def story(self, subject, column, span, top, bottom, headline="", deck=None, byline=None, **features):
        headline = headline if headline != "" else f"New hope for the {subject}"
        told = Told(prose(subject, self.chance), headline, deck, byline)
        self.stories.append(told)
        return self.set(
            told, column, span, top, bottom, [(headline, 14 + 5 * span, BOLD), (deck, 13, ITALIC)], byline, **features
        )

    def rest(self, told, column, span, top, bottom, head, note, **features):
        return self.set(told, column, span, top, bottom, [(head, 22, BOLD)], note, **features)

    def set(
        self,
        told,
        column,
        span,
        top,
        bottom,
        heads,
        note,
        photo=None,
        quote=None,
        initial=False,
        jump=None,
        inset=None,
        box=None,
    ):
        """`photo` is its first column in the story and its span; `quote`, `inset` and `box` give a column to stand amid."""
        x = self.left(column)
        if self.ruled and top > 130:
            self.rule(x, top - 7, self.width(span))
        for text, size, font in heads:
            top = self.stack(x, top, self.width(span), text, size, font, self.centred) if text else top
        tops, gaps, middle = [top] * span, {}, (top + bottom) / 2 - 30
        if photo:
            told.captions.append("Volunteers at work on Monday morning.")
            under = self.photo(
                self.left(column + photo[0]), top + 2, self.width(photo[1]), (bottom - top) * 0.45, told.captions[-1]
            )
            tops[photo[0] : sum(photo)] = [under] * photo[1]
        if inset is not None:
            told.captions.append("A view from the hill.")
            gaps[inset] = middle - 4, self.photo(self.left(column + inset), middle, self.column, 50, told.captions[-1])
        if quote is not None:
            told.quotes.append("“We never thought that it would come to this.”")
            self.rule(left := self.left(column + quote), middle, self.column)
            self.rule(
                left, under := self.stack(left, middle + 4, self.column, told.quotes[-1], 14, ITALIC), self.column
            )
            gaps[quote] = middle - 6, under + 5
        if box is not None:
            told.asides += ["If you go", "Doors open at six. Tickets cost nothing, and there is tea."]
            under = self.stack(
                left := self.left(column + box) + 5, middle + 4, self.column - 10, told.asides[0], 13, BOLD
            )
            under = self.stack(left, under, self.column - 10, told.asides[1], 8.5, SANS)
            self.pages[-1].append(("frame", middle, left - 5, self.column, under - middle))
            gaps[box] = middle - 6, under + 5
        if note:
            tops[0] = self.stack(x, tops[0], self.column, note, 8.5, BOLD)
        slots = []
        for at, y in enumerate(tops):
            start, end = gaps.get(at, (0, 0))
            ys = (y + STEP * line for line in range(1, int((bottom - y) / STEP) + 1))
            slots += [(self.left(column + at), y, self.column) for y in ys if not start < y < end + SIZE]
        if jump:
            self.put(*slots.pop()[:2], jump, 8, BOLD)
        self._fill(told, slots, initial, is_whole=not jump)
        return told

    def _fill(self, told, slots, initial, is_whole):
        for at, (x, y, width) in enumerate(slots):
            indent = 10 * (not told.paragraphs[-1]) if not (initial and at < 3) else 26
            words, is_last = self._line(told, width - indent, may_end=not (initial and at < 3))
            told.paragraphs[-1] += words
            if is_whole and at == len(slots) - 1:
                told.paragraphs[-1][-1] = words[-1] = words[-1].rstrip(".,") + "."
            if initial and not at:
                self.put(x, y + 2 * STEP, words[0][0], 36, "Times-Bold")
                words[0] = words[0][1:]
            slack = width - indent - stringWidth(" ".join(words), BODY, SIZE)
            self.put(
                x + indent, y, " ".join(words), spacing=self.justified * (not is_last) * slack / max(len(words) - 1, 1)
            )
            told.paragraphs += [[]] * is_last

    def _line(self, told, width, may_end):
        words = []
        while True:
            word = told.ahead.pop() if told.ahead else next(told.words)
            if word is None and may_end:
                return words, True
            if word and stringWidth(" ".join([*words, word]), BODY, SIZE) > width:
                told.ahead.append(word)
                return words, False
            words += [word] if word else []

    def notice(self, column, top, head, text, size=13):
        """A short piece with given words, in one column. It gives its bottom edge."""
        top = self.stack(self.left(column), top, self.column, head, size, BOLD)
        return self.stack(self.left(column), top, self.column, text, SIZE, BODY) + 12

    def advert(self, column, span, top, bottom):
        x, width = self.left(column), self.width(span)
        self.pages[-1].append(("frame", top, x, width, bottom - top))
        top = self.stack(x + 8, top + 8, width - 16, "Spring sale!", 20, BOLD, centred=True)
        text = "Save 30% on all sofas and beds, now from only $299. Call 555-301-7788 today or visit www.example.com for more."
        self.stack(x + 8, top, width - 16, text, 11, SANS, centred=True)

    def pdf(self):
        press = Press(pagesize=(WIDTH, TALL))
        for marks in self.pages:
            press.translate(0, TALL - HEIGHT)
            for kind, y, x, *rest in sorted(marks, key=lambda mark: mark[1:3]) if self.order == "rows" else marks:
                if kind == "text":
                    press.put(x, y, *rest[:3], wordSpace=rest[3])
                elif kind == "rule":
                    press.line(x, HEIGHT - y, x + rest[0], HEIGHT - y)
                elif kind in ("frame", "shade"):
                    press.rect(x, HEIGHT - y - rest[1], *rest, stroke=kind == "frame", fill=kind == "shade")
                else:
                    _cropped_photo(press, x, HEIGHT - y - rest[1], *rest)
            press.turn()
        return press.pdf()

    def alto(self):
        """Its first page as OCR gives it: blocks in no order, with neither fonts nor rules."""
        blocks, pictures = [], []
        for kind, y, x, *rest in self.pages[0]:
            if kind == "photo":
                pictures.append(f"<Illustration {_place(x, y, *rest)}/>")
            elif kind == "text":
                last = blocks[-1][-1] if blocks else None
                if not (last and last[3] == rest[1] and 0 < y - last[0] < 1.3 * rest[1]):
                    blocks.append([])
                blocks[-1].append((y, x, *rest))
        marked = [
            f'<TextBlock ID="b{at}">{"".join(_alto_line(*line) for line in block)}</TextBlock>'
            for at, block in enumerate(blocks)
        ]
        self.chance.shuffle(marked)
        page = f'<Page WIDTH="{4 * WIDTH}" HEIGHT="{4 * TALL}"><PrintSpace>{"".join(marked + pictures)}</PrintSpace></Page>'
        return f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#"><Layout>{page}</Layout></alto>'.encode()


def _cropped_photo(press, x, y, width, height):
    """Larger than what shows of it, as a layout program places it."""
    saved = io.BytesIO()
    Image.new("L", (4, 4), 150).save(saved, "PNG")
    press.saveState()
    path = press.beginPath()
    path.rect(x, y, width, height)
    press.clipPath(path, stroke=0)
    press.drawImage(ImageReader(saved), x - 40, y - 90, width + 80, height + 130)
    press.restoreState()


def _place(*numbers):
    return 'HPOS="{:.0f}" VPOS="{:.0f}" WIDTH="{:.0f}" HEIGHT="{:.0f}"'.format(*(4 * number for number in numbers))


def _alto_line(y, x, text, size, font, spacing):
    strings = []
    for word in text.split():
        strings.append(
            f"<String CONTENT={quoteattr(word)} {_place(x, y - 0.75 * size, stringWidth(word, font, size), 0.95 * size)}/>"
        )
        x += stringWidth(f"{word} ", font, size) + spacing
    return f"<TextLine>{''.join(strings)}</TextLine>"


def random_page(seed, initials=True):
    """A front page, cut into rectangles at random, in a random house style."""
    chance = random.Random(seed)
    style = {name: chance.random() < 0.6 for name in ("justified", "ruled", "centred")}
    paper = Newspaper(
        seed, chance.randint(4, 6), order=chance.choice(["stories", "stories", "rows"]), **style
    ).masthead()
    places = [(0, paper.columns, 122, TALL - 30)]
    for _ in range(chance.randint(2, 6)):
        column, span, top, bottom = place = max(places, key=lambda one: one[1] * (one[3] - one[2]))
        places.remove(place)
        if span > 1 and (chance.random() < 0.45 or bottom - top < 450):
            cut = chance.randint(1, span - 1)
            places += [(column, cut, top, bottom), (column + cut, span - cut, top, bottom)]
        else:
            cut = top + (bottom - top) * chance.uniform(0.4, 0.6)
            places += [(column, span, top, cut - 8), (column, span, cut + 8, bottom)]
    for subject, place in zip(chance.sample(sorted(SUBJECTS), len(places)), places, strict=True):
        span, features = place[1], {"initial": chance.random() < 0.3 and initials}
        feature = chance.choice(["photo", "quote", "inset", None]) if place[3] - place[2] > 300 else None
        if feature:
            first = chance.randrange(span)
            features[feature] = (first, chance.randint(1, span - first)) if feature == "photo" else first
        deck = "Neighbours say that the wait was worth it" if chance.random() < 0.4 else None
        byline = f"By {chance.choice(_WRITERS)}" if chance.random() < 0.6 else None
        paper.story(subject, *place, deck=deck, byline=byline, **features)
    return paper
