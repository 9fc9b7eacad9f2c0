"""Which lines of a first page belong together, as those of a title do."""

import re
from functools import cache
from itertools import islice

from ontobase.recognize.front.page import FrontPage, Piece, plain_words
from ontobase.recognize.front.people import as_issuer, is_byline, names_a_work
from ontobase.values.bylines import is_common
from ontobase.values.words import ordinals, words

_MOST_RUNS = 12
_MOST_LINES = 7
LABELLED = re.compile(r"[^\W\d][\w .]{1,20}[:：]")
_YEARS = re.compile(r"\d{4}(?: ?[-–/] ?\d{2,4})?")
_EAST_ASIAN = "\u2e80"
_NUMBER = re.compile(r"\d+")

Run = list[Piece]


@cache
def _idle_words() -> frozenset[str]:
    days = (day for day in ordinals("weekdays") if len(day) > 4)  # Their abbreviations are words too.
    return words("kinds of document").union(ordinals("months"), days)


def says_little(text: str) -> bool:
    """A date, a number, or a word such as "Draft"."""
    idle = _idle_words()
    telling = (word for word in plain_words(text) if len(word) > 1 and word not in idle)
    return len("".join(islice(telling, 2)).encode()) < 3


def runs_of(page: FrontPage) -> list[Run]:
    runs: list[Run] = []
    taken: set[Piece] = set()
    largest = sorted(page.pieces, key=lambda piece: -piece.size)[:8]
    for piece in page.pieces:
        is_body = bool(runs) and piece.is_prose and piece.size <= page.body_size and not (piece.is_bold or piece.style)
        if (
            piece not in taken
            and not is_body
            and (len(runs) < _MOST_RUNS * (1 + piece.is_bold) or piece in largest or piece.style == "title")
        ):
            run = [piece]
            while len(run) < _MOST_LINES and (following := _following(page, run)) and following not in taken:
                run.append(following)
            taken.update(run)
            runs.append(run)
    return runs


def _following(page: FrontPage, run: Run) -> Piece | None:
    """The next line of a title, if it goes on."""
    last = run[-1]
    close = page.under(last, reach=_line_gap(page, run))
    piece = close or page.under(last, reach=2.5)
    if not piece or _is_parted(run, piece) or (page.is_field(last) and piece.line != last.line):
        return None
    is_next_line = bool(close) and piece.is_set_like(last)
    if is_next_line and last.style == piece.style == "title":
        return piece
    if is_next_line and run[0] is page.largest and _opens_with_link(piece) and not is_byline(piece):
        return piece
    if (is_byline(piece) or is_byline(last)) and not (is_next_line and _is_open(run) and not is_byline(run[0])):
        return None
    if _is_lone_name(page, run, piece):
        return None
    is_as_one = (close or _may_be_double_spaced(run, piece)) and _is_set_as_one(page, last, piece)
    return piece if is_as_one or _reads_on(page, run, piece, bool(close)) else None


def _is_lone_name(page: FrontPage, run: Run, piece: Piece) -> bool:
    """An unknown name that is set like the English title above it, where no other byline follows."""
    if not 1 < len(piece.words) < 4 or not piece.text.istitle() or any(map(is_common, piece.words)):
        return False
    if _is_open(run) or as_issuer(piece):
        return False
    above, below = [word for one in run for word in one.words], page.under(piece, reach=6)
    return len(above) > 2 and 3 * sum(map(is_common, above)) > len(above) and not (below and is_byline(below))


def _may_be_double_spaced(run: Run, piece: Piece) -> bool:
    """As a typed thesis has its title: in capitals, and centred."""
    last = run[-1]
    is_typed = all(one.text.isupper() and len(one.words) > 2 and not as_issuer(one) for one in (last, piece))
    return is_typed and piece.is_set_like(last) and len(last.text) > 30 and (last.is_centred or bool(last.box))


def _is_parted(run: Run, piece: Piece) -> bool:
    last = run[-1]
    is_other_kind = piece.is_prose != last.is_prose or piece.is_margin != last.is_margin or piece.is_section_heading
    is_translation = piece.text.isascii() and len(piece.words) > 3 and max(last.text) > _EAST_ASIAN
    is_remark = is_in_brackets(piece.text) and len(piece.text) > 10 and len(run) == 1
    is_dateline = _tells_when(piece) and not any(_NUMBER.search(one.text) for one in run)
    return not last.words or is_other_kind or is_translation or ((is_remark or is_dateline) and not _is_open(run))


def _tells_when(piece: Piece) -> bool:
    """As "held on 4 May 2019" does. Under a number, it is part of an act's name."""
    if not _YEARS.search(piece.text):
        return False
    return not ordinals("months").keys().isdisjoint(piece.words) and len(_NUMBER.findall(piece.text)) > 1


def is_in_brackets(text: str) -> bool:
    return any(text[:1] == opening and text.find(closing) == len(text) - 1 for opening, closing in ("()", "[]", "<>"))


def _opens_with_link(piece: Piece) -> bool:
    first = piece.text.partition(" ")[0].lower()
    return first in words("title links") and first not in words("articles")


def _is_open(run: Run) -> bool:
    """Whether a title could not end so."""
    text = run[-1].text
    return text.endswith((":", "-", "–", "—", ",")) or text.rpartition(" ")[2].lower() in words("title links")


def _reads_on(page: FrontPage, run: Run, piece: Piece, is_close: bool) -> bool:
    """The words may show that a title goes on, though in another size."""
    last, is_link = run[-1], _opens_with_link(piece)
    # "Specification", then "for" or "for the Harbour Office", however they are set.
    if is_link and piece.text[0].islower() and names_a_work(last) and sum(len(one.words) for one in run) < 4:
        return not says_little(piece.text) or len(piece.words) == 1 == len(piece.text.split())
    continues = piece.text[0].islower() or is_link
    least = 0.55 if last.text.endswith(":") else 0.7
    may_change = piece.size > least * last.size and (piece.is_set_like(last) or run[0].size > page.body_size)
    return may_change and (_is_open(run) or (is_close and continues and not says_little(piece.text)))


def _is_set_as_one(page: FrontPage, last: Piece, piece: Piece) -> bool:
    """Large type holds lines together over a change of weight, or a slight one of size."""
    is_large = piece.size > 1.15 * page.body_size
    may_differ = is_large and piece.style != "heading"
    if not (piece.is_set_like(last) or (may_differ and abs(piece.size - last.size) < 0.1 * last.size)):
        return False
    if is_large and piece.is_set_like(last) and _YEARS.fullmatch(piece.text) and names_a_work(last):
        return True
    if not (is_large or last.is_bold) and LABELLED.match(piece.text):
        return False
    if piece.line == last.line and (is_large or last.is_bold):
        return True
    is_aligned = piece.is_centred == last.is_centred or bool(piece.box)  # A long printed line does not show it.
    is_stressed = is_large or last.is_bold
    is_apart = says_little(piece.text) and (any(map(str.isdigit, piece.text)) or not is_stressed)
    is_apart = is_apart or (not is_stressed and len(piece.words) == 1 and bool(_YEARS.search(piece.text)))  # Kiel 2020
    is_other = (as_issuer(piece) == 1) != (as_issuer(last) == 1) or is_apart or says_little(last.text)
    return is_aligned and piece.style == last.style and not is_other


def _line_gap(page: FrontPage, run: Run) -> float:
    """The widest gap within a title, in font sizes. It may be double-spaced, but it is spaced evenly."""
    boxes = [piece.box for piece in run[-2:] if piece.box]
    if len(boxes) == 2:
        return max(0.6, (boxes[1][1] - boxes[0][3]) / max(run[-1].size, 1) + 0.5)
    return 1.7 if run[-1].is_bold or run[-1].size > page.body_size else 1.3
