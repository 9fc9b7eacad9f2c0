"""Candidates for the language of a document and of its sections, from their text and from the tags that it uses."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues
from ontobase.recognize.front.identify import LEAST_TOLD, SAMPLE, iso_code, shares_of
from ontobase.recognize.front.page import plain_words
from ontobase.recognize.targets import Target
from ontobase.values.words import words

_MOST_LINES = 2000
_ASIDE = Trait.NAVIGATION | Trait.HIDDEN | Trait.MARGIN


def language_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """An article's abstract may be in another language, so its body alone counts where there is enough of that."""
    lines = cover.document.lines[:_MOST_LINES]
    short = ((at, text) for at, text in enumerate(lines) if 4 < len(text) < 18)
    openings = (at for at, text in short if "".join(plain_words(text)[-1:]) in words("first sections"))
    first = next(openings, 0)
    has_body = any(len(text) > SAMPLE for text in lines[first : first + 4])
    return _candidates(cover, target, range(first * has_body, len(lines)), 0)


def section_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """For each heading with text under it, the heading itself or that text's language."""
    document = cover.document
    shown = (line for line, text in enumerate(document.lines) if text and not document.owners[line].traits & _ASIDE)
    headings = [line for line in shown if document.owners[line].traits & Trait.HEADING]
    for line, following in pairwise([*headings, len(document.lines)]):
        lines, (start, end) = range(line + 1, following), document.line_span(line)
        if sum(len(document.lines[one].encode()) for one in _shown(document, lines)) < LEAST_TOLD:
            continue
        if target.frame.role == "section":
            yield cover.candidate(target, start, end, document.lines[line], "heading", "heads some text")
        else:
            yield from sorted(_candidates(cover, target, lines, start), key=lambda one: -one.score)[:1]


def _shown(document: Document, lines: range) -> list[int]:
    return [line for line in lines if document.lines[line] and not document.owners[line].traits & _ASIDE]


def _candidates(cover: Cover, target: Target, lines: range, at: int) -> Iterator[Candidate]:
    document = cover.document
    shown = _shown(document, lines)
    read, tagged = shares_of(" ".join(document.lines[line] for line in shown)), _tagged(document, shown)
    for code in dict.fromkeys([*read, *tagged]):
        share = read.get(code, 0)
        one = cover.candidate(target, at, at, code, "text" if share > 0.3 else "language tag", "a language")
        yield add_clues(one, {"reads as that language": share, "tagged as that language": tagged[code]})


def _tagged(document: Document, lines: list[int]) -> dict[str, float]:
    """Only tags that text uses count: a template declares many more."""
    shares = defaultdict[str, float](float)
    total = sum(len(document.lines[line]) for line in lines)
    has_tags = any(run.style.language for run in document.code.runs[:_MOST_LINES])
    for line in lines if has_tags or document.language else ():
        run = document.code.main_run(*document.line_span(line))
        if code := iso_code((run and run.style.language) or document.language or ""):
            shares[code] += len(document.lines[line]) / total
    return shares
