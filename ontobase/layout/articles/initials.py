"""Drop capitals. Each is given back to the first word of its paragraph, before lines are made."""

from ontobase.layout.model import Word
from ontobase.similarity import stop_words
from ontobase.values.bylines import is_common
from ontobase.values.words import words

_LEAST_SIZE = 1.7
_OPENING = "\"'“‘„«¿¡("
_MOST_INITIALS = 100


def with_initials_joined(printed: list[Word], size: float) -> tuple[list[Word], set[Word]]:
    """The words, and those of them that start with an initial. `size` is that of the body's type."""
    large = [at for at, word in enumerate(printed) if word.size > _LEAST_SIZE * size and _may_be_initial(word, size)]
    changed: dict[int, Word | None] = {}
    for at in large[:_MOST_INITIALS]:
        initial = printed[at]
        if beside := _beside(initial, printed):
            first = min(beside, key=lambda other: (round(printed[other].box.top / size), printed[other].box.left))
            changed |= _joined(at, first, printed, [printed[other] for other in beside])
    kept = [one for at, word in enumerate(printed) if (one := changed.get(at, word))] if changed else printed
    return kept, {word for word in changed.values() if word}


def _may_be_initial(word: Word, size: float) -> bool:
    """Where no gap parts it from the rest of its word, the two come as one word that is too narrow for its size."""
    letters = word.text.lstrip(_OPENING)
    is_narrow = word.box.width < 0.9 * word.size + 0.6 * size * (len(letters) - 1)
    return letters[:1].isalnum() and not letters[0].islower() and (len(letters) == 1 or is_narrow)


def _beside(initial: Word, printed: list[Word]) -> list[int]:
    """The small words that start right after it, unless it is a word in a line of its own size."""
    left, top, right, bottom = initial.box
    level = [
        (at, word)
        for at, word in enumerate(printed)
        if top < word.box.bottom and word.box.top < bottom and word is not initial
        if word.box.left < right + initial.size and left - initial.size / 2 < word.box.right
    ]
    if any(word.size > 0.8 * initial.size and abs(word.box.bottom - bottom) < 0.3 * word.size for _, word in level):
        return []
    # Its box is higher than its ink, and so reaches into the lines that run over and under it.
    passing = {round(word.box.bottom) for _, word in level if word.box.left < left + word.size / 3 < word.box.right}
    return [
        at
        for at, word in level
        if word.size * _LEAST_SIZE < initial.size and word.region == initial.region
        if left + word.size / 3 < word.box.left < right + 2 * word.size
        if top < word.box.middle < bottom and round(word.box.bottom) not in passing
    ]


def _joined(at: int, first: int, printed: list[Word], beside: list[Word]) -> dict[int, Word | None]:
    """`first` is the word that the highest line beside the initial starts with."""
    initial, word = printed[at], printed[first]
    letter = initial.text[: len(initial.text) - len(initial.text.lstrip(_OPENING)) + 1]
    level = printed[at + 1] if at + 1 < len(printed) and printed[at + 1] in beside else word
    right = min(initial.box.right, level.box.left - level.size / 4)
    in_line = level._replace(text=initial.text, box=level.box._replace(left=initial.box.left, right=right))
    whole = word._replace(text=letter + word.text, box=word.box._replace(left=initial.box.left))
    if letter == initial.text:
        return (
            {at: in_line._replace(box=word.box._replace(left=initial.box.left, right=right))}
            if _is_word(letter[-1], word, beside)
            else {at: None, first: whole}
        )
    is_in_first_line = (
        level.box.top < word.box.bottom - word.size / 2 or word.box.left > initial.box.left + 1.2 * initial.size
    )
    return {at: in_line} if is_in_first_line else {at: in_line._replace(text=initial.text[len(letter) :]), first: whole}


def _is_word(letter: str, following: Word, beside: list[Word]) -> bool:
    """Whether the initial is a word by itself, as in `A new bridge`, and not the start of one, as in `After`."""
    rest = following.text.rstrip(".,;:!?").lower()
    if letter.isdigit():
        return not rest[:1].isdigit()
    if following.text.istitle() and len(rest) > 1:
        return True
    if letter.lower() not in words("letters that are words") or not rest[:1].isalpha() or len(rest) < 2:
        return False
    is_spaced = any(following.box.left - other.box.left > 0.15 * other.size for other in beside)
    return is_spaced or (is_common(rest) and letter.lower() + rest not in stop_words("en"))
