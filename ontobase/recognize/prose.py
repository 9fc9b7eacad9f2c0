"""Values that only the wording around a keyword shows: "the colour is red", "sold by Acme", "no garage"."""

import re
from collections.abc import Iterator

from ontobase.document.labels import trimmed
from ontobase.document.model import Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.keywords import Sense, Word, sentence_starts
from ontobase.recognize.labelled import Labelled
from ontobase.recognize.reader import Reader
from ontobase.recognize.targets import denials_of
from ontobase.values import TEXT_TYPES
from ontobase.values.words import names, words

_WORD = re.compile(r" ?([^\s,;|()]+)")
_QUOTED = re.compile(r" ?[\"“‘']([^\"“”]{1,200}?)[\"”’'](?!\w)")
_DASH = re.compile(r" ?[-–—] ")
_TWO_CAPITALISED = re.compile(r"[^\W\d_a-z]\w* [^\W\d_a-z]")
_CREDITED = re.compile(
    r" ([^\W\d][\w'’.&!-]*(?: (?!on |\w+:|\w+ \d)[^\W\d][\w'’.-]*| &){0,5})(?=$| ?[,|•·(]| on | \w+:| (?:\w+ )?\d)"
)
_LONGEST_VALUE = 8


def stated_values(
    reader: Reader, line: int, keywords: list[Word], fields: list[Labelled], found: list[Candidate]
) -> Iterator[Candidate]:
    """Candidates for the keywords that have no pattern to find their value, or whose open lexicon lacks it."""
    text, offset = reader.document.lines[line], reader.document.starts[line]
    served = {one.target for one in found} | {target for field in fields for target in field.label.named}
    stops = {word.start for word in keywords if word.sense is Sense.KEYWORD}
    stops.update(one.start - offset for one in found if one.score > 0)
    for word in keywords:
        target = word.target
        if word.sense is Sense.KEYWORD and target.frame.type == "person" and target.most == 1:
            yield from _credited(reader, line, word, found)
        if word.sense is not Sense.KEYWORD or target in served:
            continue
        if target.frame.type == "boolean":
            yield from _stated_boolean(reader, line, word)
        elif target.frame.type == "title" and _TWO_CAPITALISED.match(text, word.start):
            continue  # In "Hotel Miramar" the keyword is part of the name.
        elif target.frame.type in TEXT_TYPES and not target.frame.phrases:
            # "Make Ahead" names no make, so a word that a lexicon lacks needs other values in its line.
            span = _value_after(text, word, stops, target.is_open_text) if target.is_open_text or found else None
            yield from reader.in_field(target, line, *span, [], "keyword") if span else ()


def _credited(reader: Reader, line: int, word: Word, found: list[Candidate]) -> Iterator[Candidate]:
    """A short line that opens with "By" credits someone, though the name is a team's or a user's."""
    text, offset = reader.document.lines[line], reader.document.starts[line]
    if " " in text[: max(0, word.start - 1)] or text[word.start : word.end].split()[-1].lower() not in words(
        "prepositions"
    ):
        return
    own = [one for one in found if one.target is word.target and one.start == offset + word.end + 1]
    if len(text) > 90 or text.endswith(".") or any(" " in str(one.value) or one.has("pattern") for one in own):
        return
    block = reader.document.block_around(line, offset + word.end + 1, offset + word.end + 2)
    stop = block.end - offset if block.start > offset + word.start else len(text)
    name = _CREDITED.match(text, word.end, stop)
    is_marked = name and (name.end() == stop < len(text) or block.traits & Trait.LINK or name[1][0].isupper())
    if name and is_marked and name[1].lower() not in names("weekdays"):
        yield from filter(None, [reader.candidate(word.target, line, *name.span(1), "keyword", "weak pattern")])


def _stated_boolean(reader: Reader, line: int, word: Word) -> Iterator[Candidate]:
    text = reader.document.lines[line]
    before = text[max(0, word.start - 32) : word.start].lower().replace("-", " ").rpartition(",")[2].rpartition(".")[2]
    after = re.split(r"[,.;]", text[word.end : word.end + 24].lower())[0].replace("-", " ").split()
    # "Without a garage or garden" denies both.
    earlier = before.split()[-5 if before.endswith(" or ") else -2 :]
    marks = after[:1] if text[0].isalnum() else before.split()[-1:]  # A line has its marks on one side.
    is_denied = bool(words("denials").intersection(earlier)) or after[:1] == ["no"] == after[-1:]
    is_denied = is_denied or not words("crosses").isdisjoint(marks)
    is_denied = is_denied or "not" in after[:2] or any(one.endswith(("n't", "n’t")) for one in before.split()[-2:])
    written = text[word.start : word.end].lower()
    is_denied ^= any(written in denials_of(keyword.lower()) for keyword in word.target.keywords)
    candidate = reader.candidate(
        word.target, line, word.start, word.end, "keyword", "pattern", "no" if is_denied else "yes"
    )
    if candidate:
        yield candidate


def _value_after(text: str, word: Word, stops: set[int], is_open: bool) -> tuple[int, int] | None:
    """The words after a keyword, if something marks them as its value: quotes, capitals, "is", or the line's shape."""
    *first_words, last = text[word.start : word.end].lower().split()
    position, is_linked = word.end, bool(first_words) and last in words("prepositions")  # "due to", "made of"
    if dash := _DASH.match(text, position):
        position, is_linked = dash.end(), True
    while (link := _WORD.match(text, position)) and link[1].lower() in words("copulas"):
        position, is_linked = link.end(), True
    if quoted := _QUOTED.match(text, position):
        return quoted.span(1)
    opens_clause = not (before := text[max(0, word.start - 3) : word.start].strip()) or before[-1] in ",;|•*-(."
    limit = position + next(iter(sentence_starts(text[position : position + 200])), 200)
    taken: list[re.Match[str]] = []
    while (following := _WORD.match(text, taken[-1].end() if taken else position, limit)) and following.start(
        1
    ) not in stops:
        taken.append(following)
    if not taken or text[position - 1 : position + 1].isalnum() or text[position : position + 1] in "-'’/":
        return None
    small = words("prepositions") | words("conjunctions") | words("linking words") | words("pronouns")
    if taken[0][1][0].isupper() and (is_linked or not text.isupper()):
        size = next(
            (at for at, one in enumerate(taken) if one[1].islower() and not _joins_capitals(taken, at)), len(taken)
        )
    elif is_linked or (opens_clause and is_open and len(taken) <= 3):
        size = next((at for at, one in enumerate(taken) if one[1].lower() in small or one[1] in "-–—"), len(taken))
    else:
        return None
    return trimmed(text, taken[0].start(1), taken[size - 1].end()) if 0 < size <= _LONGEST_VALUE else None


def _joins_capitals(taken: list[re.Match[str]], index: int) -> bool:
    return taken[index][1] in ("of", "de", "van", "von") and index + 1 < len(taken) and taken[index + 1][1][0].isupper()
