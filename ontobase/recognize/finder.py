"""What to look for in every document."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ontobase.ontology.model import ARTICLE_ROLES, Entry, Frame, Phrase
from ontobase.ontology.patterns import spellings
from ontobase.recognize.keywords import Meaning, Sense
from ontobase.recognize.patterns import Pattern
from ontobase.recognize.prefilter import Prefilter
from ontobase.recognize.targets import Shape, Target, name_words, range_pairs
from ontobase.recognize.vocabulary import Vocabulary, phrase_key
from ontobase.values.words import words


class Search(NamedTuple):
    """One way to look for a target's values."""

    target: Target
    pattern: Pattern
    rule: str

    @property
    def needs_support(self) -> bool:
        return self.pattern.phrase.weak or (self.target.needs_keyword and not self.pattern.has_context)

    @property
    def finds_bare_names(self) -> bool:
        return self.rule == "person" and self.target.frame.type == "person" and not self.pattern.has_context


class Finder:
    """The patterns and words of a class, compiled once for all documents."""

    def __init__(self, shape: Shape) -> None:
        self.targets = targets = list(shape.targets())
        self.weights = shape.weights
        self.has_title = any(target.frame.type == "title" for target in targets)
        self.ranges = range_pairs(targets)
        self._patterns: dict[Phrase, Pattern] = {}
        self.searches = {target: self._searches(target, target.frame) for target in targets}
        self.fallbacks = {target: self._fallbacks(target) for target in targets}
        everywhere: dict[Pattern, list[Search]] = {}
        self.has_roles = any(target.frame.role not in (None, *ARTICLE_ROLES) for target in targets)
        """Whether a record tells of the document itself."""
        self.reads_articles = any(target.frame.role in ARTICLE_ROLES for target in targets)
        """Whether each article is a record."""
        self.has_only_roles = self.has_roles and all(target.frame.role for target in targets)
        self.reads_sections = any(target.frame.role in ("section", "section-language") for target in targets)
        self.noise = {target: [Pattern(phrase) for phrase in target.frame.noise] for target in targets}
        sought = (own for target, own in self.searches.items() if target.frame.role in (None, "detail"))
        for search in (search for own in sought for search in own if not search.needs_support):
            everywhere.setdefault(search.pattern, []).append(search)
        self._everywhere = list(everywhere.values())
        self.needing_a_sign = {
            search
            for own in self._everywhere
            for search in own
            if search.finds_bare_names and self.has_title and not search.target.required
        }
        """Beside titles, capitalised words are a name only if something in their line shows them to be one."""
        phrases = [pattern.phrase for pattern in everywhere]
        self._prefilter = Prefilter([phrase.preceded_by + phrase.pattern + phrase.followed_by for phrase in phrases])

        self.searches_in = lru_cache(maxsize=8192)(self._searches_in)  # The pages of a site share many lines.
        self.needs_topic = any(cls.keywords for cls in shape.classes[0].lineage())
        """Whether a document must have a keyword of the class itself."""
        self.item_type = (shape.classes[0].iri or "").rpartition("/")[2]
        """What embedded data calls the class."""
        topics = [word for cls in shape.classes for one in cls.lineage() for word in one.keywords]
        noun = name_words(shape.classes[0].name)[-1]
        self.class_plurals = (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies")
        """What a page that lists such things is likely to call them."""
        meanings = [(word, Meaning(target, Sense.TOPIC)) for word in topics for target in targets[:1]]
        meanings += [meaning for target in targets for meaning in _meanings(target)]
        self.vocabulary = Vocabulary(meanings, may_touch_digit=_follows_numbers)
        keywords = {word.lower() for target in targets for word in (*target.keywords, *target.hints)}
        self.keywords = keywords - words("honorifics")
        self._entries = {
            target: {phrase_key(text): entry for entry in target.frame.lexicon for text in spellings([entry])}
            for target in targets
        }

    def _searches_in(self, line: str) -> Sequence[Search]:
        """Those that need no support, and may find something in a line."""
        indexes = self._prefilter.possible(line)
        return [search for index in indexes for search in self._everywhere[index]] if indexes else ()

    def entry(self, target: Target, text: str) -> Entry | None:
        """The entry of a target's lexicon that a whole text spells."""
        return self._entries[target].get(phrase_key(text)) if target.frame.lexicon else None

    def _searches(self, target: Target, frame: Frame) -> list[Search]:
        return [
            Search(target, self._patterns.setdefault(phrase, Pattern(phrase)), phrase.rule) for phrase in frame.phrases
        ]

    def _fallbacks(self, target: Target) -> list[Search]:
        """The patterns of the frames that the target's own has replaced."""
        frame = target.frame
        while frame.base and frame.base.phrases == target.frame.phrases:
            frame = frame.base
        return self._searches(target, frame.base) if frame.base else []


def _follows_numbers(meaning: Meaning) -> bool:
    return meaning.sense is Sense.KEYWORD and meaning.target.frame.type in ("integer", "number", "money")


def _meanings(target: Target) -> Iterator[tuple[str, Meaning]]:
    for sense, phrases in ((Sense.KEYWORD, target.keywords), (Sense.HINT, target.hints), (Sense.UNLESS, target.unless)):
        for phrase in phrases:
            yield phrase, Meaning(target, sense)
    for entry in target.frame.searched_lexicon:
        for phrase in spellings([entry]):
            yield phrase, Meaning(target, Sense.ENTRY, entry)
        if target.most == 1 and not target.in_nested_list and entry.name.islower() and len(entry.name) > 2:
            yield f"{entry.name}s", Meaning(target, Sense.ENTRY, entry)  # A list of dogs is headed "Dogs".
