"""From a question's pieces to what it asks for."""

from ontobase.errors import QuestionError
from ontobase.ontology.model import Class
from ontobase.questions.amounts import Amounts
from ontobase.questions.comparing import Comparer
from ontobase.questions.data import Data
from ontobase.questions.doubts import refuse_doubtful
from ontobase.questions.logic import Clause, joined
from ontobase.questions.model import (
    NUMERIC,
    AllOf,
    Bound,
    Condition,
    Field,
    IsA,
    Measure,
    Request,
    Test,
    any_of,
    tests_in,
)
from ontobase.questions.pieces import NOTHING, Piece, firmest, use, usual
from ontobase.questions.shaping import Shaper
from ontobase.questions.vocabulary import IMPLIED, SYNONYM, Figure, Keyword, Text, Vocabulary
from ontobase.values.locales import Locale

_REFUSED = {
    "clock": "{} depends on the day on which it is asked; give a date",
    "unsupported": "{} is beyond a plain question; write SPARQL for it",
    "not": "it is not clear what {} denies",
    "or": "it is not clear what the alternatives of {} are",
    "than": "{} needs a number or a date after it",
    "average": "{} needs the name of a property that is a number",
    "sum": "{} needs the name of a property that is a number",
}
_LONGEST_YEAR = 4


class Parser:
    def __init__(self, pieces: list[Piece], vocabulary: Vocabulary, data: Data, locale: Locale | None) -> None:
        self._pieces, self._fields, self._cls = pieces, vocabulary.fields, vocabulary.cls
        self._classes, self._data = vocabulary.ontology.classes, data
        self._request = Request(vocabulary.cls)
        self._amounts = Amounts(data, locale)
        self._comparer = Comparer(self._fields, data, self._amounts, locale, self._request.notes)
        self._clauses: list[Clause] = []
        self._unused: list[Piece] = []
        """As they were before the clause that is being read."""

    def request(self) -> Request:
        request = self._request
        self._refuse("clock", "unsupported")
        refuse_doubtful(self._pieces)
        Shaper(self._pieces, self._fields, request).read()
        for field in (*request.groups, *(one.field for one in request.measures)):
            if field and field.kind == "nested":
                self._identify(field)
        for step in (self._value, self._subclass, self._keyword):
            for piece in (one for one in self._pieces if not one.used):
                self._unused = [one for one in self._pieces if not one.used]
                step(piece)
        request.condition = joined(self._clauses, self._data, request.notes)
        self._refuse("not", "or", "than", "average", "sum")
        self._note_the_unknown()
        self._set_side_by_side()
        self._list_values()
        self._check_something_is_asked()
        self._amounts.settle(request)
        request.columns = self._columns()
        return request

    def not_understood(self) -> list[str]:
        left = (one for one in self._pieces if not (one.used or one.is_filler or one.all(Class)))
        return list(dict.fromkeys(piece.text for piece in left))

    def _refuse(self, *roles: str) -> None:
        for role, piece in ((role, piece) for role in roles for piece in self._pieces):
            if piece.plays(role) and not (piece.used or piece.is_value or piece.keywords or piece.is_filler):
                unknown = [one.text for one in self._pieces if not one.meanings]
                raise QuestionError(_REFUSED[role].format(repr(piece.text)), unknown or [piece.text])

    def _identify(self, nested: Field) -> None:
        """Each ad has a record of its own for its seller. Those of a list, such as relatives, are all counted."""
        request, key = self._request, self._classes[nested.prop.nested or ""].key
        inner = [one for one in self._fields if one.path[:-1] == nested.path and one.kind != "nested"]
        telling = [one for one in inner if (one.prop.name in key if key else not one.prop.count.many)]
        if telling and (nested in request.groups or not (key or nested.many)):
            request.identities[nested] = telling
            if not key:
                request.notes.append(f"{nested.prop.nested} has no key, so those that agree in all values are one")

    def _add(self, condition: Condition, piece: Piece, *, is_open: bool = False) -> None:
        use(piece)
        own = [one for one in self._unused if one.used]
        self._clauses.append(Clause(condition, own[0], own[-1], is_open=is_open))

    def _previous(self, piece: Piece) -> list[Field]:
        """The fields of the clause that this piece goes on from, as in "directed by Lee or Chen"."""
        for last in self._clauses[-1:]:
            between = [one for one in last.last.onwards(1) if one.start < piece.start]
            if any(one.plays("or", "and", "but", "comma") for one in between) and not any(
                one.is_noun for one in between
            ):
                return [test.field for test in tests_in(last.condition)]
        return []

    def _is_general(self, piece: Piece) -> bool:
        return any(cls in self._cls.lineage() for cls in piece.all(Class))

    def _value(self, piece: Piece) -> None:
        if (label := _label(piece)) or self._is_text(piece):
            self._text(piece, label)
        elif piece.is_figure("currency"):
            notes, currency = self._request.notes, piece.all(Figure)[0].text
            field = usual([one for one in self._fields if one.kind == "money"], piece, notes)
            self._add(Test(field, (), self._amounts.spellings(field, currency, notes)), piece)
        elif _states_a_figure(piece) and (condition := self._comparer.condition(piece, self._previous(piece))):
            self._add(condition, piece)

    def _is_text(self, piece: Piece) -> bool:
        if piece.is_figure():
            is_compared = piece.neighbour(-1).plays("<", "<=", ">", ">=", "than", "between")
            if is_compared or (len(piece.text) <= _LONGEST_YEAR and self._comparer.fits(piece)):
                return False
        fields = {text.field for text in piece.all(Text)}
        names_another = any(rank < IMPLIED and field not in fields for field, rank in piece.keywords.items())
        return bool(fields) and not names_another and not self._is_general(piece)

    def _text(self, piece: Piece, label: Piece) -> None:
        texts = piece.all(Text)
        named = firmest({one.field: label.keywords[one.field] for one in texts if one.field in label.keywords})
        asked = piece.before.before.keywords if piece.before.plays("of") and not label else {}
        others = [one.field for one in texts if one.field not in asked]  # "the prerequisites for GEOL 330"
        for fields in (named, others, self._previous(piece), [one.field for one in texts if one.is_whole]):
            texts = [one for one in texts if one.field in fields] or texts
        if all(one.is_unseen for one in texts):
            self._request.notes.append(f"no {' or '.join(one.field.name for one in texts)} has {piece.text!r}")
        use(label)
        bounds = (Bound("in", one.values) if one.values else Bound("has", one.phrases) for one in texts)
        condition = any_of(*(Test(one.field, (bound,)) for one, bound in zip(texts, bounds, strict=True)))
        self._add(condition, piece, is_open=any(not one.is_whole and one.field.kind != "person" for one in texts))

    def _subclass(self, piece: Piece) -> None:
        if piece.all(Class) and not self._is_general(piece):
            self._add(any_of(*map(IsA, piece.all(Class))), piece)

    def _keyword(self, piece: Piece) -> None:
        """A keyword with no value is a yes, something that a thing must have or lack, or else a column."""
        fields = firmest(piece.keywords)
        if not fields or (piece.is_filler and piece.before):
            return
        if piece.keywords[fields[0]] >= SYNONYM and not self._is_general(piece):
            self._request.notes.append(f"took {piece.text!r} to mean {' and '.join(one.name for one in fields)}")
        flags = [one for one in fields if one.kind == "boolean"]
        if flags and not self._is_asked_of_one():
            self._flag(piece, usual(flags, piece, self._request.notes))
        elif self._is_wanted(piece):
            # What has 0 stops has no stops.
            self._add(any_of(*(Test(one, (Bound("some", 0),) * (one.kind == "integer")) for one in fields)), piece)
        elif not self._is_general(piece):
            use(piece)
            self._request.columns += fields

    def _is_asked_of_one(self) -> bool:
        """To "is Juno spayed" no row would seem to say no, also where it is not known."""
        first = self._pieces[0]
        subject = next((one for one in self._pieces if not one.is_filler), NOTHING)
        fields = [one.field for one in subject.all(Text) if one.is_whole]
        is_named = any(one.kind == "title" or one.name in self._cls.key for one in fields)
        return first.plays("is") and is_named and not any(one.plays("not") for one in self._pieces)

    def _is_wanted(self, piece: Piece) -> bool:
        """As in "with a price", "no price" and "no price or phone". "With price and mileage" names columns."""
        before = piece.neighbour(-1, "with", "their")
        if before.plays("or"):
            return any(clause.last is before.before and clause.asks_for_any for clause in self._clauses)
        names_columns = piece.before.plays("plain with") and piece.next_in_list().keywords
        return not piece.is_filler and (before.plays("not") or (before.plays("with") and not names_columns))

    def _flag(self, piece: Piece, field: Field) -> None:
        answer = piece.neighbour(1)
        answer = answer.neighbour(1) if answer.plays("=") else answer
        is_yes = not any(one.denied for one in piece.all(Keyword))
        rest = next((one for one in answer.onwards(1) if field in one.keywords or _ends_a_flag(one)), NOTHING)
        if answer.plays("not") and field in rest.keywords:  # "flights not included"
            use(answer, rest)
        elif not answer.plays("yes", "false", "not") or (
            answer.plays("not") and rest and not rest.plays("and", "comma")
        ):
            answer = NOTHING
        use(answer)
        self._add(Test(field, (Bound("in", (is_yes != answer.plays("false", "not"),)),)), piece)

    def _note_the_unknown(self) -> None:
        """Whoever asks for a no, or for a sum of nothing, may think that to state nothing is the same."""
        for test in tests_in(self._request.condition):
            is_nothing = test.bounds == (Bound("in", (False,)),) and test.field.kind == "boolean"
            is_nothing |= test.bounds == (Bound("<=", 0),) and test.field.kind == "money"
            if is_nothing and self._data.some_lack(test.field):
                self._request.notes.append(f"left out those that do not state {test.field.name}")

    def _set_side_by_side(self) -> None:
        """A count of "approved vs refused" is a count of each."""
        request = self._request
        for piece in (one for one in self._pieces if one.plays("versus") and request.measures):
            sides = (one for one in self._clauses if one.first.start < piece.start < one.last.start)
            request.groups += [own for one in sides for own in one.about if own and own not in request.groups]

    def _list_values(self) -> None:
        """A question such as "which colours are there" asks for each once."""
        request = self._request
        words = [piece for piece in self._pieces if piece.plays("distinct") and not piece.used]
        is_alone = not self._clauses and not request.orders and not any(piece.all(Class) for piece in self._pieces)
        has_few_values = len(request.columns) == 1 and request.columns[0].kind in ("text", "person", "year")
        if has_few_values and not request.measures and (words or is_alone):
            use(*words)
            request.groups, request.measures = request.columns, [Measure("count")]

    def _check_something_is_asked(self) -> None:
        request, unknown = self._request, self.not_understood()
        shapes = [*request.orders, *request.groups, *request.columns, *(one for one in request.measures if one.field)]
        is_of_all = request.measures or any(one.all(Class) or one.plays("everything") for one in self._pieces)
        if request.condition == AllOf(()) and not shapes and (unknown or not is_of_all):
            numbers = " or ".join(one.name for one in self._fields if one.kind in NUMERIC)
            if numbers and (vague := next((one for one in self._pieces if one.degree and one.sign(None)), None)):
                raise QuestionError(f"say what {vague.text!r} is about: {numbers}", unknown)
            raise QuestionError("nothing in the question says which things are wanted", unknown)

    def _columns(self) -> list[Field]:
        """All, or those asked for with what names a thing and what else the question speaks of."""
        request = self._request
        leaves = [one for one in self._fields if one.kind != "nested"]
        if not request.columns:
            return leaves
        single = [one for one in leaves if not one.many]
        naming = [one for one in single if one.kind == "title" or one.required or one.name in self._cls.key]
        spoken = [*(test.field for test in tests_in(request.condition)), *(key for key, _ in request.orders)]
        shown = (*(naming or leaves[:1]), *spoken, *request.groups, *request.columns)
        paths = [one.path for one in shown if isinstance(one, Field)]
        return [one for one in leaves if any(one.path[: len(path)] == path for path in paths)]


def _ends_a_flag(piece: Piece) -> bool:
    return not piece.is_filler or piece.plays("and", "comma")


def _states_a_figure(piece: Piece) -> bool:
    """The "one" of "one stop" does, and that of "the red one" does not."""
    return piece.is_figure() and (not piece.is_filler or piece.after.is_free_keyword)


def _label(piece: Piece) -> Piece:
    """The keyword of a text's field: before it, or after it as in "red in colour" and "salt in the title"."""
    fields = {text.field for text in piece.all(Text)}
    found = []
    for step in (-1, 1):
        for other in piece.onwards(step):
            # "The director of" asks for one, where "with a colour of" goes on to state it.
            asks = step < 0 and other.plays("of") and not other.before.before.plays("one", "with")
            if other.used or other.plays("and", "but", "comma") or asks:
                break
            labels_another = any(text.field in other.keywords for text in other.neighbour(1).all(Text))
            if not fields.isdisjoint(other.keywords) and not (step > 0 and (other.is_filler or labels_another)):
                found.append(other)
            if not other.plays("filler", "not"):
                break
    return min(found, key=lambda one: one.is_filler, default=NOTHING)
