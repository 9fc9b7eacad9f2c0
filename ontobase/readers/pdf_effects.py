"""What typesetters do to words for the eye: print them twice for bold, space their letters out, strike them through."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from string import ascii_lowercase

from ontobase.layout.model import Box, Geometry, Word

BORROWED = re.compile("[\u0100-\u024f\u0400-\u040f\u0450-\u052f\u1e00-\u1eff]{1,3}")
"""Latin and Cyrillic letters that many fonts lack."""
_FIGURES = re.compile(r"[$€£¥\d.,]{2,30}")
_DINGBATS = re.compile("dingbat|wingding|webding", re.IGNORECASE)
_OVERPRINT = 0.15
_WIDEST_SPACING = 0.75
_WIDEST_SPREAD = 0.5
_LEAST_SPACED = 3


def as_drawn(text: str, font: str) -> str:
    """A font of signs gives private codes, or the Latin letters that have those. A letter in it is a mere mark."""
    from ontobase.readers.office.symbols import private, private_as_shown

    family = re.sub(r"(?:MT|[-,]\w+)$", "", font)
    if len(text) > 1 or text > "\xff" or not is_pictorial(font):
        return private_as_shown(text, family)
    shown = private_as_shown(private(ord(text)), family)
    return shown if shown.isprintable() else "■" if text.isalpha() else text


def is_pictorial(font: str) -> bool:
    return bool(_DINGBATS.search(font))


def without_overprint(words: list[Word]) -> list[Word]:
    """A word that is drawn again on the same spot is there once, in bold."""
    counts = Counter([word.text for word in words])
    kept: list[Word] = []
    seen: dict[tuple[str, int], list[int]] = {}
    for word in words:
        if counts[word.text] == 1:
            kept.append(word)
            continue
        left, top, _, _ = word.box
        band, reach = round(top / 8), _OVERPRINT * word.size
        near = seen.setdefault((word.text, band), [])
        beside = round((top + (reach if top > 8 * band else -reach)) / 8)
        for at in near[-50:] if beside == band else (*near[-50:], *seen.get((word.text, beside), ())[-50:]):
            other = kept[at].box
            if abs(other.left - left) < min(reach, other.width / 2) and abs(other.top - top) < reach:
                kept[at] = kept[at]._replace(is_bold=kept[at].is_bold or other != word.box)
                break
        else:
            near.append(len(kept))
            kept.append(word)
    return kept


def with_borrowed_letters(words: list[Word]) -> list[Word]:
    """A letter that a font lacks is drawn later, from another font, into the gap that was left in its word."""
    levels = {round(word.box.bottom) for word in words if len(word.text) < 4 and BORROWED.fullmatch(word.text)}
    if not levels:
        return words
    rows = [at for at, word in enumerate(words) if round(word.box.bottom) in levels and not word.angle]
    joined: dict[int, Word | None] = {}
    first, before = 0, None
    for at in sorted(rows, key=lambda at: (round(words[at].box.bottom), words[at].box.left)):
        word = words[at]
        if before and _touch(before, word):
            start = joined.get(first) or words[first]
            joined[first] = start._replace(text=start.text + word.text, box=start.box._replace(right=word.box.right))
            joined[at] = None
        else:
            first = at
        before = word
    return [one for at, word in enumerate(words) if (one := joined.get(at, word))]


def _touch(before: Word, word: Word) -> bool:
    is_level = before.size == word.size and abs(before.box.bottom - word.box.bottom) < 0.1 * word.size
    is_borrowed = before.font != word.font and any(BORROWED.fullmatch(one.text) for one in (before, word))
    return is_level and is_borrowed and -0.3 < (word.box.left - before.box.right) / (word.size or 1) < 0.1


def strike_through(page: Geometry) -> None:
    """A rule through the middle of some words, that ends where they do, is theirs and no table's."""
    level = sorted(rule.middle for rule in page.rules if rule.width > rule.height)
    crossed: dict[float, list[int]] = {}
    for at, word in enumerate(page.words if level else ()):
        first = bisect_left(level, word.box.top + 0.35 * word.size)
        if first < len(level) and level[first] < word.box.top + 0.68 * word.size and not word.angle:
            crossed.setdefault(level[first], []).append(at)
    kept = []
    for rule in page.rules:
        on_it = crossed.get(rule.middle, [])[:200]
        if mended := [(at, rest) for at in on_it if (rest := _corrected(page.words[at], rule))]:
            at, page.words[at] = mended[0]
            continue
        own = [at for at in on_it if rule.left < page.words[at].box.centre < rule.right]
        boxes = [page.words[at].box for at in own]
        length = max(one.right for one in boxes) - min(one.left for one in boxes) if own else 0
        if not own or abs(rule.width - length) > page.words[own[0]].size:
            kept.append(rule)
            continue
        for at in own:
            page.words[at] = page.words[at]._replace(is_struck=True)
    page.rules = kept


def _corrected(word: Word, rule: Box) -> Word | None:
    """A figure without the part of it that is struck, as a tracked change from 10 to 12 prints `1012`."""
    left, right, slack = word.box.left, word.box.right, 0.15 * word.size
    if rule.left < left - slack or rule.right > right + slack or not _FIGURES.fullmatch(word.text):
        return None
    # Digits and currency signs are all of one width, and a point or a comma takes half of it.
    widths = list(accumulate((0.5 if sign in ".," else 1 for sign in word.text), initial=0))
    edges = [left + (right - left) * width / widths[-1] for width in widths]
    start, end = (min(range(len(edges)), key=lambda at: abs(edges[at] - x)) for x in (rule.left, rule.right))
    is_exact = abs(edges[start] - rule.left) < slack > abs(edges[end] - rule.right)
    rest = word.text[:start] + word.text[end:]
    if not is_exact or start >= end or not any(map(str.isdigit, rest)):
        return None
    return word._replace(text=rest, printed=word.text)


def rejoined(words: list[Word], doubted: list[int]) -> list[Word]:
    """`doubted` are those before which no space was typed. One alone may be a space that was set as a mere move."""

    def gap(at: int) -> float:
        before, word = words[at - 1], words[at]
        is_level = before[2:5] == word[2:5] and before.box.top == word.box.top and not word.is_apart
        return abs(word.box.left - before.box.right) / word.size if is_level and before.text[-1].isalpha() else 1

    near = {at for at in doubted if gap(at) < _WIDEST_SPREAD}
    joined = {at for at in near if at - 1 in near or at + 1 in near}
    kept: list[Word] = []
    for at, word in enumerate(words if joined else ()):
        if at in joined:
            last = kept.pop()
            word = last._replace(text=last.text + word.text, box=last.box._replace(right=word.box.right))
        kept.append(word)
    return kept or words


def closed_up(words: list[Word]) -> list[Word]:
    """`T O T A L` is a word. A wider gap in a row of such letters is a space."""
    closed: list[Word] = []
    letters: list[Word] = []
    for word in words:
        if letters and not (len(word.text) == 1 and _follows(letters[-1], word)):
            if len(word.text) == 2 and word.text[1] in ":.," and _follows(letters[-1], word):
                closed += _joined([*letters, word])
                letters = []
                continue
            closed += _joined(letters)
            letters = []
        (letters if len(word.text) == 1 and not word.angle else closed).append(word)
    return [*closed, *_joined(letters)]


def _follows(letter: Word, word: Word) -> bool:
    is_level = abs(word.box.bottom - letter.box.bottom) < 0.1 * word.size and word.size == letter.size
    return is_level and 0 <= word.box.left - letter.box.right < 2.5 * _WIDEST_SPACING * word.size


def _joined(letters: list[Word]) -> Iterator[Word]:
    text = "".join(one.text for one in letters)
    if len(text) < _LEAST_SPACED or not _is_text(text):
        yield from letters
        return
    gaps = [after.box.left - before.box.right for before, after in pairwise(letters)]
    usual, size = sorted(gaps)[len(gaps) // 3], letters[0].size
    if usual > _WIDEST_SPACING * size:
        yield from letters
        return
    cuts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > usual + 0.15 * size), len(letters)]
    for start, end in pairwise(cuts):
        own, first = letters[start:end], letters[start]
        box = Box(first.box.left, first.box.top, own[-1].box.right, first.box.bottom)
        yield first._replace(text="".join(one.text for one in own), box=box, printed=" ".join(one.text for one in own))


def _is_text(text: str) -> bool:
    """Choices such as A B C, sizes such as S M L and formulas are letters by themselves."""
    alphabetic = [letter for letter in text.lower() if letter.isalpha()]
    if len(alphabetic) < _LEAST_SPACED or len(set(alphabetic)) == 1 or any(sign in text for sign in "=+×<>|"):
        return False
    if "".join(alphabetic) in ascii_lowercase or any(letter >= "\u2e80" for letter in alphabetic):
        return False
    has_vowel = any(letter in "aeiouy" or not letter.isascii() for letter in alphabetic)
    return has_vowel and (len(alphabetic) > _LEAST_SPACED or text.isupper())
