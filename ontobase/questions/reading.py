"""Cut a question into pieces: by the vocabulary, the frames and then the data, the longest first."""

import re
from collections.abc import Iterator

from ontobase.ontology.model import Class
from ontobase.questions.data import Data
from ontobase.questions.figures import currency_named, find_figures, recognized, worth
from ontobase.questions.model import TEXTUAL, Field
from ontobase.questions.pieces import OPERATORS, Piece, linked
from ontobase.questions.quoting import Span, quoted_in_data
from ontobase.questions.vocabulary import IMPLIED, Figure, Keyword, Meaning, Role, Text, Vocabulary
from ontobase.questions.words import Token, key_of, number_forms, tokens, word_tokens
from ontobase.values.locales import Locale

_QUOTED = re.compile(r"""["“]([^"“”]*\w[^"“”]*)["”]|(?<!\S)['‘]([^\W\d].*?)['’](?!\w)""")
_CURRENCY_SIGN = re.compile(r"[$€£¥]")

Options = dict[Span, list[Meaning]]


class Reader:
    def __init__(self, question: str, vocabulary: Vocabulary, data: Data, locale: Locale | None) -> None:
        self._question, self._vocabulary, self._data, self._locale = question, vocabulary, data, locale
        self._tokens = tokens(question)
        self._text_fields = [field for field in vocabulary.fields if field.kind in TEXTUAL]
        self._quoted = list(_quotations(question))

    def pieces(self) -> list[Piece]:
        options = self._phrases()
        self._add_figures(options)
        options = {span: found for span, found in options.items() if not self._cuts_a_quotation(span, found)}
        self._add_data(options)
        self._add_unseen(options)
        pieces = self._cover(options)
        for piece in pieces:
            piece.meanings = piece.meanings or self._guesses(piece)
        return pieces

    def _phrases(self) -> Options:
        options: Options = {}
        for first, token in enumerate(self._tokens):
            run = self._tokens[first : first + self._vocabulary.longest]
            for count, last in enumerate(run, 1):
                found = self._vocabulary.meanings(tuple(one.key for one in run[:count]))
                if found := _without_namesakes(found, self._question[token.start : last.end], first == 0):
                    options[token.start, last.end] = found
        return options

    def _add_figures(self, options: Options) -> None:
        """A figure that no field can take gives way where its unit is a keyword, as in "300 calories"."""
        fields = self._vocabulary.fields
        named = {end for (_, end), found in options.items() if any(isinstance(one, Keyword) for one in found)}
        for start, end, figure in find_figures(self._question, fields):
            if any(token.start < edge < token.end for token in self._tokens for edge in (start, end)):
                continue
            if (short := re.fullmatch(r"(\d{1,3})[kK]", figure.text)) and self._has_few_kilometres():
                figure = Figure("quantity", f"{short[1]} km")
            if self._fits(figure) or (not figure.field and (figure.kind == "number" or end not in named)):
                options.setdefault((start, end), []).append(figure)
            if figure.kind == "duration" and self._fits(figure):  # Its "years" is not that of the keyword "years old".
                for span in [span for span in options if start < span[0] < end < span[1]]:
                    del options[span]
        if any(field.kind == "money" for field in fields):
            signs = [match.span() for match in _CURRENCY_SIGN.finditer(self._question)]
            for span in [*signs, *(token[:2] for token in self._tokens if token[:2] not in options)]:
                if currency := currency_named(self._question[slice(*span)]):
                    options[span] = [Figure("currency", currency)]

    def _has_few_kilometres(self) -> bool:
        """Whether "10k" is the length of a race, and neither a mileage nor a price."""
        numbers = [one for one in self._vocabulary.fields if one.kind == "money" or one.frame.unit == "km"]
        has_kilometres = any(one.kind == "quantity" for one in numbers)
        return has_kilometres and not any(self._data.has(one, ">=", 1000) for one in numbers)

    def _cuts_a_quotation(self, span: Span, found: list[Meaning]) -> bool:
        is_entry = span in self._quoted and any(isinstance(one, Text) for one in found)
        return not is_entry and any(start <= span[0] < end for start, end in self._quoted)

    def _add_data(self, options: Options) -> None:
        pieces = self._cover(options)
        names = {(piece.start, piece.end): piece for piece in pieces if self._may_be_a_name(piece)}
        sought = [
            token for piece in (*filter(self._may_be_data, pieces), *names.values()) for token in self._within(piece)
        ]
        if not sought:
            return
        keys = sorted({form for token in sought for form in number_forms(token.key)})
        texts = self._data.texts_with(keys, self._text_fields)
        stops = [token for piece in pieces if _ends_a_phrase(piece) for token in self._within(piece)]
        for span, text in quoted_in_data(self._question, sought, set(stops) - set(sought), texts):
            known = options.get(span, [])
            if span in names:
                has_no_other_use = names[span].degree == 0 and not names[span].scales
                if not (text.is_whole or text.field.kind == "person" or has_no_other_use):
                    continue
                known = [one for one in known if isinstance(one, Text)]
            is_listed = any(isinstance(one, Text) and one.field == text.field for one in known)
            options[span] = known if is_listed else [*known, text]

    def _may_be_a_name(self, piece: Piece) -> bool:
        """Whether it may be a value rather than a word of the question's own: "Max", "new" or "available"."""
        is_quality = piece.degree == 0 and not (
            piece.after.keywords or piece.before.plays("how") or piece.before.is_figure()
        )
        is_capital = piece.text[0].isupper() and len(piece.text) > 1 and " " not in piece.text
        has_small_words = any(one.text.islower() for one in piece.onwards(-1))
        may_be = (is_capital and has_small_words) or is_quality or piece.plays("state")
        return may_be and bool(piece.meanings) and not (piece.is_value or piece.all(Class))

    def _may_be_data(self, piece: Piece) -> bool:
        if not piece.meanings:
            return not (piece.before.plays("who") and self._guesses(piece))  # "Who funds" asks for the funder.
        labelled = self._labels(piece)
        if figures := piece.all(Figure):
            is_compared = piece.neighbour(-1, "to").plays(*OPERATORS, "than", "between", "to", "and")
            may_be_a_code = re.fullmatch(r"\d{5,}", piece.text) and not is_compared and not piece.before.keywords
            return bool(labelled or may_be_a_code) or not any(map(self._fits, figures))
        is_listed = any(one.field in labelled for one in piece.all(Text))
        return bool(labelled) and not (is_listed or piece.all(Role) or piece.keywords)

    def _fits(self, figure: Figure) -> bool:
        return any(worth(figure, field, self._locale) is not None for field in self._vocabulary.fields)

    def _labels(self, piece: Piece) -> list[Field]:
        """The text fields whose keyword stands before a piece."""
        for other in piece.onwards(-1):
            ranks = other.keywords
            if not other.is_filler or other.plays("and", "comma") or min(ranks.values(), default=IMPLIED) < IMPLIED:
                return [field for field in ranks if field.kind in TEXTUAL and ranks[field] == min(ranks.values())]
            if other.plays("of"):
                break
        return []

    def _add_unseen(self, options: Options) -> None:
        """Quotation marks, a pattern or a keyword can show words to be a value, though the data has no such one."""
        for span in self._quoted:
            options.setdefault(span, [self._unseen(field, span) for field in self._text_fields])
        pieces = self._cover(options)
        unknown = [piece for piece in pieces if not piece.meanings and not self._guesses(piece)]
        for field in self._text_fields if unknown else ():
            for start, end in recognized(self._question, field):
                inside = [piece for piece in pieces if start < piece.end and piece.start < end]
                if any(piece in unknown for piece in inside) and not any(map(_ends_a_phrase, inside)):
                    options.setdefault((start, end), []).append(self._unseen(field, (start, end)))
        for piece in unknown:
            if (span := (piece.start, piece.end)) not in options and (labelled := self._labels(piece)):
                options[span] = [self._unseen(field, span) for field in labelled]

    def _unseen(self, field: Field, span: Span) -> Meaning:
        return Text(field, (), (self._question[slice(*span)],), is_whole=False, is_unseen=True)

    def _guesses(self, piece: Piece) -> list[Meaning]:
        return self._vocabulary.guesses(key[0]) if len(key := key_of(piece.text)) == 1 else []

    def _within(self, piece: Piece) -> Iterator[Token]:
        return (token for token in self._tokens if piece.start <= token.start < piece.end and token.is_word)

    def _cover(self, options: Options) -> list[Piece]:
        taken: list[Span] = []
        for span in [*sorted(options, key=lambda span: (span[0] - span[1], span)), *(one[:2] for one in self._tokens)]:
            if all(span[1] <= start or end <= span[0] for start, end in taken):
                taken.append(span)
        return linked([self._piece(span, options.get(span, [])) for span in sorted(taken)])

    def _piece(self, span: Span, found: list[Meaning]) -> Piece:
        text = self._question[slice(*span)]
        if span in self._quoted:
            found = [one for one in found if isinstance(one, Text)]
        names = [one.name for one in found if isinstance(one, Class)]
        names += [name for one in found if isinstance(one, Text) for name in (*one.values, *one.phrases)]
        is_plural = text.lower().endswith("s") and not any(name.lower().endswith("s") for name in names)
        return Piece(*span, text, list(dict.fromkeys(found)), is_plural=is_plural)


def _quotations(question: str) -> Iterator[Span]:
    """From the first word of each to its last."""
    for match in _QUOTED.finditer(question):
        if words := word_tokens(match[0]):
            yield match.start() + words[0].start, match.start() + words[-1].end


def _without_namesakes(found: list[Meaning], written: str, is_first: bool) -> list[Meaning]:
    """A lexicon entry that is also a function word, as OR and IN are, counts only with its capitals."""
    entries = [one for one in found if isinstance(one, Text)]
    if entries and any(isinstance(one, Role) for one in found):
        is_entry = (not written.islower() and not is_first) or Role("state") in found
        return [one for one in found if isinstance(one, Text) == is_entry]
    return found


def _ends_a_phrase(piece: Piece) -> bool:
    return bool(piece.all(Role) or piece.all(Keyword) or piece.all(Class))
