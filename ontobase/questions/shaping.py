"""The parts of a question that shape its answer: counts and averages, groups, orders and limits."""

from ontobase.errors import QuestionError
from ontobase.ontology.model import Class
from ontobase.questions.model import CALENDAR, NUMERIC, TEMPORAL, Field, Measure, Order, Request
from ontobase.questions.pieces import NOTHING, OPERATORS, Piece, firmest, use, usual
from ontobase.questions.vocabulary import IMPLIED, Text

_FUNCTIONS = ("average", "sum", "max", "min")
_COMPARISONS = (*OPERATORS, "than", "between", "to")
_PLACES = {"place 2": 1, "place 3": 2}


class Shaper:
    """Each step uses up the pieces that it understands."""

    def __init__(self, pieces: list[Piece], fields: list[Field], request: Request) -> None:
        self._pieces, self._fields, self._request = pieces, fields, request
        self._measured: list[Piece] = []
        """They stay unused until all functions are read, since "min and max price" share one."""

    def read(self) -> None:
        steps = (self._sort, self._how, self._measure, self._count, self._commonest, self._extreme, self._by)
        for step in (*steps, self._limit):
            for piece in self._pieces:
                if not piece.used:
                    step(piece)

    def _usual(self, ranks: dict[Field, int], piece: Piece) -> Field | None:
        return usual(firmest(ranks), piece, self._request.notes) if ranks else None

    def _named(self, piece: Piece) -> Field | None:
        """The field of a keyword that labels no value."""
        return None if _labels_a_value(piece) else self._usual(piece.keywords, piece)

    def _free_keyword(self) -> Piece:
        return next((one for one in self._pieces if one.is_free_keyword and not _labels_a_value(one)), NOTHING)

    def _plain(self, field: Field) -> Field:
        """A nested record is sorted by its first property."""
        inner = (one for one in self._fields if one.path[:-1] == field.path)
        return next(inner, field) if field.kind == "nested" else field

    def _sort(self, piece: Piece) -> None:
        """As in "sorted by price, highest first" and "price high to low"."""
        named = piece.neighbour(1) if piece.plays("sort") else NOTHING
        if piece.after.plays("ascending", "descending") and not piece.before.plays("by", *_FUNCTIONS):
            named = named or piece
        while field := self._named(named):
            use(piece, named)
            self._request.orders.append(Order(self._plain(field), self._is_descending(field)))
            named = named.next_in_list()

    def _is_descending(self, field: Field) -> bool:
        for piece in (one for one in self._pieces if not one.used):
            if piece.plays("ascending", "descending"):
                use(piece)
                return piece.plays("descending")
            if (sign := piece.sign(field)) and piece.after.plays("first"):
                use(piece, piece.after)
                return sign > 0
        return any(piece.plays("top") for piece in self._pieces)

    def _how(self, piece: Piece) -> None:
        """As in "how heavy"."""
        if piece.plays("how") and (field := self._usual(piece.after.scales, piece.after)):
            use(piece, piece.after)
            self._request.columns.append(field)

    def _measure(self, piece: Piece) -> None:
        function = next((name for name in _FUNCTIONS if piece.plays(name)), None)
        if not function or (function in ("min", "max") and _labels_a_value(piece)):
            return
        named = piece.neighbour(1)
        while not _measurable(named, function) and (named.plays("and", "comma", "count", *_FUNCTIONS) or named.is_noun):
            named = named.neighbour(1)
        if not _measurable(named, function) and not piece.keywords:  # "how many miles in total"
            named = next((one for one in self._pieces if _measurable(one, function) and not one.used), NOTHING)
        field = self._usual(_measurable(named, function), named)
        if not field and self._request.columns and function == "average":  # "how long on average"
            field = self._request.columns.pop()
        if field:
            use(piece)
            self._request.measures.append(Measure(function, field))
            self._measured.append(named)

    def _count(self, piece: Piece) -> None:
        use(piece if piece in self._measured else NOTHING)
        if not (piece.plays("count") or (piece.plays("sum") and not piece.used and _is_before_things(piece))):
            return
        named = piece.neighbour(1, "by", "with")
        is_distinct = named.plays("distinct")
        use(piece, named if is_distinct else NOTHING)
        named = named.neighbour(1) if is_distinct else named
        fields = firmest(named.keywords) if named.is_free_keyword and not _labels_a_value(named) else []
        if piece.after in self._measured or (not is_distinct and any(one.kind in NUMERIC for one in fields)):
            return  # "how many pages" asks for a value.
        is_of_values = named.is_plural or is_distinct or any(one.many for one in fields)
        field = usual(fields, named, self._request.notes) if fields and is_of_values else None
        field = field if field and field.kind != "boolean" else None
        use(named if field else NOTHING)
        if any(one.function == "count" for one in self._request.measures):
            raise QuestionError("ask for one count at a time, or count by a property, as in 'how many by' its name")
        self._request.measures.insert(0, Measure("count", field))

    def _commonest(self, piece: Piece) -> None:
        if piece.plays("commonest", "rarest"):
            named = piece.neighbour(1) if piece.neighbour(1).keywords else self._free_keyword()
            self._rank_groups(piece, named, Measure("count"), piece.plays("commonest"))

    def _rank_groups(self, piece: Piece, named: Piece, measure: Measure, descending: bool) -> None:
        request = self._request
        if field := self._named(named):
            use(piece, named)
            request.groups.append(field)
            request.measures += [] if measure in request.measures else [measure]
            request.orders.append(Order(measure, descending))
            self._how_many(piece, named.is_plural)

    def _extreme(self, piece: Piece) -> None:
        """As in "cheapest" and "lowest mileage". "Cheap" only sorts."""
        is_place = piece.plays("last") or (piece.plays("first") and _is_beside_a_date(piece))
        if not is_place and not _is_an_order(piece):
            return
        if (sign := piece.sign(None)) and (measure := self._measure_after(piece)):
            self._rank_groups(piece, self._free_keyword(), measure, sign > 0)
        if piece.used or not (field := self._scaled(piece, is_place)):
            return
        use(piece)
        request, is_superlative = self._request, is_place or piece.degree == 2
        if is_superlative and request.best:
            raise QuestionError(f"ask for {piece.text!r} by itself; one thing is seldom the first in two orders")
        request.orders.append(Order(field, piece.plays("last") if is_place else piece.sign(field) == 1))
        sorts = piece.neighbour(-1) if piece.neighbour(-1).plays("sort") else NOTHING
        use(sorts)
        if is_superlative and len(request.orders) == 1:
            self._how_many(piece, bool(sorts) or piece.after.plays("first") or _is_of_several(piece))

    def _measure_after(self, piece: Piece) -> Measure | None:
        """That of "has the most cars", or of "has the highest average price"."""
        if piece.plays("quantifier") and piece.neighbour(1).all(Class):
            return Measure("count")
        is_measure = piece.after.used and piece.after.plays(*_FUNCTIONS, "count")
        return next(iter(self._request.measures), None) if is_measure else None

    def _scaled(self, piece: Piece, is_place: bool) -> Field | None:
        """The field that an adjective is about: one named beside it, or else its own."""
        own = {one: 0 for one in self._fields if one.kind in CALENDAR} if is_place else piece.scales
        by = next((one.neighbour(1) for one in piece.onwards(1) if one.plays("by") and not own), NOTHING)
        for named in (piece.neighbour(1), piece.neighbour(-1), by):
            suits_any = piece.sign(None) and (named.start > piece.start or not own)
            suits = {one: rank for one, rank in named.keywords.items() if one in own or suits_any}
            ordered = {one: rank for one, rank in suits.items() if one.is_ordered}
            lists = {one.counted(): rank for one, rank in suits.items() if one.many and piece.plays("quantifier")}
            if (ordered or lists) and not named.is_filler and not _labels_a_value(named):
                use(named)
                return self._usual(ordered or lists, piece)
        field = self._usual(own, piece)
        if field and piece.sign(None) and own[field] >= IMPLIED:
            self._request.notes.append(f"took {piece.text!r} to be about {field.name}")
        return field

    def _how_many(self, piece: Piece, is_plural: bool) -> None:
        request = self._request
        if offset := next((offset for role, offset in _PLACES.items() if piece.before.plays(role)), None):
            use(piece.before)
            request.limit, request.offset = 1, offset
            return
        beside = [one for one in (piece.before, piece.after) if not _is_compared(one) and not one.after.is_free_keyword]
        counts = [one for one in (*beside, *filter(_is_a_limit, self._pieces)) if one.small_number and not one.used]
        use(*counts[:1])
        request.limit = counts[0].small_number if counts else None
        request.best = not counts and not is_plural

    def _by(self, piece: Piece) -> None:
        """A "by make" groups a count or a "cheapest", and otherwise sorts."""
        request = self._request
        named = piece.neighbour(1, "year", "month") if piece.plays("by") else NOTHING
        if piece.plays("by") and piece.after.plays("count") and piece.after.used:  # "by number of bedrooms"
            named = piece.after.neighbour(1)
        while field := self._named(named) or self._period(named):
            use(piece, named)
            if request.limit and request.orders and not request.measures:
                raise QuestionError(f"the first {request.limit} of each {field.name} are beyond a plain question")
            if request.measures or request.best:
                request.groups.append(field)
            else:
                request.orders.append(Order(self._plain(field), self._is_descending(field)))
            named = named.next_in_list("year", "month")

    def _period(self, piece: Piece) -> Field | None:
        dates = [one for one in self._fields if one.kind == "date"]
        if not dates or not piece.plays("year", "month"):
            return None
        named = next((one for one in self._pieces if one.is_free_keyword and one.keywords.keys() & dates), NOTHING)
        use(NOTHING if _labels_a_value(named) else named)
        field = usual([one for one in firmest(named.keywords) if one in dates] or dates, piece, self._request.notes)
        return Field(field.path, "by year" if piece.plays("year") else "by month")

    def _limit(self, piece: Piece) -> None:
        request = self._request
        if request.limit is None and _is_a_limit(piece):
            request.limit = piece.small_number
            use(piece)
        if piece.plays("top") and piece.after.small_number:
            if not request.orders and (field := self._usual(piece.scales, piece)):
                request.orders.append(Order(field, descending=True))
            if not request.orders and not request.groups:
                raise QuestionError(f"{piece.text!r} needs an order, as in 'top 5 by' and a property's name")
            use(piece)


def _is_an_order(piece: Piece) -> bool:
    """Whether a piece is an adjective that is no part of "cheaper than", "or newer", "2 m long" or "top 5"."""
    before, after = piece.before, piece.neighbour(1)
    if piece.degree is None or piece.is_value:
        return False
    if piece.degree == 0:
        is_measured = before.is_figure() and not before.small_number
        return not (is_measured or piece.keywords or piece.all(Class) or (piece.plays("top") and after.small_number))
    after = after.neighbour(1) if after.keywords and not after.is_figure() else after
    return piece.degree == 2 or not (after.plays("than") or before.plays("or", "and") or piece.plays("<", ">"))


def _is_before_things(piece: Piece) -> bool:
    """As in "total cars", which is their number."""
    return not (piece.keywords or piece.is_filler) and piece.after.is_noun and not piece.after.is_free_keyword


def _is_beside_a_date(piece: Piece) -> bool:
    """As in "died first" and "the first concert"."""
    if piece.after.all(Class) and not piece.after.is_plural and not piece.before.degree:
        return True
    return any(one.kind in CALENDAR for step in (-1, 1) for one in piece.neighbour(step).keywords)


def _is_of_several(piece: Piece) -> bool:
    """The "cheapest Hondas" are a list, but the "cheapest of the Hondas" is not."""
    while piece.after.is_noun:
        piece = piece.after
    return piece.is_noun and piece.is_plural


def _labels_a_value(piece: Piece) -> bool:
    """Whether a keyword starts a condition, as in "price under 500", or ends one, as in "3 bedrooms"."""
    is_ordered = not piece.keywords or any(one.is_ordered for one in piece.keywords)
    if piece.before.is_figure() and not piece.before.used and not piece.plays(*_FUNCTIONS):
        return bool(piece.keywords) and is_ordered
    after = piece.neighbour(1)
    if piece.after.is_filler and after.is_value and after.after.is_noun:  # "the price of 2012 Hondas"
        return False
    if after.all(Text):
        return piece.after is after and any(one.field in piece.keywords for one in after.all(Text))
    if piece.keywords and (after.plays("of time") or after.is_figure("year", "date", "month", "decade")):
        return any(one.kind in TEMPORAL for one in piece.keywords)
    is_compared = after.plays(*_COMPARISONS) and not after.plays("min", "max")
    return is_ordered and (is_compared or (after.is_figure() and not after.is_figure("currency")))


def _measurable(piece: Piece, function: str) -> dict[Field, int]:
    """The fields that a piece names, and of which there is such a thing as that function."""
    if piece.is_filler or not piece.keywords or _labels_a_value(piece):
        return {}
    kinds = (*NUMERIC, *TEMPORAL) if function in ("min", "max") else (*NUMERIC, "year")
    lists = [one for one in firmest(piece.keywords) if one.many and piece.before.plays("count")]
    return {one: rank for one, rank in piece.keywords.items() if one.kind in kinds} or {
        one.counted(): 0 for one in lists
    }


def _is_compared(piece: Piece) -> bool:
    before = piece.before
    return before.plays(*_COMPARISONS) or (before.is_free_keyword and any(one.is_ordered for one in before.keywords))


def _is_a_limit(piece: Piece) -> bool:
    """As in "top 5", and in "3 cars" at the start of a question."""
    if not piece.small_number or _is_compared(piece):
        return False
    after = piece.after
    is_of_things = (after.is_noun and not after.keywords) or (after.used and after.degree is not None)
    is_opening = all(one.is_filler for one in piece.onwards(-1)) and not piece.is_filler
    is_a_year = piece.text.isdecimal() and len(piece.text) == 2 and len(piece.meanings) > 1  # "98 Corolla"
    return piece.before.plays("top", "first") or (is_opening and is_of_things and not is_a_year)
