"""The candidates of one line: what its patterns, words and labels find, and which of overlapping ones stay."""

import re
from operator import attrgetter

from ontobase.document.ticks import Option
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.dimensions import with_named_sides
from ontobase.recognize.keywords import Occurrence, Sense, Word, bind_words, longest_words
from ontobase.recognize.labelled import Labelled
from ontobase.recognize.labelling import Labelling
from ontobase.recognize.prose import stated_values
from ontobase.recognize.ranges import with_range_ends
from ontobase.recognize.reader import Reader, is_a_stray_number, takes_whole_field, wants_digits
from ontobase.recognize.surroundings import add_company_clues, add_place_clues
from ontobase.recognize.targets import Target
from ontobase.values import TEXT_TYPES

_CLEAR_LABEL = 0.65
_RUN_ON = ("address", "person", "place")
"""The rules whose matches take in any capitalised words beside them."""
_SHORT_PHRASE = re.compile(r"((?:[^\s,;]+ ){0,3}?[^\s,;]+)[.,;] ")
_COUNT = re.compile(r"\b(?!(?:19|20)\d\d$)\d\d+$")
"""A year dates a label, as in `Population 2020`."""
_START = attrgetter("start")


class Line:
    """One line, with what has been found in it so far."""

    def __init__(self, reader: Reader, labelling: Labelling, line: int, found: list[Candidate]) -> None:
        self.reader = reader
        self.labelling = labelling
        self.line = line
        self.text = reader.document.lines[line]
        self.offset = reader.document.starts[line]
        self.found = found
        self._keywords: list[Word] = []

    def candidates(self, occurrences: list[Occurrence]) -> list[Candidate]:
        keywords = longest_words(occurrences) if occurrences else []
        self._add_entries(occurrences)
        if keywords or any(one.target.most != 1 for one in self.found):
            self._add_weak_matches(keywords)
        self.found = [self.reader.within_element(one) if one.rule in _RUN_ON else one for one in self.found]
        if not self.found and not keywords and not self.labelling.names(self.line):
            return []
        fields = [field for field in self.labelling.fields(self.line, keywords) if not self._is_a_value(field)]
        if keywords:
            # The words of a label have had their say as a label.
            keywords = [word for word in keywords if not any(field.label_covers(word.start) for field in fields)]
            self._keywords = [word for word in keywords if word.sense is Sense.KEYWORD]
            self.found += stated_values(self.reader, self.line, keywords, fields, self.found)
        self.found = without_contained(self.found)
        for field in fields:
            self._clear_label(field)
        for field in fields:
            self._apply(field)
        if not self.found:
            return []
        self.found.sort(key=_START)
        if self.reader.finder.ranges:
            self.found = with_range_ends(self.reader, self.line, self.found)
        if len(self.found) > 1 and any(one.target.frame.type == "quantity" for one in self.found):
            self.found = with_named_sides(self.reader, self.line, (one.label.text for one in fields), self.found)
        if keywords:
            bind_words(self.text, self.offset, keywords, self.found)
        add_place_clues(self.reader.document, self.line, self.found, fields)
        for option in self.labelling.options.get(self.line, ()):
            self._apply_tick(option)
        if len(self.found) > 1:
            add_company_clues(self.text, self.offset, self.found)
        for candidate in self.found:
            target = candidate.target
            if (target.needs_keyword or target.shares_frame) and not candidate.is_supported:
                candidate.add("needs keyword" if target.needs_keyword else "shared frame")
        return _without_displaced(self.found)

    def _apply_tick(self, option: Option) -> None:
        """An empty box denies a feature, and withdraws any other value."""
        for one in self.found:
            if option.start <= one.start - self.offset < option.end:
                is_denial = not option.is_ticked and one.value is True and one.rule == "keyword"
                one.value = False if is_denial else one.value
                one.add("ticked" if option.is_ticked or is_denial else "not ticked")

    def _is_a_value(self, field: Labelled) -> bool:
        """In `Call Tina Marsh: 555-0123` and `Oban to Tiree: 7:30`, what stands before the colon is no label."""
        is_counted = not field.label.is_pure and any(one.frame.type == "integer" for one in field.label.named)
        if is_counted and _COUNT.search(field.label.text) and not self._is_in_column_of_figures():
            return True  # "Box of 50: $36"
        return not field.label.is_pure and any(
            one.score > 0 and one.target.frame.type in TEXT_TYPES and field.label_covers(one.start - self.offset)
            for one in self.found
        )

    def _is_in_column_of_figures(self) -> bool:
        """A header such as `Pupils under 16` counts nothing itself, since the counts stand under it."""
        document = self.reader.document
        cell = document.cell(self.line)
        column = cell.table.column(cell.column)[:3] if cell else []
        texts = [document.text[one.start : one.end] for one in column if one.start >= 0]
        return len(texts) > 1 and bool(_COUNT.search(texts[0])) and texts[1].replace(",", "").isdecimal()

    def _add_entries(self, occurrences: list[Occurrence]) -> None:
        for start, end, meanings in occurrences:
            for target, _, entry in meanings:
                if entry and (candidate := self.reader.listed(target, entry, self.line, start, end)):
                    self.found.append(candidate)

    def _add_weak_matches(self, keywords: list[Word]) -> None:
        supported = {word.target: None for word in keywords if word.sense is not Sense.UNLESS}
        supported.update((one.target, None) for one in self.found if one.target.most != 1)
        for one in self.found:
            if one.end - one.start == len(self.text):  # Nothing is left to find.
                supported.pop(one.target, None)
        for target in supported:
            for search in self.reader.finder.searches[target]:
                if search.needs_support:
                    # A list goes on far from its keyword, but a single value stands by it.
                    near = [word.end for word in keywords if word.target is target] if target.most == 1 else []
                    found = self.reader.matches(search, self.line, near=near if len(near) < 10 else ())
                    self.found += [one for one in found if not self._is_in_keyword(one, keywords)]

    def _is_in_keyword(self, match: Candidate, keywords: list[Word]) -> bool:
        """The first word of "Directed by" has a name's capital, and would stand between the keyword and the name."""
        start, end = match.start - self.offset, match.end - self.offset
        return any(word.start <= start and end < word.end for word in keywords)

    def _clear_label(self, field: Labelled) -> None:
        label = field.label
        if field.label_span:
            low, high = (self.offset + at for at in field.label_span)
            # A name does not run on into the next label, as it would in "Author: Jo Cooking time: 1 hour".
            self.found = [one for one in self.found if not one.start < low < one.end]
            if label.named:  # "Model year: 2012" holds no model.
                self.found = [
                    one for one in self.found if not (low <= one.start and one.end <= high) or one.target.in_nested_list
                ]

    def _apply(self, field: Labelled) -> None:
        """Give a label's verdict to the candidates in its field, and read the field for the targets that it names."""
        start, end, label = self.offset + field.start, self.offset + field.end, field.label
        inside = [one for one in self.found if start <= one.start < end]
        for candidate in inside:
            if candidate.target in label.barred:
                candidate.add("unless")
            elif field.is_sure and candidate.target not in label.named and candidate.start == start:
                candidate.add("other label", 1 if candidate.end == end or candidate.target.rivals else 0.5)
            elif label.named and candidate.target not in label.named and self._closes_in_brackets(candidate, field):
                candidate.add("in brackets after a labelled value")
        for target, strength in label.named.items():
            # A vague label that several targets answer to goes to the one that bare matches go to.
            is_vague = len(label.named) > 1 and strength < _CLEAR_LABEL
            if field.clue == "code name" and target.frame.type == "title" and strength < 1:
                continue  # A page has a `widget-title` at every turn. The search for titles weighs such names itself.
            if not (is_vague and target.shares_frame) and not (field.is_later_item and target.most == 1):
                self._read_field(field, target, inside, is_vague)

    def _closes_in_brackets(self, candidate: Candidate, field: Labelled) -> bool:
        start, end = candidate.start - self.offset, candidate.end - self.offset
        return start - 2 > field.start and self.text[start - 2 : start] == " (" and self.text[end : field.end] == ")"

    def _read_field(self, field: Labelled, target: Target, inside: list[Candidate], is_vague: bool) -> None:
        known = [one for one in inside if one.target is target]
        stop = self._before_other_values(field, inside) if takes_whole_field(target) else field.end
        rule = "item" if field.is_item else "label"
        if field.more_lines:
            read = self.reader.across(target, range(self.line, self.line + field.more_lines + 1))
        elif self.line in self.labelling.continuations and target.most != 1:
            return
        else:
            read = self.reader.in_field(target, self.line, field.start, stop, known, rule, field.label.text)
        values = [one for one in without_contained(read) if _is_vouched_for(one, field, is_vague)]
        strength = field.label.named[target] * (0.8 if field.line_index else 1)
        for index, candidate in enumerate(values):
            candidate.add(field.clue, strength * (0.6 if index and target.most == 1 else 1))
        if fresh := [one for one in values if one not in known]:
            self.found = [one for one in self.found if not (one in known and any(map(one.overlaps, fresh)))] + fresh

    def _before_other_values(self, field: Labelled, inside: list[Candidate]) -> int:
        """In `Work: new roof; $14,500` the text ends where a list of other values starts."""
        stop = field.end
        if field.label_span and (short := _SHORT_PHRASE.match(self.text, field.start, field.end)):
            starts = (
                *(word.start for word in self._keywords),
                *(one.start - self.offset for one in inside if one.score > 0),
            )
            is_followed = any(at >= short.end() and self.text.count(" ", short.end(), at) <= 1 for at in starts)
            stop = short.end(1) if is_followed else stop
        for one in sorted(inside, key=_START, reverse=True) if field.label_span else ():
            start, end = one.start - self.offset, one.end - self.offset
            if one.score > 0 and stop - 1 <= end <= stop and start - 2 > field.start and self.text[start - 2] in ",;|·":
                stop = start - 2
            elif one.has("in brackets after a labelled value"):
                stop = min(stop, start - 2)
        return stop


def _is_vouched_for(candidate: Candidate, field: Labelled, is_vague: bool) -> bool:
    """Text that no pattern knew needs a label that surely is one, and that names its target alone."""
    target, is_shared = candidate.target, len(field.label.named) > 1
    if field.clue != "label" and field.label.named[target] < _CLEAR_LABEL and wants_digits(target.frame):
        return False  # Any page's code has names that end in "id" or "number".
    if field.clue != "label" and is_a_stray_number(candidate, field.end - field.start):
        return False
    if candidate.recognized:
        return not (is_vague and target.frame.type == "person" and candidate.has("weak pattern"))
    if target.is_open_text or (field.clue == "code name" and field.label.is_pure and candidate.has("open text")):
        return not is_shared and (
            field.clue == "label" or target.frame.type == "title" or field.label.named[target] >= _CLEAR_LABEL
        )
    is_clear = field.is_sure and field.label.named[target] >= _CLEAR_LABEL
    return is_clear and not is_shared and not (field.line_index and target.most == 1)


def without_contained(candidates: list[Candidate]) -> list[Candidate]:
    """Of one target's matches that overlap, the longest; of equal ones, the firmest."""
    if len(candidates) < 2:
        return candidates
    kept: dict[Target, list[Candidate]] = {}
    for candidate in sorted(candidates, key=lambda one: (one.start, -one.end, -one.score)):
        own = kept.setdefault(candidate.target, [])
        if not own or own[-1].end <= candidate.start:
            own.append(candidate)
        elif _rank(candidate) > _rank(own[-1]):
            own[-1] = candidate
    return [candidate for own in kept.values() for candidate in own]


def _rank(candidate: Candidate) -> tuple[bool, int]:
    return candidate.score > 0, candidate.end - candidate.start


def _without_displaced(candidates: list[Candidate]) -> list[Candidate]:
    """A firm match displaces the other targets' matches inside it, as a date does its year."""
    if len(candidates) < 2:
        return candidates
    kept = []
    outer: Candidate | None = None
    for candidate in sorted(candidates, key=lambda one: (one.start, -one.end)):
        is_inside = outer and candidate.end <= outer.end and candidate.end - candidate.start < outer.end - outer.start
        if outer and is_inside and candidate.score < outer.score + 2:
            continue
        kept.append(candidate)
        if candidate.score > 0 and candidate.recognized and not is_inside:
            outer = candidate
    return kept
