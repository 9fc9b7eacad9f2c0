"""The record builder's stages in order: segment, match slots, inherit, assign, and keep what is a record."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontobase.matching.consensus import Ballot, add_site_clues
from ontobase.matching.slots import Member, match_slots
from ontobase.matching.templates import Template
from ontobase.ontology.model import RecordMode
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.clues import Clue, score
from ontobase.recognize.embedded import add_embedded
from ontobase.records.accept import Acceptance, Usual
from ontobase.records.assign import Assignment, assign
from ontobase.records.cards import named_cards
from ontobase.records.closing import without_closing
from ontobase.records.decide import Segmentation, decide
from ontobase.records.declared import add_declared, unshown_members
from ontobase.records.fit import Region, Span, outside_regions
from ontobase.records.inherit import inherit
from ontobase.records.links import add_links
from ontobase.records.lists import firm_of
from ontobase.records.nearness import add_subject_clues
from ontobase.records.repeats import without_repeats
from ontobase.records.sections import doubt_stray_lines, unlabelled_items
from ontobase.records.stretches import Plan
from ontobase.records.subject import find_subject
from ontobase.records.survey import Survey
from ontobase.records.titles import doubt_constant_titles, nested_titles, title_candidates, with_subject_title
from ontobase.records.totals import ends_in_bare_sum, is_total
from ontobase.records.unlabelled import add_kinds, add_what_is_left

if TYPE_CHECKING:
    from ontobase.records.stencils import Choice


@dataclass(slots=True)
class Draft:
    """A record before it has an identity: its text and its values."""

    spans: list[Span]
    assignment: Assignment


@dataclass(slots=True)
class Trial:
    """A region whose values were weighed, whether or not they made a record."""

    member: Member
    assignment: Assignment
    clues: list[Clue]
    """For and against a record here or, in a list, records in that list."""
    is_accepted: bool


def _says_more_than_a_name(draft: Draft) -> bool:
    chosen = (one for own in draft.assignment.chosen.values() for one in own if one.target.frame.type != "title")
    return any(one.score > 4 and not one.has("in a side list", "in margin") for one in chosen)


class RecordBuilder:
    """Builds the records of one document. `drafts` adds clues to the candidates of its lists, so it runs only once."""

    def __init__(
        self, survey: Survey, mode: RecordMode, template: Template | None = None, stencils: "Choice | None" = None
    ) -> None:
        self.stencils = stencils
        self._recognition = recognition = survey.recognition
        self._page = page = survey.page
        self._template = template
        self._mode = mode
        self._document = recognition.reader.document
        self._targets = recognition.reader.finder.targets
        self._weights = recognition.reader.finder.weights
        self._has_roles = recognition.reader.finder.has_roles
        self._is_of_document = self._has_roles or bool(stencils and stencils.kept)
        titles = [target for target in self._targets if target.frame.type == "title" and not target.frame.role]
        self._titles = [target for target in titles if "." not in target.name]
        self._nested_titles = [target for target in titles if "." in target.name]
        self._acceptance = Acceptance(recognition)
        self._fitness = survey.fitness
        usual = template if template and template.has_slots_on(page) else None
        self._subject = find_subject(recognition, page.line_in(usual.subject) if usual and usual.subject else None)
        self._subject.is_usual = bool(usual and usual.holds_one)
        # The search for lists is slow, and of no use on such a page.
        is_settled = mode == "auto" and usual and usual.settles(page)
        is_one = self._is_of_document or ((is_settled or mode == "one") and self._subject.line is not None)
        self._reads_articles = recognition.reader.finder.reads_articles
        self._is_by_stories = self._document.stories is not None and mode != "one" and not self._is_of_document
        plan = Plan() if is_one or self._reads_articles or self._is_by_stories else survey.plan
        self.segmentation = decide(self._fitness, plan, mode, self._subject, self._weights)
        self.trials: list[Trial] = []
        """Filled by `drafts`."""

    def ballot(self) -> Ballot | None:
        """What the page says of its site's template, if it is about one thing."""
        if self._reads_articles or self.segmentation.lists or not list(self._whole()):
            return None
        return Ballot(self._page, self._subject.line, self.trials[0].member.candidates)

    def drafts(self) -> list[Draft]:
        if self._reads_articles or self._is_by_stories:
            return self._of_articles() if self._reads_articles else self._of_stories()
        lists = self.segmentation.lists
        drafts = self._of_lists(lists) if lists else list(self._whole())
        if self._mode == "one" or (not lists and any(map(_says_more_than_a_name, drafts))):
            return drafts
        # Where the values gave little, the page's embedded data or its links may still show a list.
        declared = list(unshown_members(self._recognition.reader, self._subject.others))
        if len(declared) > (len(drafts) if lists else 0):
            return self._declared(declared)
        if not lists and (cards := named_cards(self._recognition, self._fitness, self._subject)):
            self.segmentation, self.trials = Segmentation([cards], is_by_names=True), []
            return self._of_lists([cards])
        return self._one_after_all() if lists and not drafts and self._mode == "auto" else drafts

    def _one_after_all(self) -> list[Draft]:
        """The tables of a form repeat their markup, so they pass for a list, in which no member is a record."""
        tried, self.trials = self.trials, []
        required = [target for target in self._targets if target.required]
        for draft in self._whole():
            labelled = {target for target, own in draft.assignment.chosen.items() if own[0].has("label")}
            if len(labelled) > 2 and labelled.issuperset(required):
                self.segmentation = Segmentation(passed_over=self.segmentation.lists)
                return [draft]
        self.trials = tried
        return []

    def _of_articles(self) -> list[Draft]:
        from ontobase.records.articles import article_members

        clues = [("record: it is an article" if self._document.stories else "record: text under a heading", 1.0)]
        self.trials = [Trial(*one, clues, is_accepted=True) for one in article_members(self._recognition)]
        return [Draft(one.member.spans, one.assignment) for one in self.trials]

    def _of_stories(self) -> list[Draft]:
        """Most of a newspaper is about other things, so each article must show by itself that it holds records."""
        from ontobase.records.articles import story_lists

        self.segmentation = Segmentation(story_lists(self._fitness))
        listed = (self._in_story(own) if own[1:] else self._alone(own[0]) for own in self.segmentation.lists)
        return [Draft(region.spans, assignment) for pairs in listed for region, assignment in pairs]

    def _in_story(self, regions: list[Region]) -> list[tuple[Region, Assignment]]:
        """The paragraphs of any article are alike, so half of a list must be records by themselves."""
        first = len(self.trials)
        listed = list(self._listed(regions, [], [one.start for one in regions]))
        scores = [score(self._acceptance.story_clues(one, *region.spans[-1]), self._weights) for region, one in listed]
        is_list = 2 * sum(one > 0 for one in scores) >= len(scores)
        for trial in self.trials[first:]:
            trial.is_accepted &= is_list
        return listed if is_list else []

    def _alone(self, region: Region) -> Iterator[tuple[Region, Assignment]]:
        member = self._member(region.spans)
        self._add_titles(member)
        assignment = assign(member.candidates)
        clues = self._acceptance.story_clues(assignment, *region.spans[0])
        self.trials.append(Trial(member, assignment, clues, is_accepted := score(clues, self._weights) > 0))
        if is_accepted:
            yield region, assignment

    def _of_lists(self, lists: list[list[Region]]) -> list[Draft]:
        lists = [without_closing(self._fitness, members) for members in lists]
        regions = [region for members in lists for region in members]
        # A row that only gives a date to those under it is no record, so its value is free to be inherited.
        firm = firm_of(regions)
        outside = outside_regions(self._fitness.signals, firm)
        everyone = sorted(region.start for region in firm)
        listed = self._without_nameless(
            [pair for members in lists for pair in self._listed(members, outside, everyone)]
        )
        kept = {id(assignment) for _, assignment in listed}
        for trial in self.trials:
            trial.is_accepted = id(trial.assignment) in kept
        listed.sort(key=lambda pair: pair[0].start)
        return [Draft(region.spans, assignment) for region, assignment in without_repeats(self._document, listed)]

    def _without_nameless(self, listed: list[tuple[Region, Assignment]]) -> list[tuple[Region, Assignment]]:
        """Beside a list of named things, one with no names is a filter or a summary."""
        if not self._titles:
            return listed
        sizes = Counter(region.list_key for region, _ in listed)
        names = Counter(region.list_key for region, one in listed if self._titles[0] in one.chosen)
        named = {key for key, count in names.items() if 2 * count > sizes[key]}
        return [
            pair
            for pair in listed
            if not named or pair[0].list_key in named or len(pair[1].chosen.keys() - self._titles) > 1
        ]

    def _member(self, spans: list[Span]) -> Member:
        if len(spans) == 1:
            return Member(spans, self._recognition.between(*spans[0]))
        # A spanning cell serves several records, and each adds its own clues.
        return Member(spans, [one.copy() for span in spans for one in self._recognition.between(*span)])

    def _add_titles(self, member: Member, is_named: bool = False) -> None:
        """A title is what the other values leave over, so it is looked for after them."""
        for target in self._titles[: not is_named]:
            if not any(one.target is target and one.has("label", "keyword") for one in member.candidates):
                member.candidates += list(title_candidates(self._recognition, target, member.spans, member.candidates))
        for target in self._nested_titles:
            member.candidates += list(nested_titles(self._recognition, target, member.candidates))

    def _listed(
        self, regions: list[Region], outside: list[Candidate], everyone: list[int]
    ) -> Iterator[tuple[Region, Assignment]]:
        regions = [
            one
            for one in regions
            if (one.profile or (self._titles and one.is_marked_up)) and not is_total(self._document, one)
        ]
        regions = regions[: -1 if ends_in_bare_sum(self._document, regions) else None]
        members = [self._member(region.spans) for region in regions]
        by_row = bool(regions) and regions[0].family.endswith(":column")
        add_kinds(self._recognition, members)
        match_slots(self._recognition, members, [one for one in self._targets if one not in self._titles], by_row)
        for member in members if self._titles or self._nested_titles else ():
            self._add_titles(member)
        if self._titles:
            doubt_constant_titles([[one for one in member.candidates if one.rule == "title"] for member in members])
            match_slots(self._recognition, members, self._titles, by_row)
        add_what_is_left(self._recognition, members, everyone, by_row)
        add_links(self._recognition, members, in_list=True)
        add_declared(self._recognition.reader, self._subject.others, members)
        inherit(self._fitness, regions, members, outside, everyone)
        assignments = [assign(member.candidates) for member in members]
        firm = [one for one, region in zip(assignments, regions, strict=True) if region.fit > 0]
        clues = self._acceptance.list_clues(firm)
        clues += [("record: in a listing of its class", 1.0)] * self.segmentation.is_by_names
        usual = Usual(firm, self._fitness) if score(clues, self._weights) > 0 else None
        for region, member, assignment in zip(regions, members, assignments, strict=True):
            is_accepted = usual is not None and usual.admits(assignment, region)
            self.trials.append(Trial(member, assignment, clues, is_accepted))
            if is_accepted:
                yield region, assignment

    def _declared(self, members: list[Member]) -> list[Draft]:
        self.segmentation, self.trials = Segmentation(), []
        for member in members:
            assignment = assign(member.candidates)
            clues = self._acceptance.list_clues([assignment])
            self.trials.append(Trial(member, assignment, clues, score(clues, self._weights) > 0))
        return [Draft(one.member.spans, one.assignment) for one in self.trials if one.is_accepted]

    def _whole(self) -> Iterator[Draft]:
        if not (self._recognition.candidates or self._subject.embedded or self._is_of_document) and not (
            self._titles and len(self._targets) == 1
        ):
            return
        spans = [(0, len(self._document.text))]
        whole = Member(spans, [one.copy() for one in self._recognition.candidates])
        self._add_titles(whole, is_named=self._subject.firmness == 1)
        candidates = whole.candidates
        if self._titles and self._subject.line is not None:
            candidates[:] = with_subject_title(self._recognition, self._titles[0], self._subject, candidates)
        candidates += list(unlabelled_items(self._recognition, candidates))
        doubt_stray_lines(candidates)
        add_kinds(self._recognition, [whole], self._document.starts[self._subject.line or 0])
        add_links(self._recognition, [whole], in_list=False)
        candidates[:] = add_embedded(candidates, self._subject.embedded)
        add_subject_clues(self._recognition, self._subject, candidates)
        # A bill or a form has no lists of other things beside it, as a web page has.
        if self.segmentation.side_regions and not (self._document.is_paged and self._mode == "one"):
            main = set(outside_regions(candidates, self.segmentation.side_regions))
            for candidate in candidates:
                if candidate not in main and not (candidate.target.most != 1 and candidate.has("label")):
                    candidate.add("in a side list")
        if self._template:
            add_site_clues(self._recognition, self._template, self._page, candidates)
        if self._has_roles:
            from ontobase.recognize.front.roles import with_roles

            candidates[:] = with_roles(self._recognition, candidates)
        if self.stencils:
            candidates[:] = self.stencils.added_to(candidates)
        assignment = assign(whole.candidates)
        clues = self._acceptance.record_clues(assignment) if assignment.chosen or assignment.lost else []
        clues += [("record: it tells of its document", 1.0)] * self._is_of_document
        self.trials.append(Trial(whole, assignment, clues, is_accepted := score(clues, self._weights) > 0))
        if is_accepted:
            yield Draft(spans, assignment)
