"""The recognition stage: a document's candidates, line by line, with the clues that the line gives."""

from bisect import bisect_left
from dataclasses import dataclass

from ontobase.document.model import Document, Trait
from ontobase.recognize.calendars import calendar_dates
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.keywords import Occurrence, Sense, longest_words
from ontobase.recognize.labelling import Labelling
from ontobase.recognize.line import Line
from ontobase.recognize.names import add_name_clues, has_sign_of_a_name, needs_a_sign
from ontobase.recognize.reader import Reader
from ontobase.recognize.years import complete_years

_AGAINST = ("unless", "struck through", "rival keyword")


@dataclass
class Recognition:
    """The candidates of a document, in the order of its text, and the means to read more of it."""

    candidates: list[Candidate]
    mentions: list[int]
    """Where the keywords of the class itself stand."""
    labelling: Labelling
    reader: Reader

    def __post_init__(self) -> None:
        self._starts = [candidate.start for candidate in self.candidates]

    def between(self, start: int, end: int) -> list[Candidate]:
        return self.candidates[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def recognize(reader: Reader) -> Recognition:
    document, finder = reader.document, reader.finder
    occurrences = _occurrences(reader)
    mentions = _mentions(document, occurrences)
    labelling = Labelling(reader, occurrences)
    if finder.needs_topic and not mentions and not _labels_required_target(occurrences, labelling):
        return Recognition([], mentions, labelling, reader)
    if labelling.form:
        from ontobase.recognize.forms import FormReader

        forms = FormReader(reader, labelling, labelling.form)
        candidates = forms.completed(_candidates(reader, labelling, occurrences, forms.addresses()))
    else:
        candidates = _candidates(reader, labelling, occurrences, {})
    if dates := list(calendar_dates(reader, candidates)):
        candidates = sorted([*candidates, *dates], key=lambda one: one.start)
    complete_years(document, candidates)
    add_name_clues(document, candidates, has_title=any(one.frame.type == "title" for one in finder.targets))
    # A weak match that nothing speaks for or against is found again if a slot asks for it.
    kept = [one for one in candidates if one.score > 0 or not one.has("weak pattern") or one.has(*_AGAINST)]
    return Recognition(kept, mentions, labelling, reader)


def _occurrences(reader: Reader) -> dict[int, list[Occurrence]]:
    """The keywords and lexicon entries of each line, at their offsets in it."""
    document = reader.document
    occurrences: dict[int, list[Occurrence]] = {}
    for start, end, meanings in reader.finder.vocabulary.find(document.text):
        line = document.line_at(start)
        if not document.owners[line].traits & Trait.NAVIGATION:
            offset = document.starts[line]
            occurrences.setdefault(line, []).append((start - offset, end - offset, meanings))
    return occurrences


def _mentions(document: Document, occurrences: dict[int, list[Occurrence]]) -> list[int]:
    return [
        document.starts[line] + start
        for line, own in occurrences.items()
        for start, _, meanings in own
        if meanings[0].sense is Sense.TOPIC and not document.owners[line].traits & Trait.MARGIN
    ]


def _candidates(
    reader: Reader, labelling: Labelling, occurrences: dict[int, list[Occurrence]], known: dict[int, list[Candidate]]
) -> list[Candidate]:
    lines = enumerate(zip(reader.document.lines, reader.document.owners, strict=True))
    worded = {*occurrences, *labelling.naming_lines(), *known}
    shown = {
        line: text
        for line, (text, owner) in lines
        if text and not (traits := owner.traits) & Trait.NAVIGATION
        # There, a value that no word supports cannot be taken.
        if not (traits & Trait.MARGIN and traits & (Trait.LINK | Trait.FOOTER)) or line in worded
    }
    for caption in labelling.captions:
        shown.pop(caption, None)
    searches = reader.finder.searches_by_line(set(shown.values()))
    plugged = [target for target in reader.finder.targets if target.frame.recognizer]
    has_title = any(one.frame.type == "title" for one in reader.finder.targets)
    doubtful = {one for own in reader.finder.searches.values() for one in own if needs_a_sign(one, has_title)}
    candidates: list[Candidate] = []
    for line, text in shown.items():
        own = searches.get(text, [])
        if own and line not in worded and not doubtful.isdisjoint(own) and not has_sign_of_a_name(text):
            own = [search for search in own if search not in doubtful]
        if own or line in worded or plugged:
            found = [one for search in own for one in reader.matches(search, line)]
            if blocks := known.get(line):
                found = blocks + [one for one in found if one.rule != "address"]
            for target in plugged:
                found += reader.plugged(target, line)
            if found or line in worded:
                candidates += Line(reader, labelling, line, found).candidates(occurrences.get(line, []))
    return candidates


def _labels_required_target(occurrences: dict[int, list[Occurrence]], labelling: Labelling) -> bool:
    fields = (field for line, own in occurrences.items() for field in labelling.fields(line, longest_words(own)))
    labels = (field.label for field in fields if field.label.is_pure)
    return any(target.required and strength == 1 for label in labels for target, strength in label.named.items())
