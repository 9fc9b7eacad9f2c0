"""Candidates for a document's title: runs of prominent lines, a labelled cell, the file's property and its name."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf, log2
from pathlib import PurePath

import regex

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues, tokens_of
from ontobase.recognize.front.page import FrontPage, Piece, plain_words
from ontobase.recognize.front.people import as_issuer, is_byline, is_whole_name, names_a_work
from ontobase.recognize.front.title_lines import ADDRESS, LABELLED, Run, is_in_brackets, runs_of, says_little
from ontobase.recognize.targets import Target
from ontobase.values.bylines import is_common
from ontobase.values.words import words

_LONGEST = 400
_HEAD_OF_A_LETTER = 40
_MARKS = re.compile(r"[®™℠]|[\s*∗†‡§⋆¹²³]+$")
_NUMBERED_WORD = re.compile(r"\b([^\W\d]{4,})[1-3]$")
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$|\\|^microsoft \w+ - |^\S*[_\d]\S*$", re.IGNORECASE)
_CODE = re.compile(r"[A-Z][A-Z/-]{1,15} ?(?!(?:19|20)\d\d$)\d{4,}[\dA-Z:./-]*")
_SERIAL = re.compile(r"[ #]\d{1,3}$")
_BY = re.compile(r",? by (?=[A-Z])")
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d+)*\.?|[IVX]+\.|[-•*]) ")
_UNSPACED = regex.compile(r"(?<=[\p{Han}\p{Hiragana}\p{Katakana}])\n(?=[\p{Han}\p{Hiragana}\p{Katakana}])")


def title_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    stated = [one for one in cover.stated(target) if not _is_junk(one[2])]
    known = [text for *_, text in stated] + [cover.document.title] * bool(cover.document.title)
    name = re.sub(r"[_\s]+|(?<=[a-z])-(?=[a-z])", " ", PurePath(cover.document.file_name).stem)
    runs = runs_of(cover.page)
    doubts = [_doubts(cover.page, run) for run in runs]
    _doubt_logos(cover.page, runs, doubts)
    largest = max((_size(run) for run, own in zip(runs, doubts, strict=True) if sum(own.values()) < 1), default=1)
    others = (one for one in cover.reader.finder.targets if one.frame.role in ("author", "date"))
    labelled = {piece for other in others for piece, _ in cover.labelled(other)}
    rank = 0.0
    styled = sum(run[0].style == "title" for run in runs)
    body = next((at for at, piece in enumerate(cover.page.pieces) if _is_body(cover.page, piece)), inf)
    for run, own in zip(runs, doubts, strict=True):
        text = _text_of(cover, run)
        own |= _prominence(cover.page, run, largest) | {"near the top": 1 / (1 + rank / 2)}
        own |= {"agrees with the file's property": max((_agreement(text, one) for one in known), default=0)}
        own |= {"agrees with the file's name": _agreement(text, name), "labelled as something else": run[0] in labelled}
        # Where the style stands again and again, it is used for headings.
        own["title style"] *= (1 if styled < 3 else 0.2) * (own["names the issuer"] < 1 and not own["in brackets"])
        own["under running text"] = cover.page.ranks[run[0]] > body and _size(run) < 1.5 * cover.page.body_size
        rank += 0 if run[0].is_margin else 0.3 if own["says little"] or own["names the issuer"] > 0.5 else 1
        is_in_order = all(0 <= after.start - before.end < 20 for before, after in pairwise(run))
        rule = "title style" if own["title style"] else "prominence"
        span = run[0].start, run[-1 if is_in_order else 0].end
        yield from _title(cover, target, span, text, rule, own)
    for piece, one in cover.labelled(target):
        if len(text := str(one.value)) <= _LONGEST and not (says_little(text) or _lists_ranks(text)):
            # Far down, or in a word or two, it is more often a person's title.
            strength = (1 if cover.page.ranks[piece] < 12 else 0.6) * (1 if len(text) > 20 else 0.6)
            yield from _title(cover, target, (one.start, one.end), text, "label", {"labelled as the title": strength})
    for start, end in _subject_lines(cover.page):
        text = cover.document.text[start:end]
        yield from _title(cover, target, (start, end), text, "label", {"the subject of a letter": 1})
    for line, start, text in stated[:1]:
        span = cover.document.starts[line] + start, cover.document.line_span(line)[1]
        yield from _title(cover, target, span, text, "property", {"only in the file's properties": 1})
    yield from _title(cover, target, (0, 0), name, "file name", {"only the file's name": 1})


def _title(
    cover: Cover, target: Target, span: tuple[int, int], text: str, rule: str, clues: dict[str, float]
) -> Iterator[Candidate]:
    bare = cover.reader.without_noise(target, text)
    if (by := _BY.search(bare)) and is_whole_name(bare[by.end() :]):
        bare = bare[: by.start()]
    if (last := _NUMBERED_WORD.search(bare)) and is_common(last[1].lower()):  # A footnote's number, set close.
        bare = bare[:-1]
    if bare := " ".join(_MARKS.sub("", bare).split()).strip(" :;,|–—-"):
        yield add_clues(cover.candidate(target, *span, bare, rule, "on the first page"), clues)


def _subject_lines(page: FrontPage) -> Iterator[tuple[int, int]]:
    """What follows a word such as "Subject" in a letter or a memorandum. Elsewhere it is only a topic."""
    head = page.pieces[:_HEAD_OF_A_LETTER]
    for piece, following in pairwise([*head, None]):
        label, colon, rest = piece.text.partition(":") if piece else ("", "", "")
        if piece and colon and label.strip().lower() in words("subject labels") and any(map(_opens_a_letter, head)):
            if value := piece if rest else following:
                start = value.end - len(rest.lstrip()) if rest else value.start
                end = page.document.line_span(value.line)[1]
                yield start, end if end - start <= _LONGEST else value.end
            return


def _opens_a_letter(piece: Piece) -> bool:
    opens = any(" ".join(piece.words[:count]) in words("greetings") | words("sender labels") for count in (1, 2))
    return opens and (piece.text.endswith((",", ":", "!")) or bool(LABELLED.match(piece.text)))


def _lists_ranks(text: str) -> bool:
    """As a form does after "Title"."""
    return sum(word in words("ranks") for word in plain_words(text)) > 1


def _is_junk(text: str) -> bool:
    return bool(_FILE_NAME.search(text)) or says_little(text)


def _text_of(cover: Cover, run: Run) -> str:
    text = run[0].text
    for before, piece in pairwise(run):
        text += cover.document.text[before.end : piece.start] if 0 <= piece.start - before.end < 2 else "\n"
        text += piece.text
    return " ".join(_UNSPACED.sub("", text).split())


def _is_body(page: FrontPage, piece: Piece) -> bool:
    return piece.is_prose and piece.size >= page.body_size and not piece.is_margin


def _size(run: Run) -> float:
    return max(piece.size for piece in run)


def _doubts(page: FrontPage, run: Run) -> dict[str, float]:
    first, text = run[0], " ".join(piece.text for piece in run)
    own = [word for piece in run for word in piece.words]
    is_labelled = bool(LABELLED.match(text)) and first.size <= page.body_size and not first.style
    return {
        "says little": says_little(text) or bool(_CODE.fullmatch(text)) or text.count("\ufffd") > 2,
        "in brackets": is_in_brackets(text),
        "heads a section": (first.is_section_heading and len(run) == 1) or 0.5 * bool(_NUMBERED.match(text)),
        "names the issuer": as_issuer(first) * (1 if len(run) == 1 or as_issuer(run[-1]) else 0.5),
        "names a periodical": _as_periodical(page, run, own),
        "names people": is_byline(first),
        "has an address": bool(ADDRESS.search(text)),
        "running text": (first.is_prose and first.size <= 1.1 * page.body_size) or len(text) > _LONGEST,
        "a field of a form": 2 if page.is_field(first) else 0.9 * is_labelled,
        "in the page's margin": first.is_margin * (0.3 if first.size > 1.2 * page.body_size else 1),
        "one word": 0.5 * (len(own) == 1 and len(text.encode()) < 14),
    }


def _doubt_logos(page: FrontPage, runs: list[Run], doubts: list[dict[str, float]]) -> None:
    """One word in capitals is a brand or a project, if several words are set large and bold too."""
    clean = (run for run, own in zip(runs, doubts, strict=True) if not any(own.values()))
    least = page.body_size * (1.3 if any(piece.is_prose for piece in page.pieces) else 1)
    if any(run[0].is_bold and _size(run) >= least and sum(len(one.words) for one in run) > 2 for run in clean):
        for run, own in zip(runs, doubts, strict=True):
            own["one word"] *= 2 if run[0].text.isupper() else 1


def _as_periodical(page: FrontPage, run: Run, own: list[str]) -> float:
    if names_a_work(run[0]):  # "Research Report 39" is one of a series.
        return 0.9 * (len(own) < 5 and own[-1] in words("kinds of document") and bool(_SERIAL.search(run[-1].text)))
    below = page.under(run[-1], reach=2) if len(own) < 7 else None
    if below and len(below.words) > 2 and not words("volume words").isdisjoint(below.words):
        return 1.4
    return 0.9 * (not words("venues").isdisjoint(own))


def _prominence(page: FrontPage, run: Run, largest: float) -> dict[str, float]:
    first, size, following = run[0], _size(run), page.under(run[-1], reach=6)
    return {
        "title style": first.style == "title",
        "heading style": first.style == "heading",
        "largest type": min(1, size / largest) ** 3,
        "larger than the text": min(1, log2(max(size, 1) / max(page.body_size, 1))),
        "a word for a work": any(map(names_a_work, run)),
        "centred": first.is_centred,
        "bold type": first.is_bold,
        "above a byline": bool(following and is_byline(following)),
        "several words": min(1, (len(" ".join(piece.text for piece in run).encode()) - 10) / 30),
    }


def _agreement(text: str, other: str) -> float:
    own, others = tokens_of(text), tokens_of(other)
    share = 2 * len(own & others) / (len(own) + len(others) or 1)
    return share if share > 0.4 else 0
