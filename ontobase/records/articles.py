"""On a newspaper's page, no record reaches from one article or advert into another."""

from collections.abc import Iterator

from ontobase.document.articles import ArticleKind
from ontobase.document.model import Trait
from ontobase.document.stories import stories_of
from ontobase.matching.slots import Member
from ontobase.recognize.article_parts import part_candidates
from ontobase.recognize.recognizer import Recognition
from ontobase.records.assign import Assignment, assign
from ontobase.records.fit import Fitness, Region, profile_of
from ontobase.records.lists import firm_of, kept_lists
from ontobase.records.segment import find_lists

_WHOLE = 0.75
"""How complete the members of a list inside an article must be."""
_LOYALTY = 1.4
"""How much better they must fit than the article as one record, which may name several dates and people."""


def article_members(recognition: Recognition) -> Iterator[tuple[Member, Assignment]]:
    """Each article is a record. Its parts hold other values, so they are assigned apart from those."""
    targets = [target for target in recognition.reader.finder.targets if target.frame.role]
    for story in stories_of(recognition.reader.document):
        if story.kind is ArticleKind.ARTICLE:
            others = [one for one in recognition.between(*story.span) if not one.target.frame.role]
            assignment = assign(others)
            for target in targets:
                found = list(part_candidates(recognition, target, story))
                assignment.lost += [(one, one.problem) for one in found if one.value is None]
                if own := [one for one in found if one.value is not None][: target.most]:
                    assignment.chosen[target] = own
                    others += own
            yield Member([story.span], others), assignment


def story_lists(fitness: Fitness) -> list[list[Region]]:
    """An article is one region, unless it is a list itself, as a column of notices under one head is."""
    lists = []
    for block in fitness.document.root.children:
        signals = [] if block.traits & (Trait.MARGIN | Trait.NAVIGATION) else fitness.within(block.start, block.end)
        if not signals:
            continue
        profile = profile_of(signals)
        whole = Region([(block.start, block.end)], profile, f"article:{block.start}", fitness.fit(profile), block, True)
        inner = kept_lists(fitness, find_lists(fitness, block))
        firm = [region for members in inner for region in firm_of(members)]
        is_list = (
            sum(fitness.completeness(one.profile) > _WHOLE for one in firm) > 1
            and sum(one.fit for one in firm) > _LOYALTY * whole.fit
        )
        lists += inner if is_list else [[whole]]
    return lists
