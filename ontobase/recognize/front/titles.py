"""Candidates for a document's title: runs of prominent lines, a labelled cell, the file's property and its name."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath

import regex

from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues, tokens_of
from ontobase.recognize.front.page import FrontPage, Piece, plain_words
from ontobase.recognize.front.people import is_whole_name
from ontobase.recognize.front.title_clues import LONGEST, title_clues
from ontobase.recognize.front.title_lines import LABELLED, Run, runs_of, says_little
from ontobase.recognize.targets import Target
from ontobase.values.bylines import is_common
from ontobase.values.words import words

_HEAD_OF_A_LETTER = 40
_MARKS = regex.compile(r"[®™℠]|(?:[\s*∗†‡§⋆✩☆¹²³]|,(?=[*∗†‡⋆✩☆])|\?,\?+)+$|(?<=[a-z]{3})[a-d]\)$(?<!\(.*)")
_NUMBERED_WORD = re.compile(r"\b([^\W\d]{4,})[1-3]$")
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$|\\|^microsoft \w+ - |^\S*[_\d]\S*$", re.IGNORECASE)
_BY = re.compile(r",? by (?=[A-Z])")
_WITHIN_A_WORD = regex.compile(
    r"(?<=[\p{Han}\p{Hiragana}\p{Katakana}])\n(?=[\p{Han}\p{Hiragana}\p{Katakana}])|(?<=\p{L}-)\n+(?=\p{Lu})"
)
"""A line's end that is no space: in a script without spaces, or after the hyphen of a compound."""


def title_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    stated = [one for one in cover.stated(target) if not _is_junk(one[2])]
    name = re.sub(r"[_\s]+|(?<=[a-z])-(?=[a-z])", " ", PurePath(cover.document.file_name).stem)
    yield from _prominent(cover, target, [*(text for *_, text in stated), cover.document.title], name)
    yield from _labelled(cover, target)
    for line, start, text in stated[:1]:
        span = cover.document.starts[line] + start, cover.document.line_span(line)[1]
        yield from _title(cover, target, span, text, "property", {"only in the file's properties": 1})
    yield from _title(cover, target, (0, 0), name, "file name", {"only the file's name": 1})


def _prominent(cover: Cover, target: Target, stated: list[str], name: str) -> Iterator[Candidate]:
    runs = runs_of(cover.page)
    others = (one for one in cover.reader.finder.targets if one.frame.role in ("author", "date"))
    labelled = {piece for other in others for piece, _ in cover.labelled(other)}
    known, named = list(map(tokens_of, stated)), tokens_of(name)
    for run, clues in zip(runs, title_clues(cover.page, runs), strict=True):
        tokens = tokens_of(text := _text_of(cover, run))
        clues["agrees with the file's property"] = max(_agreement(tokens, one) for one in known)
        clues |= {
            "agrees with the file's name": _agreement(tokens, named),
            "labelled as something else": run[0] in labelled,
        }
        is_in_order = all(0 <= after.start - before.end < 20 for before, after in pairwise(run))
        span = run[0].start, run[-1 if is_in_order else 0].end
        yield from _title(cover, target, span, text, "title style" if clues["title style"] else "prominence", clues)


def _labelled(cover: Cover, target: Target) -> Iterator[Candidate]:
    for piece, one in cover.labelled(target):
        if len(text := str(one.value)) <= LONGEST and not (says_little(text) or _lists_ranks(text)):
            # Far down, or in a word or two, it is more often a person's title.
            strength = (1 if cover.page.ranks[piece] < 12 else 0.6) * (1 if len(text) > 20 else 0.6)
            yield from _title(cover, target, (one.start, one.end), text, "label", {"labelled as the title": strength})
    for start, end in _subject_lines(cover.page):
        text = cover.document.text[start:end]
        yield from _title(cover, target, (start, end), text, "label", {"the subject of a letter": 1})


def _title(
    cover: Cover, target: Target, span: tuple[int, int], text: str, rule: str, clues: dict[str, float]
) -> Iterator[Candidate]:
    label, colon, rest = text.partition(":")
    bare = cover.reader.without_noise(target, rest if colon and label.lower() in words("subject labels") else text)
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
                yield start, end if end - start <= LONGEST else value.end
            return


def _opens_a_letter(piece: Piece) -> bool:
    return piece.is_greeting or (
        bool(LABELLED.match(piece.text)) and "".join(piece.words[:1]) in words("sender labels")
    )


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
    return " ".join(_WITHIN_A_WORD.sub("", text).split())


def _agreement(own: set[str], other: set[str]) -> float:
    share = 2 * len(own & other) / (len(own) + len(other) or 1)
    return share if share > 0.4 else 0
