"""Candidates for a document's title: runs of prominent lines, a labelled cell, the file's property and its name."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from math import log2
from pathlib import PurePath

import regex

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues, tokens_of
from ontobase.recognize.front.page import FrontPage, Piece, plain_words
from ontobase.recognize.front.people import as_issuer, is_byline
from ontobase.recognize.targets import Target
from ontobase.values.bylines import is_common
from ontobase.values.words import ordinals, words

_MOST_RUNS = 25
_MOST_LINES = 7
_LONGEST = 400
_MARKS = re.compile(r"[®™℠]|[\s*∗†‡§⋆¹²³]+$")
_NUMBERED_WORD = re.compile(r"\b([^\W\d]{4,})[1-3]$")
_ADDRESS = re.compile(r"https?:|www\.|\w@\w|\w\.(?:com|org|gov|edu|net)\b")
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$|\\|^microsoft \w+ - |^\S*[_\d]\S*$", re.IGNORECASE)
_LABELLED = re.compile(r"[^\W\d][\w .]{1,20}[:：]")
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.|[-•*]) ")
_UNSPACED = regex.compile(r"(?<=[\p{Han}\p{Hiragana}\p{Katakana}])\n(?=[\p{Han}\p{Hiragana}\p{Katakana}])")

Run = list[Piece]


def title_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    stated = [one for one in cover.stated(target) if not _is_junk(one[2])]
    known = [text for *_, text in stated] + [cover.document.title] * bool(cover.document.title)
    name = re.sub(r"[_\s]+|(?<=[a-z])-(?=[a-z])", " ", PurePath(cover.document.file_name).stem)
    runs = _runs(cover.page)
    doubts = [_doubts(cover.page, run) for run in runs]
    largest = max((_size(run) for run, own in zip(runs, doubts, strict=True) if sum(own.values()) < 1), default=1)
    others = (one for one in cover.reader.finder.targets if one.frame.role in ("author", "date"))
    labelled = {piece for other in others for piece, _ in cover.labelled(other)}
    rank = 0.0
    for run, own in zip(runs, doubts, strict=True):
        text = _text_of(cover, run)
        own |= _prominence(cover.page, run, largest) | {"near the top": 1 / (1 + rank / 2)}
        own |= {"agrees with the file's property": max((_agreement(text, one) for one in known), default=0)}
        own |= {"agrees with the file's name": _agreement(text, name), "labelled as something else": run[0] in labelled}
        rank += 0 if run[0].is_margin else 0.3 if own["says little"] or own["names the issuer"] > 0.5 else 1
        is_in_order = all(0 <= after.start - before.end < 20 for before, after in pairwise(run))
        rule = "title style" if own["title style"] else "prominence"
        span = run[0].start, run[-1 if is_in_order else 0].end
        yield from _title(cover, target, span, text, rule, own)
    for piece, one in cover.labelled(target):
        if len(text := str(one.value)) <= _LONGEST and not _says_little(text):
            # Far down, or in a word or two, it is more often a person's title.
            strength = (1 if cover.page.ranks[piece] < 12 else 0.6) * (1 if len(text) > 20 else 0.6)
            yield from _title(cover, target, (one.start, one.end), text, "label", {"labelled as the title": strength})
    for line, start, text in stated[:1]:
        span = cover.document.starts[line] + start, cover.document.line_span(line)[1]
        yield from _title(cover, target, span, text, "property", {"only in the file's properties": 1})
    yield from _title(cover, target, (0, 0), name, "file name", {"only the file's name": 1})


def _title(
    cover: Cover, target: Target, span: tuple[int, int], text: str, rule: str, clues: dict[str, float]
) -> Iterator[Candidate]:
    bare = cover.reader.without_noise(target, text)
    if (last := _NUMBERED_WORD.search(bare)) and is_common(last[1].lower()):  # A footnote's number, set close.
        bare = bare[:-1]
    if bare := " ".join(_MARKS.sub("", bare).split()).strip(" :;,|–—-"):
        yield add_clues(cover.candidate(target, *span, bare, rule, "on the first page"), clues)


def _is_junk(text: str) -> bool:
    return bool(_FILE_NAME.search(text)) or _says_little(text)


def _says_little(text: str) -> bool:
    """A date, a number, or a word such as "Draft"."""
    kinds, months = words("kinds of document"), ordinals("months")
    telling = (word for word in plain_words(text) if len(word) > 1 and word not in kinds and word not in months)
    return len("".join(islice(telling, 2)).encode()) < 3


def _runs(page: FrontPage) -> list[Run]:
    runs: list[Run] = []
    taken: set[Piece] = set()
    largest = sorted(page.pieces, key=lambda piece: -piece.size)[:8]
    for piece in page.pieces:
        is_body = bool(runs) and piece.is_prose and piece.size <= page.body_size and not (piece.is_bold or piece.style)
        if (
            piece not in taken
            and not is_body
            and (len(runs) < _MOST_RUNS or piece in largest or piece.style == "title")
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
    if (is_byline(piece) or is_byline(last)) and not (is_next_line and _is_open(run) and not is_byline(run[0])):
        return None
    goes_on = _reads_on(page, run, piece, bool(close)) or (close and _is_set_as_one(page, last, piece))
    return piece if goes_on else None


def _is_parted(run: Run, piece: Piece) -> bool:
    last = run[-1]
    ends_in_version = len(run) > 1 and _says_little(last.text) and last.text[-1].isdigit()
    is_other_kind = piece.is_prose != last.is_prose or piece.is_margin != last.is_margin or _ADDRESS.search(piece.text)
    is_aside = _is_in_brackets(piece.text) and not _is_open(run) and len(piece.text) > 10
    return is_aside or bool(
        not last.words or piece.is_section_heading or last.is_section_heading or is_other_kind or ends_in_version
    )


def _is_in_brackets(text: str) -> bool:
    return text[:1] == "(" and text.find(")") == len(text) - 1


def _is_open(run: Run) -> bool:
    """Whether a title could not end so."""
    text = " ".join(piece.text for piece in run)
    is_unclosed = any(text.count(opening) > text.count(closing) for opening, closing in ("()", "«»", "“”"))
    return is_unclosed or text.endswith((":", "-", "–", ",")) or text.rpartition(" ")[2].lower() in words("title links")


def _reads_on(page: FrontPage, run: Run, piece: Piece, is_close: bool) -> bool:
    """The words may show that a title goes on, though in another size."""
    last, first_word = run[-1], piece.text.partition(" ")[0].lower()
    continues = piece.text[0].islower() or first_word in words("title links") - words("articles")
    may_change = piece.size > 0.7 * last.size and (piece.is_set_like(last) or last.size > page.body_size)
    return may_change and (_is_open(run) or (is_close and continues and not _says_little(piece.text)))


def _is_set_as_one(page: FrontPage, last: Piece, piece: Piece) -> bool:
    """Large type holds lines together over a change of weight, or a slight one of size."""
    is_large = piece.size > 1.15 * page.body_size
    if not (piece.is_set_like(last) or (is_large and abs(piece.size - last.size) < 0.1 * last.size)):
        return False
    if piece.line == last.line and (is_large or last.is_bold):
        return True
    is_apart = _says_little(piece.text) and (any(map(str.isdigit, piece.text)) or not (is_large or last.is_bold))
    is_other = (as_issuer(piece) == 1) != (as_issuer(last) == 1) or is_apart or _says_little(last.text)
    return (piece.style, piece.is_centred) == (last.style, last.is_centred) and not is_other


def _line_gap(page: FrontPage, run: Run) -> float:
    """The widest gap within a title, in font sizes. It may be double-spaced, but it is spaced evenly."""
    boxes = [piece.box for piece in run[-2:] if piece.box]
    if len(boxes) == 2:
        return max(0.6, (boxes[1][1] - boxes[0][3]) / max(run[-1].size, 1) + 0.5)
    return 1.7 if run[-1].is_bold or run[-1].size > page.body_size else 1.3


def _text_of(cover: Cover, run: Run) -> str:
    text = run[0].text
    for before, piece in pairwise(run):
        text += cover.document.text[before.end : piece.start] if 0 <= piece.start - before.end < 2 else "\n"
        text += piece.text
    return " ".join(_UNSPACED.sub("", text).split())


def _size(run: Run) -> float:
    return max(piece.size for piece in run)


def _doubts(page: FrontPage, run: Run) -> dict[str, float]:
    first, text = run[0], " ".join(piece.text for piece in run)
    own = [word for piece in run for word in piece.words]
    is_labelled = bool(_LABELLED.match(text)) and first.size <= page.body_size and not first.style
    return {
        "says little": _says_little(text) or text.count("\ufffd") > 2,
        "in brackets": _is_in_brackets(text),
        "heads a section": first.is_section_heading or 0.5 * bool(_NUMBERED.match(text)),
        "names the issuer": as_issuer(first) * (1 if len(run) == 1 or as_issuer(run[-1]) else 0.5),
        "names a periodical": 0.9 * (not words("venues").isdisjoint(own)),
        "names people": is_byline(first),
        "has an address": bool(_ADDRESS.search(text)),
        "running text": (first.is_prose and first.size <= 1.1 * page.body_size) or len(text) > _LONGEST,
        "a field of a form": 2 if page.is_field(first) else 0.9 * is_labelled,
        "in the page's margin": first.is_margin * (0.3 if first.size > 1.2 * page.body_size else 1),
        "one word": 0.5 * (len(own) == 1 and len(text.encode()) < 14),
    }


def _prominence(page: FrontPage, run: Run, largest: float) -> dict[str, float]:
    first, size, following = run[0], _size(run), page.under(run[-1], reach=6)
    return {
        "title style": first.style == "title",
        "heading style": first.style == "heading",
        "largest type": min(1, size / largest) ** 3,
        "larger than the text": min(1, log2(max(size, 1) / max(page.body_size, 1))),
        "centred": first.is_centred,
        "bold type": first.is_bold,
        "above a byline": bool(following and is_byline(following)),
        "several words": min(1, (len(" ".join(piece.text for piece in run).encode()) - 10) / 30),
    }


def _agreement(text: str, other: str) -> float:
    own, others = tokens_of(text), tokens_of(other)
    share = 2 * len(own & others) / (len(own) + len(others) or 1)
    return share if share > 0.4 else 0
