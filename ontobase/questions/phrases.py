"""The words that compare with a figure: "at least", "from ... to", "or newer"."""

from dataclasses import dataclass

from ontobase.questions.model import TEMPORAL, Field
from ontobase.questions.pieces import NOTHING, OPERATORS, Piece, use


@dataclass
class Phrase:
    """Each `read_` method uses up its pieces, and gives the outermost one."""

    low: Piece
    high: Piece
    comparison: Piece
    hint: Piece
    """An adjective such as the "long" of "2 m long"."""
    _operator: str = "="
    """Where `comparison` is an adjective, `>` or `>=` stands for its own direction."""

    @classmethod
    def of(cls, figure: Piece) -> "Phrase":
        return cls(figure, NOTHING, NOTHING, NOTHING)

    @property
    def last(self) -> Piece:
        return self.high or self.low

    @property
    def is_bare(self) -> bool:
        """Whether no unit or shape says what its number is."""
        return not any(end.is_figure("money", "quantity", "duration", "date", "time") for end in (self.low, self.high))

    @property
    def adjective(self) -> Piece:
        return self.comparison if self.comparison.degree and not self.comparison.plays(*OPERATORS) else NOTHING

    def operator(self, field: Field) -> str:
        return self._operator.replace(">", "<") if self.adjective.sign(field) == -1 else self._operator

    def read_opening(self) -> Piece:
        return self._read_range() or self._read_comparison()

    def _read_range(self) -> Piece:
        low, opener = self.low, self.low.neighbour(-1, "from")
        opener = opener if opener.plays("between") else NOTHING
        joiner = low.after.after if low.after.keywords and not low.after.plays("to") else low.after
        high = joiner.neighbour(1) if joiner.plays("to") or (opener and joiner.plays("and")) else NOTHING
        if not high.is_figure():
            return NOTHING
        self.high = high
        use(opener, low.after, joiner, high)
        return opener or low

    def _read_comparison(self) -> Piece:
        """A keyword may stand inside it: "more pages than", "max price"."""
        piece = self.low.neighbour(-1, "about", "from")
        than = piece if piece.plays("than") else NOTHING
        piece = than.neighbour(-1) if than else piece
        named = piece if piece.keywords and not piece.plays(*OPERATORS) and piece.degree != 1 else NOTHING
        word = named.neighbour(-1) if named else piece
        compares = (than and word.degree == 1) or word.plays(*(("min", "max") if named and not than else OPERATORS))
        if not compares:
            is_floor = piece.plays("from") and not self.low.is_figure(*TEMPORAL, "month", "decade")
            self._operator = ">=" if is_floor else "="
            return self.low
        self.comparison, self._operator = word, next((one for one in OPERATORS if word.plays(one)), ">")
        use(word, than)
        return self.low if named else word

    def read_ending(self, last: Piece) -> Piece:
        if last.after.degree == 0 and last.after.scales and not (last.after.used or last.after.keywords):
            use(last := last.after)
            self.hint = last
        piece = last.after
        word = piece.after if piece.plays("or", "and") and not piece.plays("then >=") else piece
        opens_another = word.after.plays("than") or (word.after.is_figure() and word.plays(*OPERATORS))
        if piece.used or self.comparison or self.high or opens_another:
            return last
        if word.plays("then >=", "then <=") or (word is not piece and (word.plays("<", ">") or word.degree == 1)):
            self._operator = "<=" if word.plays("then <=", "<") else ">="
        elif word.plays("on") and not word.after:
            self._operator = ">="
        else:
            return last
        self.comparison = word
        use(piece, word)
        return word
