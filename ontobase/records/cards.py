"""A listing whose cards hold too few values for counts to find them is known by its names: links that look alike."""

from itertools import pairwise

from ontobase.document.model import Block, Document, Trait
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.vocabulary import words_of
from ontobase.records.fit import Fitness, Region, profile_of
from ontobase.records.side_lists import is_headed_as_related, lines_before
from ontobase.records.subject import Subject
from ontobase.values.words import words

_LEAST_CARDS = 4
_LEAST_FIT = 0.15
_LONGEST_CARD = 15
_NOT_A_NAME = Trait.NAVIGATION | Trait.MARGIN | Trait.HIDDEN | Trait.CONTROL


def named_cards(recognition: Recognition, fitness: Fitness, subject: Subject) -> list[Region]:
    """The cards of a page that is there to list things of the class, or none."""
    document, finder = fitness.document, recognition.reader.finder
    is_off_topic = finder.needs_topic and not recognition.mentions
    if not (fitness.has_title and document.title) or subject.is_declared or subject.is_usual or is_off_topic:
        return []
    start, names = document.starts[subject.line or 0], _name_lines(document, subject.line or 0)
    if not names:
        return []
    cards = _cards(fitness, names)
    own = [one for one in fitness.within(start, cards[0].start) if one.target.frame.type != "title"]
    if any(one.target.required for one in own) or len({one.target for one in own}) > 1:
        return []
    share = (cards[-1].end - cards[0].start) / (len(document.text) - start)
    are_headings = bool(document.owners[names[0]].traits & Trait.HEADING) and names[0] - (subject.line or names[0]) < 6
    is_main = share > (0.25 if _has_controls(document, cards) else 0.6 if are_headings else 1)
    # With no values to show it, the page's heading must say what it lists, or there must be none.
    heading = document.lines[subject.line] if subject.line else document.text
    is_of_class = 2 * sum(bool(one.profile) for one in cards) > len(cards)
    is_of_class = is_of_class or any(word in heading.lower() for word in finder.class_plurals)
    return cards if is_main and is_of_class and not is_headed_as_related(document, cards[0], subject.line) else []


def _has_controls(document: Document, members: list[Region]) -> bool:
    """Whether a list can be sorted or paged, or says how many results there are."""
    last = document.line_at(members[-1].end - 1)
    lines = [*lines_before(document, members[0], 10), *range(last, min(last + 4, len(document.lines)))]
    text = f" {' '.join(word for line in lines for word in words_of(document.lines[line][:100]))} "
    return " 1 2 3 " in text or any(f" {phrase} " in text for phrase in words("list controls"))


def _name_lines(document: Document, after: int) -> list[int]:
    alike: dict[object, list[int]] = {}
    for line, owner in enumerate(document.owners[after + 1 :], after + 1):
        if owner.traits & Trait.LINK and not owner.traits & _NOT_A_NAME and 3 < len(document.lines[line]) < 200:
            holder = document.holder(line)
            alike.setdefault((holder.tag_path(), holder.names), []).append(line)
    distinct = (own for own in alike.values() if len(own) >= _LEAST_CARDS and _are_names(document, own))
    return max(distinct, key=lambda own: _prominence(document, own), default=[])


def _are_names(document: Document, lines: list[int]) -> bool:
    """They differ, and unlike a menu's links they are headings or have something between them."""
    is_spaced = 2 * sum(second - first > 1 for first, second in pairwise(lines)) >= len(lines)
    differ = len({document.lines[line] for line in lines}) > 0.7 * len(lines)
    return differ and (is_spaced or bool(document.owners[lines[0]].traits & Trait.HEADING))


def _prominence(document: Document, lines: list[int]) -> int:
    return sum(
        min(40, len(document.lines[one])) * (3 if document.owners[one].traits & Trait.HEADING else 1) for one in lines
    )


def _cards(fitness: Fitness, names: list[int]) -> list[Region]:
    document, cards = fitness.document, []
    longest = min(_LONGEST_CARD, max(second - first for first, second in pairwise(names)))
    for before, line, after in zip([-1, *names], names, [*names[1:], len(document.lines)], strict=False):
        block = _own_block(document.holder(line), before, after)
        last = block.last if block and block.last > line else min(after, line + longest) - 1
        span = block.start if block else document.starts[line], document.line_span(last)[1]
        profile = profile_of(fitness.within(*span))
        cards.append(Region([span], profile, "card", max(_LEAST_FIT, fitness.fit(profile)), None, True))
    return cards


def _own_block(holder: Block, before: int, after: int) -> Block | None:
    """The largest block around a name that holds neither of its neighbours."""
    own = None
    for block in holder.lineage():
        if block.first <= before or block.last >= after:
            break
        own = block
    return own
