"""Other words for those that a question could not use: a saying's plain sense, the rest of "unsold", a typing slip."""

from collections.abc import Iterator
from functools import cache

from ontobase.ontology.model import Class
from ontobase.questions.pieces import Piece
from ontobase.questions.vocabulary import Text, Vocabulary
from ontobase.questions.words import Key, key_of, rows

_SHORTEST_SLIP = 5


def rewordings(pieces: list[Piece], vocabulary: Vocabulary) -> dict[Piece, str]:
    left = (one for one in pieces if not one.used and (not one.meanings or _stands_alone(one)))
    return {piece: other for piece in left if (other := next(_others(piece, vocabulary), None))}


def reworded(question: str, others: dict[Piece, str]) -> str:
    for piece, other in reversed(others.items()):
        question = question[: piece.start] + other + question[piece.end :]
    return question


def _stands_alone(piece: Piece) -> bool:
    """The "free" of "free events" does, and that of "egg-free" or "free parking" does not."""
    before, after = piece.before, piece.after
    is_no_noun = before.is_filler or before.plays("not", "or") or before.is_figure() or bool(before.all(Class))
    is_an_ending = before and not is_no_noun
    is_of_a_list = any(one.field.many for one in after.all(Text))
    is_of_an_extra = after.is_free_keyword or is_of_a_list or (after and not after.meanings)
    return piece.plays("then not") and not (piece.keywords or piece.is_value or is_an_ending or is_of_an_extra)


def _others(piece: Piece, vocabulary: Vocabulary) -> Iterator[str]:
    if len(key := key_of(piece.text)) != 1:
        return
    kind, plain = _sayings().get(key, ("", ""))
    if any(field.kind == kind for field in vocabulary.fields):
        yield plain
    word = key[0]
    for rest in (word.removeprefix(prefix) for prefix in ("un", "non")):
        if rest != word and vocabulary.names(rest):
            yield f"non {rest}"
    meant = [one for one in vocabulary.words if _is_slip(word, one)] if len(word) >= _SHORTEST_SLIP else []
    if len({one.removesuffix("s") for one in meant}) == 1:
        yield max(meant, key=lambda one: one.endswith("s") == word.endswith("s"))


def _is_slip(typed: str, word: str) -> bool:
    """Two letters swapped, one doubled, or an inner one left out. Other changes too often make another word."""
    if typed[0] != word[0] or not word.isalpha() or abs(len(typed) - len(word)) > 1:
        return False
    inner = range(1, len(word) - 1)
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in inner)
    doubled = (word[:at] + word[at - 1 :] for at in range(1, len(word) + 1))
    return typed in (*swapped, *doubled, *(word[:at] + word[at + 1 :] for at in inner))


@cache
def _sayings() -> dict[Key, tuple[str, str]]:
    return {key_of(word): (kind, plain) for kind, plain, *words in rows("sayings") for word in words}
