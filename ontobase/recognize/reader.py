"""Find and read the values of targets in a piece of text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ontobase import values
from ontobase.document.labels import trimmed
from ontobase.document.model import Document
from ontobase.document.sections import text_of
from ontobase.errors import Cause, SourceError
from ontobase.ontology.frames import bundled_frame_names
from ontobase.ontology.model import Entry, Frame
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.finder import Finder, Search
from ontobase.recognize.headers import FIGURES, header_unit, scale_for, scaled
from ontobase.recognize.interpret import Interpreter, UnreadableError
from ontobase.recognize.patterns import Scanner
from ontobase.recognize.targets import Target
from ontobase.values import people
from ontobase.values.amounts import debit, lone_number
from ontobase.values.model import Term, Value
from ontobase.values.texts import is_placeholder
from ontobase.values.words import words

BARE_NUMBER = re.compile(r"[-\d.,'’\s]+")
_LIST_MARK = re.compile(r"\s*(?:[;|•·]|,(?!\d{3}\b| (?:Jr|Sr|Inc|Ltd)\b)|\s/)\s*(?![^(]*\))")
_CODE_PATTERN = re.compile(r"(?<!\[)(?:\\d|\[0-9\])(?:\{[1-9]|\+|\[A-Z)")
_PEN_NAME = re.compile(r"[^\W\d][\w'’.-]*(?: (?:&|[^\W\d][\w'’.-]*)){1,5}")
_REACH = 130
_MARGIN = 60
_CODE_IN_GROUPS = re.compile(
    r"[A-Z\d][A-Z\d./-]*(?: [A-Z\d]{1,6}){0,9} \d[A-Z\d]{0,5}(?: [A-Z]{2})?|\w[\w./-]*[+(]\w+\)?"
)
_COUNT = re.compile(r"\d\d? [^\W\d]")
_SIGNED = re.compile(r"([$€£¥]) ?(.+)")
_LEADING_COUNT = re.compile(r"\d{1,3}[.)] ")


class Reader:
    """Makes the candidates of one document. Offsets that it is given count in a line."""

    def __init__(self, finder: Finder, document: Document, interpreter: Interpreter) -> None:
        self.finder = finder
        self.document = document
        self.interpreter = interpreter
        self._scanner = Scanner(len(document.text))

    def matches(
        self, search: Search, line: int, start: int = 0, end: int | None = None, near: Sequence[int] = ()
    ) -> list[Candidate]:
        """Given `near`, only the matches within reach of one of those offsets."""
        target, pattern, rule = search
        text = self.document.lines[line]
        found = []
        if near and len(text) > 2 * _REACH:  # With a margin, so that no match in reach is cut.
            start, end = max(0, min(near) - _REACH - _MARGIN), max(near) + _REACH + _MARGIN
        for match in self._scanner.find(pattern, text[start:end]):
            low, high, weak = start + match.start, start + match.end, pattern.phrase.weak
            if near and not any(-_REACH < low - at < _REACH for at in near):
                continue
            # "Contact Maria Lopez" and "PO 77310" open with a keyword that only looks like part of the value.
            if rule in ("person", "identifier", "place"):
                low = self._after_keyword(text, low, high)
            if target.frame.type == "person":
                name = people.name_in(text[low:high])
                if name is None or text[low:high].lower() in self.finder.keywords:  # As in "Jo Doe (Author)".
                    continue
                low, high = low + name[0], low + name[1]
                weak = weak or not (pattern.has_context or people.is_surely_a_name(text[low:high]))
            candidate = self.candidate(target, line, low, high, rule, "weak pattern" if weak else "pattern")
            if candidate:
                candidate.reach = self.document.starts[line] + start + match.reach
                if pattern.has_context:
                    candidate.add("context")
                found.append(candidate)
        return found

    def _after_keyword(self, text: str, start: int, end: int) -> int:
        first = text.find(" ", start, end)
        for gap in (text.find(" ", first + 1, end), first) if first > 0 else ():
            if gap > 0 and text[start:gap].lower() in self.finder.keywords:
                return gap + 1
        return start

    def listed(self, target: Target, entry: Entry, line: int, start: int, end: int) -> Candidate | None:
        candidate = self.candidate(target, line, start, end, "lexicon", "lexicon", entry.name)
        text, before = self.document.lines[line][start:end], self.document.lines[line][max(0, start - 10) : start]
        if candidate and text.islower() and not entry.name.islower() and text not in entry.synonyms:
            candidate.add("other case", 3 if len(text) < 3 and entry.name.istitle() else 1)
        if candidate and before.endswith(" ") and before[:-1].rpartition(" ")[2].lower() in words("denials"):
            candidate.add("denied")
        return candidate

    def plugged(self, target: Target, line: int) -> list[Candidate]:
        """What a recognizer written in Python finds."""
        assert target.frame.recognizer
        text, offset, rule = self.document.lines[line], self.document.starts[line], target.prop.frame.base
        found = []
        for start, end, value in target.frame.recognizer(text):
            if not (0 <= start < end <= len(text) and isinstance(value, Value)):
                detail = f"the recognizer of {target.name} gave {(start, end, value)!r}, which is no span and value"
                raise SourceError(Cause.RECOGNIZER, detail)
            start, end, name = offset + start, offset + end, rule.name if rule else "recognizer"
            found.append(
                Candidate(target, line, start, end, value, name, {"pattern": 1}, target.weights["pattern"], end)
            )
        return found

    def candidate(
        self, target: Target, line: int, start: int, end: int, rule: str, clue: str, text: str | None = None
    ) -> Candidate | None:
        """A candidate for a span, unless it is surely no value. `text` is read in place of the span's own."""
        frame, whole, offset = target.frame, self.document.lines[line], self.document.starts[line]
        if text is None:
            text = values.in_context(frame.type, whole, start, end)
        value: Value | None = None
        problem = ""
        try:
            value = self.interpreter.value(frame, text, line)
        except UnreadableError as error:
            if not error.is_a_value and clue != "unrecognized":
                return None
            problem = error.cause
        if entry := self.finder.entry(target, text):
            value = Term(entry.name, entry.iri) if entry.iri else entry.name if isinstance(value, str) else value
        start, end = offset + start, offset + end
        is_recognized = clue not in ("unrecognized", "open text")
        weight = target.weights[clue]
        return Candidate(target, line, start, end, value, rule, {clue: 1}, weight, end, is_recognized, problem)

    def in_field(
        self, target: Target, line: int, start: int, end: int, known: list[Candidate], rule: str, label: str = ""
    ) -> list[Candidate]:
        """The values of a span that a label or slot gives to a target: those `known`, and any that only this shows."""
        text, offset, frame = self.document.lines[line], self.document.starts[line], target.frame
        if label and (amount := self._in_unit_of(label, target, line, start, end)):
            return [amount]
        owed = debit(text[start:end]) if label and frame.type in ("money", "number") else None
        if owed and (negative := self.candidate(target, line, start, end, rule, "pattern", owed)):
            return [negative]
        if frame.type == "person" and people.is_inverted(text[start:end]):
            return list(filter(None, [self.candidate(target, line, start, end, rule, "weak pattern")]))
        if frame.type == "person" and label and target.most == 1 and _is_pen_name(text[start:end], known):
            return list(filter(None, [self.candidate(target, line, start, end, rule, "weak pattern")]))
        reads_all = takes_whole_field(target)
        if not reads_all:
            for searches in (self.finder.searches[target], self.finder.fallbacks[target]):
                known = known or [one for search in searches for one in self.matches(search, line, start, end)]
            if known and (not target.prop.count.many or frame.type not in values.TEXT_TYPES):
                whole = self._more_than(known[0], start, end) if label and target.most == 1 else None
                return [whole] if whole else self._without_counts(known)
        elif rule == "item" and not known:
            known = [one for search in self.finder.searches[target] for one in self.matches(search, line, start, end)]
        found = []
        for low, high in _items(text, start, end) if target.prop.count.many and rule != "item" else [(start, end)]:
            inside = [one for one in known if offset + low <= one.start < offset + high]
            if known and not inside and not reads_all and text.count(" ", low, high) > 2:
                continue  # Beside known values, a clause is a remark.
            exact = [one for one in inside if one.end - one.start == high - low]
            found += exact or (inside if not reads_all else []) or self._whole(target, line, low, high, rule)
        return found

    def within_element(self, value: Candidate) -> Candidate:
        """An element that holds a street or a full name, with no comma after it, is shown apart from what follows."""
        if value.rule == "place":
            return self._in_last_element(value)
        document, offset = self.document, self.document.starts[value.line]
        own = document.block_around(value.line, value.start, value.start + 1)
        if own.start == value.start and own.end < value.end and document.text[own.end] == " ":
            span = value.start - offset, own.end - offset
            searches = (
                one
                for one in self.finder.searches[value.target]
                if value.rule != "person" or not one.pattern.phrase.weak
            )
            found = (one for search in searches for one in self.matches(search, value.line, *span))
            return next((one for one in found if one.end >= own.end - 1), value)
        return value

    def _in_last_element(self, value: Candidate) -> Candidate:
        """A town's name takes in the capitalised words before it, such as those of a row of badges."""
        document, offset = self.document, self.document.starts[value.line]
        own = document.block_around(value.line, value.end - 1, value.end)
        span = max(own.start, value.start) - offset, value.end - offset
        searches = self.finder.searches[value.target] if own.start > value.start else ()
        return next((one for search in searches for one in self.matches(search, value.line, *span)), value)

    def anywhere_in(self, target: Target, line: int) -> list[Candidate]:
        """All that a target's patterns match in a line, the weak ones too."""
        text = self.document.lines[line]
        if target.frame.type == "person" and people.is_inverted(text):
            return list(filter(None, [self.candidate(target, line, 0, len(text), "person", "weak pattern")]))
        found = sorted(
            (one for search in self.finder.searches[target] for one in self.matches(search, line)),
            key=lambda one: (one.start, -one.end, -one.score),
        )
        return [one for before, one in pairwise([None, *found]) if one and not (before and before.overlaps(one))]

    def without_noise(self, target: Target, text: str) -> str:
        for pattern in self.finder.noise.get(target, ()):
            for match in reversed(self._scanner.find(pattern, text)):
                text = f"{text[: match.start]} {text[match.end :]}"
        return text

    def knows(self, target: Target, text: str) -> bool:
        """Whether one of a target's firm patterns matches in a text."""
        patterns = (one.pattern for one in self.finder.searches[target] if not one.pattern.phrase.weak)
        return any(any(self._scanner.find(pattern, text)) for pattern in patterns)

    def across(self, target: Target, lines: range) -> list[Candidate]:
        """An item that runs over several lines, as one value."""
        text = text_of(self.document, lines)
        start, end = _bare(text, 0, len(text), is_item=True)
        clue = "pattern" if self.knows(target, text) else "open text"
        found = self.candidate(
            target, lines[0], start, len(self.document.lines[lines[0]]), "item", clue, text[start:end]
        )
        if found:
            found.end = found.reach = self.document.line_span(lines[-1])[1] - (len(text) - end)
        return [found] if found else []

    def _whole(self, target: Target, line: int, start: int, end: int, rule: str) -> list[Candidate]:
        """All of a span as one value, though no pattern knew it."""
        start, end = _bare(self.document.lines[line], start, end, is_item=rule == "item")
        frame, text = target.frame, self.document.lines[line][start:end]
        is_answer = frame.type == "boolean" and bool(values.read("boolean", text))
        if not (is_answer or self.finder.entry(target, text)) and _says_nothing(frame, text):
            return []
        is_open = target.is_open_text or is_answer or _refines_text(frame)
        candidate = self.candidate(target, line, start, end, rule, "open text" if is_open else "unrecognized")
        return [candidate] if candidate and (candidate.problem or not self._is_excepted(target, text)) else []

    def _without_counts(self, amounts: list[Candidate]) -> list[Candidate]:
        """Beside an amount with its unit, a small number before a word is a count: `2 for $5`."""
        bare = [one for one in amounts if one.has("weak pattern") and one.target.frame.type in ("money", "quantity")]
        counts = (
            [one for one in bare if _COUNT.match(self.document.text, one.start)] if len(bare) < len(amounts) else []
        )
        return [one for one in amounts if one not in counts]

    def _more_than(self, part: Candidate, start: int, end: int) -> Candidate | None:
        """A field as one value, if a pattern knew only part. Elsewhere the 21 of `3 May 21` may count anything."""
        frame, text = part.target.frame, self.document.lines[part.line][start:end]
        if part.end - part.start >= len(text) or not reads_any_spelling(frame):
            return None
        is_code = part.rule == "identifier" and _CODE_IN_GROUPS.fullmatch(text) is not None
        if not (is_code or frame.type in ("date", "money", "quantity")):
            return None
        clue = "weak pattern" if is_code and part.has("weak pattern") else "pattern"
        whole = self.candidate(part.target, part.line, start, end, part.rule, clue)
        return whole if whole and whole.value not in (None, part.value) else None

    def _in_unit_of(self, label: str, target: Target, line: int, start: int, end: int) -> Candidate | None:
        """A bare number under a label such as `Weight (kg)` or `Sales ($000)`."""
        frame, text = target.frame, self.document.lines[line][start:end]
        if frame.type not in FIGURES:
            return None
        unit, scale = header_unit(label := label.rstrip(" :"), frame), scale_for(label, target.prop.name, frame)
        if scale and frame.type == "money" and (signed := _SIGNED.fullmatch(text)):
            unit, text = unit or signed[1], signed[2]  # Accounts repeat the sign in a column's first row.
        if not (unit or scale) or not (figure := unitless(frame.type, (scale and debit(text)) or text)):
            return None
        try:
            figure = scaled(figure, scale, frame, self.interpreter, line) if scale else figure
        except UnreadableError as error:
            offset = self.document.starts[line]
            lost = Candidate(target, line, offset + start, offset + end, None, "label", {}, 0, offset + end)
            lost.problem = error.cause
            return lost
        spelled = f"{figure} {unit or ''}".rstrip()
        is_read = values.read(frame.type, spelled)
        return self.candidate(target, line, start, end, "label", "weak pattern", spelled) if is_read else None

    def _is_excepted(self, target: Target, text: str) -> bool:
        """A label does not overrule an `except` that holds for all of a frame's patterns."""
        searches = self.finder.searches[target]
        return bool(searches) and all(self._scanner.excepts(search.pattern, text) for search in searches)


def _bare(text: str, start: int, end: int, is_item: bool) -> tuple[int, int]:
    """A span without its bullet or number, and without the stop that ends its sentence."""
    start, end = trimmed(text, start, end)
    if is_item and (count := _LEADING_COUNT.match(text, start, end)):
        start = count.end()
    return start, end - (text.endswith(".", start, end) and _ends_sentence(text[start:end]))


def _is_pen_name(text: str, known: list[Candidate]) -> bool:
    """A few labelled words such as "Salt and Clover" are one name, though parts of them look like people's."""
    is_doubtful = bool(known) and all(one.has("weak pattern") and " " not in str(one.value) for one in known)
    return is_doubtful and _PEN_NAME.fullmatch(text) is not None


def _says_nothing(frame: Frame, text: str) -> bool:
    """A date that reads "unknown" is worth a warning, but a text that does is simply absent."""
    if frame.type not in values.TEXT_TYPES:
        return not any(map(str.isalnum, text))
    return is_placeholder(text) or (wants_digits(frame) and not any(map(str.isdigit, text)))


@lru_cache(maxsize=1024)
def wants_digits(frame: Frame) -> bool:
    """Whether it reads codes, so that mere words under its label are a remark or the next label."""
    if frame.type != "text" or frame.lexicon or not frame.phrases:
        return False
    own = all(_CODE_PATTERN.search(one.pattern) and " " not in one.pattern for one in frame.phrases)
    return frame.name == "identifier" or (wants_digits(frame.base) if frame.base else own)


def is_a_stray_number(candidate: Candidate, field_length: int) -> bool:
    """Where a price usually stands, "Ships in 3 weeks" is none."""
    is_bare = candidate.target.frame.type == "money" and candidate.has("weak pattern")
    return is_bare and candidate.end - candidate.start < 0.45 * field_length


@lru_cache(maxsize=1024)
def reads_any_spelling(frame: Frame) -> bool:
    """Bundled patterns only find values, while an author's own also say which ones count."""
    return not (frame.lexicon or frame.recognizer) and all(one.rule in bundled_frame_names() for one in frame.phrases)


def takes_whole_field(target: Target) -> bool:
    return target.frame.type in ("text", "title") and (not target.frame.finds_values or _refines_text(target.frame))


@lru_cache(maxsize=1024)
def _refines_text(frame: Frame) -> bool:
    """`frame: text` with patterns says: these find a value, but a label gives all that it points to."""
    base = frame.base
    if base is None or base.type != "text":
        return False
    return not base.finds_values or (base.phrases == frame.phrases and _refines_text(base))


def unitless(kind: str, text: str) -> str | None:
    """The figure of an amount that leaves its unit to a label or to the frame. For a duration it may be `28:30`."""
    if kind == "duration":
        return text if BARE_NUMBER.fullmatch(text.replace(":", "", 1)) else None
    return text if BARE_NUMBER.fullmatch(text) else lone_number(text)


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The items of a list in a line. A conjunction parts only the last two, and only after a comma."""
    marks = list(_LIST_MARK.finditer(text, start, end))
    for mark in marks:
        yield start, mark.start()
        start = mark.end()
    last = re.search(rf"(?:^| )(?:{'|'.join(sorted(words('list ends')))}) ", text[start:end]) if marks else None
    if last:
        yield start, start + last.start()
        start += last.end()
    yield start, end


def _ends_sentence(text: str) -> bool:
    last = text[:-1].rpartition(" ")[2]
    return len(last) > 1 and "." not in last and last.lower() not in words("abbreviations") and ". " not in text
