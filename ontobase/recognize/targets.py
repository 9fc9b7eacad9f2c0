"""A class laid out flat: one target for each property that takes values, however deeply it is nested."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ontobase.errors import UsageError
from ontobase.ontology.model import ARTICLE_ROLES, Class, Frame, Ontology, Property
from ontobase.ontology.names import name_words as name_words
from ontobase.ontology.patterns import spellings
from ontobase.recognize.clues import WEIGHTS, Weights, weights_of
from ontobase.recognize.implied import add_implied_words
from ontobase.values import TEXT_TYPES
from ontobase.values.words import words

MAX_TARGETS = 2000

HEADED_ROLES = ("abstract", "keyword")
"""Their values stand under a heading, perhaps past the first page."""


@dataclass(eq=False, slots=True)
class Target:
    """A property that candidates are found for."""

    name: str
    """The dotted path from the record, such as `seller.phone`."""
    prop: Property
    frame: Frame
    keywords: tuple[str, ...]
    hints: tuple[str, ...]
    unless: tuple[str, ...]
    needs_keyword: bool
    most: int | None
    """How many values one record's region may hold."""
    required: bool
    in_nested_list: bool
    """Whether it belongs to a nested class of which a record has several."""
    shares_frame: bool = False
    """Whether a match with no keyword belongs to another target, which has the same patterns."""
    rivals: list[Target] = field(default_factory=list)
    """The other targets that read the same type of value."""
    weights: Weights = field(default_factory=dict)
    implied: tuple[str, ...] = ()
    """Those of its keywords and hints that come with its name."""

    @property
    def is_open_text(self) -> bool:
        """Whether only labels and position can show its values."""
        return self.frame.type in TEXT_TYPES and not self.frame.finds_values


@dataclass(eq=False)
class Shape:
    """A class with its subclasses, and the target or nested shape of each of their properties."""

    classes: list[Class]
    parts: dict[str, Target | Shape]
    prop: Property | None = None
    weights: Weights = field(default_factory=dict)

    def targets(self) -> Iterator[Target]:
        for part in self.parts.values():
            yield from part.targets() if isinstance(part, Shape) else (part,)

    @property
    def anchor(self) -> Target | None:
        """The target of which each nested record has one value of its own."""
        singles = [part for part in self.parts.values() if isinstance(part, Target) and not part.prop.count.many]
        return next((target for target in singles if target.prop.count.least), next(iter(singles), None))


def lay_out(ontology: Ontology, cls: Class) -> Shape:
    shape = _shape(ontology, cls, (), [])
    targets = list(shape.targets())
    shape.weights = {**WEIGHTS, **ontology.weights}
    # A match with no keyword goes to the first that must have a value, or else to the first.
    takers = sorted((one for one in targets if not one.needs_keyword), key=lambda one: not one.required)
    finders = [one for one in targets if one.frame.finds_values and not one.frame.role]
    for target in targets:
        target.weights = weights_of(target.name, shape.weights)
        frame = target.frame
        is_text = frame.type in ("text", "title")
        target.rivals = [
            other
            for other in (() if frame.role or (is_text and not frame.finds_values) else finders)
            if other is not target and other.frame.type == frame.type
            if not is_text or _same_values(frame, other.frame)
        ]
        alike = (other for other in takers if other.frame.role == frame.role and _same_values(frame, other.frame))
        target.shares_frame = frame.finds_values and next(alike, target) is not target
    add_implied_words(targets)
    return shape


class RangePair(NamedTuple):
    low: Target
    high: Target
    is_named: bool
    """Whether their names say so, as `min_rent` and `max_rent` do. A `max_rent` alone is both ends."""


def range_pairs(targets: list[Target]) -> list[RangePair]:
    """The targets that may be the two ends of one range. Failing names, the first two dates, times or places are."""

    def rest(target: Target, group: str) -> list[str] | None:
        parts = name_words(target.name)
        return None if words(group).isdisjoint(parts) else [part for part in parts if part not in words(group)]

    named = [
        RangePair(low, high, True)
        for low in targets
        if (own := rest(low, "range starts")) is not None
        for high in low.rivals
        if own == rest(high, "range ends")
    ]
    paired = {one for pair in named for one in pair[:2]}
    highs = (one for one in targets if one not in paired and name_words(one.name)[0] in words("upper limits"))
    named += [RangePair(one, one, True) for one in highs]
    firsts = [one for one in targets if one.rivals and targets.index(one) < targets.index(one.rivals[0])]
    return named + [
        RangePair(one, one.rivals[0], False)
        for one in firsts
        if (one.frame.type in ("date", "time", "year") or one.frame.lexicon)
        and all(pair.low.frame.type != one.frame.type for pair in named)
    ]


def _same_values(one: Frame, other: Frame) -> bool:
    same_limits = (one.range, one.unit) == (other.range, other.unit)
    return same_limits and one.finds_values and _sought(one) == _sought(other)


def _sought(frame: Frame) -> object:
    return [(one.pattern, one.preceded_by, one.followed_by) for one in frame.phrases], frame.lexicon, frame.recognizer


def _shape(ontology: Ontology, cls: Class, links: tuple[Property, ...], made: list[Target]) -> Shape:
    shape = Shape(ontology.family(cls), {}, links[-1] if links else None)
    title = None if links else _implied_title(cls)
    for name, prop in ontology.family_properties(cls).items():
        if prop.nested is None:
            made.append(_target(prop, links, name in cls.properties, is_title=prop is title))
            shape.parts[name] = made[-1]
        elif all(link.nested != prop.nested for link in links):
            shape.parts[name] = _shape(ontology, ontology.classes[prop.nested], (*links, prop), made)
        if len(made) > MAX_TARGETS:
            raise UsageError(f"with its nested classes, a record would have over {MAX_TARGETS:,} properties")
    if shape.prop and (anchor := shape.anchor) and not anchor.frame.role:
        # "Seller: Jo Doe" labels the seller's name.
        link = shape.prop
        anchor.keywords += (*_name_phrases(link.name), *link.frame.keywords)
        if link.count.many and anchor.frame.type == "person":  # "his son Tom" shows Tom to be a relative.
            others = (part for part in shape.parts.values() if isinstance(part, Target) and part is not anchor)
            anchor.keywords += tuple(word for other in others for word in spellings(other.frame.searched_lexicon))
        anchor.unless += link.frame.unless
        anchor.needs_keyword |= link.frame.needs_keyword
    return shape


def _implied_title(cls: Class) -> Property | None:
    """Plain text that is called `title` or `name` is the record's title, unless the class declares one."""
    if any(prop.frame.type == "title" for prop in cls.properties.values()):
        return None
    named = filter(None, map(cls.properties.get, ("title", "name")))
    return next(
        (
            one
            for one in named
            if one.frame.type == "text" and not (one.frame.finds_values or one.count.many or one.frame.role)
        ),
        None,
    )


def _target(prop: Property, links: tuple[Property, ...], is_common: bool, is_title: bool) -> Target:
    frame, parts = replace(prop.frame, type="title") if is_title else prop.frame, name_words(prop.name)
    qualified = [phrase for link in links[-1:] for phrase in _name_phrases(f"{link.name}_{prop.name}")]
    small = words("prepositions") | words("articles") | words("linking words")
    hints = [part for part in parts if len(parts) > 1 and part not in small and len(part) > 1]
    own = _name_phrases(prop.name)
    # "Most speakers" is no label of the one speaker.
    telling = own[:1] if not prop.count.many and own[1].endswith("s") else own
    keywords = (*telling, *qualified, *frame.keywords, *_role_keywords(frame))
    if frame.role in ("language", "section", "section-language", "property", *ARTICLE_ROLES):  # No label gives these.
        keywords = ()
    if frame.type == "boolean":
        keywords += tuple(_feature(parts))
        keywords += tuple(denial for word in keywords for denial in denials_of(word))
    # Class names and careless headers run words together.
    keywords += tuple(word.replace(" ", "") for word in keywords if word.count(" ") == 1 and len(word) > 8)
    # A bare "Name:" is the record's own before it is a nested record's.
    is_generic = bool(links) and prop.name == "name"
    in_list = any(link.count.many for link in links)
    return Target(
        name=".".join(link.name for link in (*links, prop)),
        prop=prop,
        frame=frame,
        keywords=keywords[len(telling) :] if is_generic else keywords,
        hints=() if frame.role else (*own, *hints, *frame.hints, *(f"{one}s" for one in frame.hints if len(one) > 3)),
        unless=frame.unless,
        needs_keyword=frame.needs_keyword,
        most=None if in_list else prop.count.most,
        in_nested_list=in_list,
        required=is_common and all(link.count.least for link in (*links, prop)),
    )


def _feature(parts: list[str]) -> Iterator[str]:
    """What a property such as `has_garage` or `pets_allowed` is about."""
    rest = [part for part in parts if part not in words("name fillers") and part not in words("granted")]
    if rest and rest != parts:
        yield from _name_phrases("_".join(rest))


def denials_of(keyword: str) -> list[str]:
    """The phrases that say no to a yes-or-no property's keyword: "unfurnished", "out of stock"."""
    opposites = (pair.split(" / ") for pair in sorted(words("opposites")))
    swapped = (no + keyword[len(yes) :] for yes, no in opposites if f"{keyword} ".startswith(f"{yes} "))
    return [f"un{keyword}", *swapped]


def _role_keywords(frame: Frame) -> Iterator[str]:
    """A document has one title, so the keywords of a frame with a role lose nothing by being inherited."""
    base = frame.base
    while base and base.role:
        yield from base.keywords
        base = base.base


def _name_phrases(name: str) -> list[str]:
    """A property's name as words, in the singular and the plural."""
    phrase = " ".join(name_words(name))
    if phrase.endswith("ies"):
        return [phrase, phrase[:-3] + "y"]
    return [phrase, phrase[:-1] if re.search(r"[^su]s$", phrase) and len(phrase) > 3 else f"{phrase}s"]
