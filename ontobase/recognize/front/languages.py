"""The language of a text, from its letters and from the tags that its source gives it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import regex

from ontobase.document.model import Document, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover, add_clues
from ontobase.recognize.front.page import plain_words
from ontobase.recognize.targets import Target
from ontobase.similarity.wording import stop_words
from ontobase.values.words import words

_SAMPLES, _SAMPLE = 5, 250
_ENGLISH_SHARE = 0.28
_SURE = 0.6
_MOST_LINES = 2000
_LEAST_TOLD = 40
"""How many bytes of text it takes to tell a language."""
_NO_WORDS = regex.compile(r"\S*[@/_\d]\S*(?<![\p{Han}\p{Hiragana}\p{Katakana}]\S*)|[^\pL\pM'’]+")
_ASIDE = Trait.NAVIGATION | Trait.HIDDEN | Trait.MARGIN
_SAME = {"nb": "no", "nn": "no"}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])  # those of ISO 639-1
    return identifier


def _guess(text: str) -> tuple[str, float]:
    """The likeliest language and its chance. Plain English needs no model, which takes half a second to load."""
    own = text.split()
    telling = [word for word in own if len(word) > 1 and word in stop_words("en")]
    if len(telling) >= _ENGLISH_SHARE * len(own) and len({word for word in telling if len(word) > 2}) >= 3:
        return "en", 1.0
    code, chance = _identifier().classify(text)
    return code, float(chance)


def language_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """An article's abstract may be in another language, so its body alone counts where there is enough of that."""
    lines = cover.document.lines[:_MOST_LINES]
    short = ((at, text) for at, text in enumerate(lines) if 4 < len(text) < 18)
    openings = (at for at, text in short if "".join(plain_words(text)[-1:]) in words("first sections"))
    first = next(openings, 0)
    has_body = any(len(text) > _SAMPLE for text in lines[first : first + 4])
    return _candidates(cover, target, range(first * has_body, len(lines)), 0)


def section_candidates(cover: Cover, target: Target) -> Iterator[Candidate]:
    """For each heading with text under it, the heading itself or that text's language."""
    document = cover.document
    shown = (line for line, text in enumerate(document.lines) if text and not document.owners[line].traits & _ASIDE)
    headings = [line for line in shown if document.owners[line].traits & Trait.HEADING]
    for line, following in pairwise([*headings, len(document.lines)]):
        lines, (start, end) = range(line + 1, following), document.line_span(line)
        if sum(len(document.lines[one].encode()) for one in _shown(document, lines)) < _LEAST_TOLD:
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
    read, tagged = _read(" ".join(document.lines[line] for line in shown)), _tagged(document, shown)
    for code in dict.fromkeys([*read, *tagged]):
        one = cover.candidate(target, at, at, code, "text" if read[code] > 0.3 else "language tag", "a language")
        yield add_clues(one, {"reads as that language": read[code], "tagged as that language": tagged[code]})


def _read(text: str) -> dict[str, float]:
    """Each language's share of some samples, so that an abstract in another language does not decide."""
    votes, length = Counter[str](), 0
    weights = defaultdict[str, float](float)
    starts = range(0, len(text), max(_SAMPLE, len(text) // _SAMPLES + 1))
    for start in (*starts[::2], *starts[1::2]):
        sample = _NO_WORDS.sub(" ", text[start : start + _SAMPLE]).lower()
        code, chance = _guess(sample) if sample.strip() else ("", 0)
        length += len(sample.encode())
        if code := _SAME.get(code, code):
            weights[code] += (0.5 + chance / 2) * len(sample.encode())
            votes[code] += chance > _SURE
        if 2 * votes[code] > _SAMPLES:  # The others could not outvote these.
            break
    return defaultdict(float, {code: weight / max(_LEAST_TOLD, length) for code, weight in weights.items()})


def _tagged(document: Document, lines: list[int]) -> dict[str, float]:
    """Only tags that text uses count: a template declares many more."""
    shares = defaultdict[str, float](float)
    total = sum(len(document.lines[line]) for line in lines)
    for line in lines:
        run = document.code.main_run(*document.line_span(line))
        code = ((run and run.style.language) or document.language or "").replace("_", "-").partition("-")[0].lower()
        if len(code) == 2 and code.isalpha():
            shares[_SAME.get(code, code)] += len(document.lines[line]) / total
    return shares
