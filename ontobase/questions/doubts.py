"""Turns of phrase whose words are all known, though together they ask for more than a plain question can."""

from collections.abc import Iterator

from ontobase.errors import QuestionError
from ontobase.questions.pieces import Piece
from ontobase.questions.vocabulary import Text


def refuse_doubtful(pieces: list[Piece]) -> None:
    for piece in pieces:
        for doubt in _doubts(piece):
            raise QuestionError(f"{doubt} is beyond a plain question; write SPARQL for it")


def _doubts(piece: Piece) -> Iterator[str]:
    if piece.plays("both") and piece.neighbour(-1).plays("not"):
        yield f"denying {piece.text!r}"
    if piece.plays("<", ">") and piece.neighbour(1).plays("average") and not piece.neighbour(1).keywords:
        yield "a comparison with the average"
    if piece.plays("of amounts") and _is_between_properties(piece):
        yield "comparing one property with another"
    if _is_all_of_a_list(piece):
        yield f"having nothing but {piece.text!r}"
    if _is_of_groups_that_lack(piece):
        yield f"finding the {piece.text} that have none of something"


def _is_between_properties(piece: Piece) -> bool:
    """As in "sold above the estimate"."""
    sides = [piece.neighbour(step) for step in (-1, 1)]
    is_last = not any(one.is_value for one in piece.onwards(1))
    are_numbers = all(one.is_free_keyword and any(field.is_ordered for field in one.keywords) for one in sides)
    return is_last and are_numbers and piece.plays("<", ">") and not piece.degree


def _is_all_of_a_list(piece: Piece) -> bool:
    """As in "with only garlic" and "with garlic only". "Only comedies" may be dramas too."""
    if not (texts := piece.all(Text)) or not all(one.field.many for one in texts):
        return False
    having = piece.neighbour(-1, "with")
    between = [one for one in piece.onwards(-1) if one.start >= having.before.start]
    return having.plays("with") and any(one.plays("only") for one in (*between, piece.after))


def _is_of_groups_that_lack(piece: Piece) -> bool:
    """The "makes that have no red cars" are not the makes of the cars that are not red."""
    groups = [one for one in piece.keywords if one.kind in ("text", "person", "nested") and not one.many]
    if not (groups and piece.is_free_keyword and piece.is_plural and (denial := piece.neighbour(1)).plays("not")):
        return False
    has_none = denial.plays("none") or denial.neighbour(1, "with").plays("with")
    texts = denial.neighbour(1).all(Text)
    return has_none and bool(texts) and not any(one.field.path[0] == own.path[0] for one in texts for own in groups)
