"""A page's subject: the line that names what the page is about, and what its embedded data says of that."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ontobase.document.labels import title_parts
from ontobase.document.model import PAGE, Document, Item, Trait
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.embedded import embedded_candidates, things
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.recognize.vocabulary import words_of
from ontobase.values.words import words

_NOT_CONTENT = Trait.NAVIGATION | Trait.METADATA | Trait.FOOTER
_LEAST_SCORE = 0.55
_MOST_NAMES = 40
_REACH = 2500
"""How many characters after a name its values may stand."""


class PageNames:
    """What a page calls itself: in its title, and in its embedded data."""

    def __init__(self, document: Document, declared: str) -> None:
        labels = document.host.split(".")
        self._site = {_joined(name) for name in (document.of_page("publisher"), "".join(labels), *labels[:-1])}
        self.names = [name for name in dict.fromkeys((document.title, document.of_page("name"), declared)) if name]
        self._folded = [f" {' '.join(words_of(name))} " for name in self.names]
        pieces = (piece for name in self.names for piece in (name, *title_parts(name)))
        self._pieces = [set(words_of(piece)) for piece in dict.fromkeys(pieces) if not self.is_of_site(piece)]
        self._parts = title_parts(document.title)
        self.inner = [piece for piece in self._parts[1:-1] if not self.is_of_site(piece)]
        """The parts of its title that are neither the first nor the last, one of which is the site's name."""
        self.words = set[str]().union(*self._pieces)

    def is_of_site(self, text: str) -> bool:
        return _joined(text) in self._site

    def ends_title(self, text: str) -> bool:
        """Whether a text is the last of several parts of the page's title, which is most often the site's name."""
        return len(self._parts) > 2 and text == self._parts[-1]

    def hold(self, text: str) -> bool:
        """Whether a text is part of one of the names, word for word."""
        folded = f" {' '.join(words_of(text))} "
        return len(folded) > 3 and any(folded in name for name in self._folded)

    def agreement(self, text: str) -> float:
        """From 0 to 1.25: how much of a text is in the names, and how much of a name it is."""
        own = words_of(text)
        shared = [word for word in own if word in self.words]
        if not shared or self.is_of_site(text):
            return 0.0
        whole = len(set(shared)) / len(self.words)
        part = max(len(piece.intersection(own)) / max(2, len(piece)) for piece in self._pieces)
        opens = any(name.startswith(f" {' '.join(own[:2])} ") for name in self._folded)
        return len(shared) / len(own) * ((whole + part) / 2 + 0.25 * opens)


def _joined(text: str) -> str:
    return "".join(words_of(text))


@dataclass
class Subject:
    names: PageNames
    line: int | None = None
    firmness: float = 0.0
    """From 0 to 1: how sure it is that this line names it."""
    embedded: list[Candidate] = field(default_factory=list)
    """What the page's embedded data says of it."""
    is_declared: bool = False
    """Whether that data says that the page is about one thing of the class."""
    is_usual: bool = False
    """Whether the other pages of its template are each about one."""
    names_many: bool = False
    """Whether its line ends in the plural of the class's name, as "Board meetings" does."""
    others: list[Item] = field(default_factory=list)
    """The things in that data, where none is the subject."""


def find_subject(recognition: Recognition, usual_line: int | None) -> Subject:
    """`usual_line` is where the other pages of its site name theirs."""
    reader = recognition.reader
    document, declared = reader.document, things(reader)
    own = _own_items(document, declared)
    subject = Subject(PageNames(document, document.name_of(own[0]) if own else ""))
    if own or len(declared) < 2:
        about_page = [item for item in document.items if item.types in ([], [PAGE])]
        subject.embedded = list(embedded_candidates(reader, [*own, *about_page]))
    if not own:
        subject.others = declared
    required = [one for one in subject.embedded if one.target.required and one.target.frame.type != "title"]
    of_page = {line for _, line, _ in document.page_item.statements}
    required = [one for one in required if one.line not in of_page]
    is_typed = any(reader.finder.item_type in item.types and document.name_of(item) for item in own)
    subject.is_declared = is_typed or 0 < len({one.value for one in required}) <= len({one.target for one in required})
    if document.title and (recognition.candidates or subject.embedded):
        subject.line, score = _Search(recognition, subject.names).best(usual_line)
        subject.firmness = min(1, 0.4 + score / 2) if score else 0
        subject.names_many = bool(score) and document.lines[subject.line or 0].lower().endswith(
            reader.finder.class_plurals
        )
    return subject


def _own_items(document: Document, items: list[Item]) -> list[Item]:
    """Of the things that a page declares, it is about the one that its title or its main heading names."""
    items = [item for item in items if not item.is_listed]
    names = dict.fromkeys(filter(None, map(document.name_of, items)))
    if not names:
        return items if len(items) < 3 else []
    page = PageNames(document, "")
    best, *others = sorted(names, key=page.agreement, reverse=True)
    if others:
        is_named = page.hold(best) and page.agreement(best) > max(0.5, page.agreement(others[0]))
    else:
        is_named = page.agreement(best) > 0.1 or not document.title or _is_main_heading(document, best)
    return [item for item in items if document.name_of(item) in (best, *[""] * (not others))] if is_named else []


def _is_main_heading(document: Document, name: str) -> bool:
    lines = (line for line, text in enumerate(document.lines) if text.startswith(name))
    return any(
        document.holder(line).tag in ("h1", "h2") and not document.owners[line].traits & Trait.LINK for line in lines
    )


def _worth(line: int, values: list[Candidate]) -> float:
    """What one property's values say for the line above them. Many of them are a list's, and say less."""
    rivals = len({one.value for one in values}) if values[0].target.most == 1 else 1
    return max(min(1, one.score / 4) / (1 + (one.line - line) / 20) for one in values) / max(1, rivals / 2)


class _Search:
    """Weighs lines by their prominence, their agreement with the page's names, and the values that follow them."""

    def __init__(self, recognition: Recognition, names: PageNames) -> None:
        self._recognition = recognition
        self._document = recognition.reader.document
        self._names = names
        titles = (one for one in recognition.candidates if one.target.frame.type == "title" and one.score > 0)
        self._labelled = {one.line: self._labelling_of(one) for one in titles if "." not in one.target.name}
        if len({self._document.lines[line] for line, worth in self._labelled.items() if worth > 1}) > 1:
            self._labelled = {line: min(0.2, worth) for line, worth in self._labelled.items()}  # They are a list's.

    def _labelling_of(self, title: Candidate) -> float:
        """In a form, what follows `Name` is only the next field's label."""
        is_stated = self._document.owners[title.line].tag != "label" or title.start > self._document.starts[title.line]
        is_plain = not title.has("in margin", "hidden") and not self._document.lines[title.line].endswith("*")
        return 1.3 * title.clues.get("label", 0) ** 6 * is_stated * is_plain

    def best(self, usual_line: int | None) -> tuple[int | None, float]:
        agreements = dict(self._agreeing_lines())
        if usual_line is not None:
            agreements[usual_line] = self._names.agreement(self._document.lines[usual_line])
        scores = {
            line: min(0.8, agreement) + self._prominence(line) + (line == usual_line)
            for line, agreement in agreements.items()
        }
        # A plain line that keeps coming again is a cell of a list.
        plain = [line for line in scores if not self._document.owners[line].traits & Trait.HEADING]
        counts = Counter(self._document.lines[line] for line in plain)
        scores |= {line: scores[line] - 0.6 for line in plain if counts[self._document.lines[line]] > 3}
        named = [line for line, score in scores.items() if score > (0.45 if agreements[line] > 0.25 else 1.2)]
        named.sort()
        for line, share in self._values_headed(named).items() if named else ():
            scores[line] += 1.1 * share
        best = max(scores.items(), key=lambda scored: scored[1], default=(0, 0))
        return (self._past_generic(best[0]), best[1]) if best[1] > _LEAST_SCORE else (None, 0)

    def _past_generic(self, line: int) -> int:
        """`Vacancy details` names no thing, but the heading right under it does."""
        document, own = self._document, words_of(self._document.lines[line])
        if len(own) != 2 or own[1] not in words("generic headings"):
            return line
        below = range(line + 1, min(line + 4, len(document.lines)))
        headings = (one for one in below if document.owners[one].traits & Trait.HEADING)
        return next((one for one in headings if one not in self._recognition.labelling.label_lines), line)

    def _agreeing_lines(self) -> Iterator[tuple[int, float]]:
        document, named = self._document, "\n".join(self._names.names).lower()
        labelled = {line for line, worth in self._labelled.items() if worth > 1}
        unshown, heading, bold = _NOT_CONTENT, Trait.HEADING, Trait.BOLD
        hopeful = [
            (line, text)
            for line, (text, owner) in enumerate(zip(document.lines, document.owners, strict=True))
            if 1 < len(text) < 250 and not (traits := owner.traits) & unshown
            if traits & heading or text[: 12 if traits & bold else 30].lower() in named or line in labelled
        ]
        for line, text in hopeful:
            agreement = self._names.agreement(text)
            if line and (agreement or line in labelled or document.holder(line).tag == "h1"):
                yield line, agreement - self._names.is_of_site(text)

    def _prominence(self, line: int) -> float:
        document = self._document
        text, traits, tag = document.lines[line], document.owners[line].traits, document.holder(line).tag
        rank = {"h1": 0.6, "h2": 0.3}.get(tag, 0.2 * bool(traits & (Trait.HEADING | Trait.BOLD)))
        is_coded = any(one.frame.type == "title" for one in self._recognition.labelling.names(line))
        ends_trail = any(trail.endswith(text) and len(trail) > len(text) for trail in self._trails)
        doubt = 0.45 * bool(traits & Trait.LINK) + 0.3 * bool(traits & (Trait.MARGIN | Trait.HIDDEN))
        doubt += 0.6 * (line in self._recognition.labelling.label_lines or not any(map(str.isalpha, text)))
        doubt += 0.4 * (tag != "h1" and self._names.ends_title(text))
        start, end = document.line_span(line)
        values = (one for one in self._recognition.between(start, end) if one.target.frame.type != "title")
        doubt += 0.6 * any(one.score > 2 and one.end - one.start > 0.8 * len(text) for one in values)
        is_quoted = not rank and " " in text and self._names.hold(text)
        return rank + 0.15 * is_quoted + 0.2 * (is_coded + ends_trail) + self._labelled.get(line, 0) - doubt

    @cached_property
    def _trails(self) -> list[str]:
        """The texts of the page's breadcrumbs, which end in its subject."""
        document = self._document
        blocks = (block for names, own in document.names.items() if "rumb" in names for block in own[:1])
        return [document.text[block.start : block.end] for block in blocks if block.end - block.start < 400]

    def _values_headed(self, lines: list[int]) -> dict[int, float]:
        """For each line, how many properties have a value soon after it, as a share of the most that any has."""
        heads: dict[int, float] = {}
        for line in lines[:_MOST_NAMES]:
            following = next((one for one in lines if one > line + 2), len(self._document.lines))
            start, by_target = self._document.starts[line], dict[Target, list[Candidate]]()
            for one in self._recognition.between(start, start + _REACH):
                if one.line < following and one.score > 1 and one.target.frame.type != "title":
                    by_target.setdefault(one.target, []).append(one)
            heads[line] = sum(_worth(line, own) for own in by_target.values())
        most = max([2, *heads.values()])
        return {line: worth / most for line, worth in heads.items()}
