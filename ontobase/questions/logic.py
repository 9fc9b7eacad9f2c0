"""How "not", "or" and "and" join a question's conditions."""

from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from ontobase.ontology.model import Class
from ontobase.questions.data import Data
from ontobase.questions.model import AnyOf, Bound, Condition, Field, Not, Test, all_of, any_of, tests_in
from ontobase.questions.pieces import NOTHING, Piece, use

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass
class Clause:
    """A condition, and the first and last of the pieces that state it."""

    condition: Condition
    first: Piece
    last: Piece
    denied: bool = False
    is_open: bool = False
    """Whether one value can meet it and another like it, as a title can have two words."""
    joiner: Piece = field(default_factory=lambda: NOTHING)
    """The "or", "and" or comma before it, if nothing else stands between it and the clause before."""

    @property
    def about(self) -> frozenset[Field | None]:
        """None stands for the class."""
        return frozenset(test.field for test in tests_in(self.condition)) or frozenset([None])

    @property
    def compares(self) -> bool:
        return any(bound.operator in _OPPOSITES for test in tests_in(self.condition) for bound in test.bounds)

    @property
    def asks_for_any(self) -> bool:
        """Whether any value will do."""
        tests = tests_in(self.condition)
        return bool(tests) and all(bound.operator == "some" for test in tests for bound in test.bounds)

    @property
    def settles(self) -> frozenset[Field | None]:
        """The fields that can have no other value where it holds."""
        is_loose = self.compares or self.denied or self.is_open or self.asks_for_any
        return frozenset() if is_loose else frozenset(one for one in self.about if not (one and one.many))


def joined(clauses: list[Clause], data: Data, notes: list[str]) -> Condition:
    clauses = sorted(clauses, key=lambda clause: clause.first.start)
    for before, clause in pairwise(clauses):
        clause.joiner = _joiner(_between(before, clause))
    return _with_alternatives(_listed(_with_denials(_with_names(clauses, data, notes), data, notes)))


def _with_names(clauses: list[Clause], data: Data, notes: list[str]) -> list[Clause]:
    """In "Ford or Honda Civic" the last two words are one name. In "red or blue Civic" they are not."""
    done = clauses[:1]
    for clause, after in zip_longest(clauses[1:], clauses[2:]):
        head = done[-1]
        wide, narrow = _text_field(head), _text_field(clause)
        is_last = len(done) > 1 and head.joiner and wide in done[-2].about
        is_first = after and after.joiner and narrow in after.about
        if wide and narrow and wide != narrow and head.last.after is clause.first and (is_last or is_first):
            shown = data.determines(narrow, wide)
            is_name = wide.required if shown is None else shown
            if is_last and (is_name or shown is None):
                reach = f"{head.last.text!r} alone" if is_name else "each alternative"
                notes.append(f"took {clause.last.text!r} to go with {reach}")
            if is_name:
                head.condition, head.last = all_of(head.condition, clause.condition), clause.last
                continue
        done.append(clause)
    return done


def _text_field(clause: Clause) -> Field | None:
    one, *others = clause.about
    return one if one and not others and one.kind == "text" and not one.many and not clause.asks_for_any else None


def _between(before: Clause, clause: Clause) -> list[Piece]:
    return [piece for piece in before.last.onwards(1) if piece.start < clause.first.start]


def _joiner(between: list[Piece]) -> Piece:
    if not all(piece.used or piece.plays("filler", "or", "not") or piece.all(Class) for piece in between):
        return NOTHING
    joiners = (piece for role in ("or", "but", "and", "comma") for piece in between if piece.plays(role))
    return next((piece for piece in joiners if not piece.used), NOTHING)


def _denial(clause: Clause) -> Piece:
    """The "not" before a clause or within it, or the "free" after it."""
    if clause.last.after.plays("then not") and not clause.last.after.used:
        return clause.last.after
    for piece in clause.last.onwards(-1):
        if piece.plays("not") and not piece.used:
            return piece
        passes = (piece.is_filler and not piece.plays("and", "but", "comma")) or (piece.all(Class) and not piece.used)
        if piece.start < clause.first.start and not passes:
            break
    return NOTHING


def _spreads(denial: Piece) -> bool:
    """Whether it denies all of "red Hondas", as it does after "except" and in "cars that are not"."""
    follows_its_noun = any(not one.is_filler for one in denial.onwards(-1))
    return denial.plays("except") or (follows_its_noun and not denial.plays("tight", "then not"))


def _with_denials(clauses: list[Clause], data: Data, notes: list[str]) -> list[Clause]:
    done: list[Clause] = []
    spreads = False
    _share_endings(clauses)
    for clause in clauses:
        before = done[-1] if done and done[-1].denied else None
        if denial := _denial(clause):
            use(denial)
            clause.joiner = NOTHING if denial is clause.joiner else clause.joiner  # "nor"
            clause.denied, spreads = not clause.denied, _spreads(denial)
        elif before and spreads and before.last.after is clause.first and not (clause.compares or before.compares):
            before.condition, before.last = all_of(before.condition, clause.condition), clause.last
            continue
        elif before and _goes_on_denying(before, clause):
            use(clause.joiner)
            clause.denied, clause.joiner = True, NOTHING
        done.append(clause)
    for clause in done:
        if clause.denied:
            clause.condition = _other_answer(clause.condition, data, notes) or _denied(clause.condition)
    return done


def _share_endings(clauses: list[Clause]) -> None:
    """What is "nut, egg and gluten free" has none of them, but what is "with garlic and egg-free" has garlic."""
    for end, last in enumerate(clauses):
        if not (last.last.after.plays("then not") and last.joiner.plays("and", "or")):
            continue
        for clause, after in reversed(list(pairwise(clauses[: end + 1]))):
            has_its_own = _denial(clause) or clause.first.neighbour(-1, "with").plays("with")
            if has_its_own or not after.joiner or clause.about != last.about:
                break
            clause.denied = True


def _other_answer(test: Condition, data: Data, notes: list[str]) -> Test | None:
    """What is "not furnished" says no. Only where nothing ever does, as with a mark for "sold", is silence a no."""
    if not isinstance(test, Test) or test.field.kind != "boolean" or test.field.many or not test.bounds:
        return None
    if (answer := not test.bounds[0].value[0]) or data.has(test.field, "=", False):
        return Test(test.field, (Bound("in", (answer,)),))
    notes.append(f"nothing says no to {test.field.name}, so took all that do not say yes")
    return None


def _goes_on_denying(before: Clause, clause: Clause) -> bool:
    """What is "not red or blue" is neither, but what is "without nuts and with eggs" has eggs."""
    if not before.first.before.used and not before.first.before.is_filler and not _has_denial_within(before):
        return False  # "unfurnished or with a garage", "egg-free or quick"
    if not clause.joiner or clause.joiner.plays("but") or any(one.plays("with") for one in _between(before, clause)):
        return False
    is_alike = not before.about.isdisjoint(clause.about)
    if clause.joiner.plays("or"):
        return before.compares == clause.compares and (is_alike or not clause.compares)
    return is_alike and not (clause.compares or before.compares)


def _has_denial_within(clause: Clause) -> bool:
    return any(one.plays("not") for one in clause.first.onwards(1) if one.start < clause.last.start)


def _denied(condition: Condition) -> Condition:
    """What is "not over 5" is at most 5, and so needs a value, where what is "not red" may have no colour."""
    tests = tests_in(condition) if isinstance(condition, Test | AnyOf) else []
    limits = [(test, bound) for test in tests for bound in test.bounds if not test.field.many]
    if len(limits) < max(len(tests), 1) or any(bound.operator not in _OPPOSITES for _, bound in limits):
        return Not(condition)
    return any_of(*(Test(one.field, (Bound(_OPPOSITES[sign], value),), one.units) for one, (sign, value) in limits))


def _listed(clauses: list[Clause]) -> list[Clause]:
    """Neighbours about one field as one clause: "red, blue or green", and "Hondas and Fords", as none is both."""
    done: list[Clause] = []
    for clause in reversed(clauses):
        if done and not clause.about.isdisjoint(done[-1].about) and _is_a_choice(clause, done[-1]):
            after = done.pop()
            use(after.joiner)
            clause.condition, clause.last = any_of(clause.condition, after.condition), after.last
        done.append(clause)
    return done[::-1]


def _is_a_choice(clause: Clause, after: Clause) -> bool:
    is_adjacent = clause.last.after is after.first  # "red/blue"
    if after.joiner.plays("or", "but") or not (after.joiner or is_adjacent):
        return after.joiner.plays("or")
    rest = (one for one in after.first.onwards(1) if one.start < after.last.start)
    ends_in_or = after.joiner.plays("comma") and any(one.plays("or") and one.after.is_value for one in rest)
    is_plain = not (clause.denied or after.denied or clause.compares or after.compares)
    return (ends_in_or and is_plain) or (clause.settles == clause.about and after.settles == after.about)


def _with_alternatives(clauses: list[Clause]) -> Condition:
    """In "red Hondas or blue Fords under $900", each side reaches as far as the two speak of the same fields."""
    done: list[Clause] = []
    while clauses:
        joiner = clauses[0].joiner
        left, right = _sides(done, clauses) if done else ([], [])
        settled = [frozenset().union(*(one.settles for one in side)) for side in (left, right)]
        if done and (joiner.plays("or") or (joiner.plays("and", "comma") and settled[0] & settled[1])):
            use(joiner)
            either = any_of(*(all_of(*(one.condition for one in side)) for side in (left, right)))
            done[-len(left) :], clauses = [Clause(either, left[0].first, right[-1].last)], clauses[len(right) :]
        else:
            done, clauses = [*done, clauses[0]], clauses[1:]
    return all_of(*(clause.condition for clause in done))


def _sides(before: list[Clause], after: list[Clause]) -> tuple[list[Clause], list[Clause]]:
    known = frozenset().union(*(clause.about for clause in before))
    run = after[:1]
    for clause in after[1:]:
        if clause.joiner.plays("or", "but", "comma") or any(clause.about == one.about for one in run):
            break
        run.append(clause)
    count = max((index for index, clause in enumerate(run, 1) if known & clause.about), default=1)
    shared = frozenset().union(*(clause.about for clause in run[:count]))
    # Words that touch belong together: "red Hondas or a blue Ford Focus".
    while known & shared and count < len(run) and run[count].first.before is run[count - 1].last:
        if run[count].compares:
            break
        count += 1
    start = next((index for index, clause in enumerate(before) if shared & clause.about), len(before) - 1)
    return before[start:], run[:count]
