"""The recognition stage: a document's candidates, line by line, with the clues that the line gives."""

from bisect import bisect_left
from dataclasses import dataclass

from ontobase.document.model import Document, Trait
from ontobase.recognize.calendars import calendar_dates
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.keywords import Occurrence, Sense, longest_words
from ontobase.recognize.labelling import Labelling
from ontobase.recognize.line import Line
from ontobase.recognize.names import add_name_clues, has_sign_of_a_name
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
        addresses = [one for one in finder.targets if any(own.rule == "address" for own in one.frame.phrases)]
        if addresses and document.code.runs:  # A web page marks up the street and the town as values of their own.
            from ontobase.recognize.addresses import with_whole_addresses

            candidates = with_whole_addresses(document, addresses, candidates)
    if dates := list(calendar_dates(reader, candidates)):
        candidates = sorted([*candidates, *dates], key=lambda one: one.start)
    complete_years(document, candidates)
    add_name_clues(document, candidates, finder.has_title)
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
    finder = reader.finder
    worded = {*occurrences, *labelling.naming_lines(), *known}
    plugged = [target for target in finder.targets if target.frame.recognizer]
    candidates: list[Candidate] = []
    for line, text in _searched_lines(reader.document, worded):
        own, is_worded = finder.searches_in(text), line in worded
        if not (own or is_worded or plugged) or line in labelling.captions:
            continue
        if not is_worded and not finder.needing_a_sign.isdisjoint(own) and not has_sign_of_a_name(text):
            own = [search for search in own if search not in finder.needing_a_sign]
        found = [one for search in own for one in reader.matches(search, line)] if own else []
        if line in known:
            found = known[line] + [one for one in found if one.rule != "address" or not known[line]]
        for target in plugged:
            found += reader.plugged(target, line)
        if found or is_worded:
            candidates += Line(reader, labelling, line, found).candidates(occurrences.get(line, []))
    return candidates


def _searched_lines(document: Document, worded: set[int]) -> list[tuple[int, str]]:
    """In a footer or in the margin's links, a value that no word supports cannot be taken."""
    navigation, margin, aside = Trait.NAVIGATION, Trait.MARGIN, Trait.LINK | Trait.FOOTER
    return [
        (line, text)
        for line, (text, owner) in enumerate(zip(document.lines, document.owners, strict=True))
        if text and not (traits := owner.traits) & navigation
        if not (traits & margin and traits & aside) or line in worded
    ]


def _labels_required_target(occurrences: dict[int, list[Occurrence]], labelling: Labelling) -> bool:
    fields = (field for line, own in occurrences.items() for field in labelling.fields(line, longest_words(own)))
    labels = (field.label for field in fields if field.label.is_pure)
    return any(target.required and strength == 1 for label in labels for target, strength in label.named.items())
