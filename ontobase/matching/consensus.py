"""Site consensus: pages of one template vote on where each property stands, and the result is a clue on each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.matching.templates import Page, PageSlot, Template
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.reader import is_a_stray_number
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target

_MOST_RIVALS = 4
_LEAST_SHARE = 0.45
_MOST_CONSTANT = 200
_LINE_START = 100
"""How much of a constant line is kept."""


class Ballot(NamedTuple):
    """What one page, read by itself as one thing, has to say."""

    page: Page
    subject: int | None
    candidates: list[Candidate]


def voted(template: Template, ballots: Sequence[Ballot]) -> Template:
    """A template with the slots and the constant text that the ballots agree on."""
    template = replace(template, constant=_constant(ballots))
    targets = dict.fromkeys(one.target for ballot in ballots for one in ballot.candidates if one.target.most == 1)
    winners = {target: won for target in targets if (won := _winner(template, ballots, target))}
    subjects = [
        dict.fromkeys(one.page.slots_at(one.subject or 0, 0), 1.0) for one in ballots if _has_own_subject(one, ballots)
    ]
    return replace(
        template,
        subject=_elected(subjects, len(ballots)),
        slots={target.name: slot for target, (slot, _) in sorted(winners.items(), key=lambda won: won[0].name)},
        read_whole=frozenset(target.name for target, (_, is_whole) in winners.items() if is_whole),
    )


def _has_own_subject(ballot: Ballot, ballots: Sequence[Ballot]) -> bool:
    names = [one.page.document.lines[one.subject] if one.subject is not None else "" for one in (ballot, *ballots)]
    return bool(names[0]) and names[1:].count(names[0]) < max(2, 0.8 * len(ballots))


def _place(page: Page, candidate: Candidate) -> tuple[str, str]:
    return page.path(candidate.line), page.document.lines[candidate.line][:_LINE_START]


def _shown(candidates: Iterable[Candidate]) -> list[Candidate]:
    return [
        one for one in candidates if one.score > 0 and one.line and not one.has("embedded", "ends the page's address")
    ]


def _constant(ballots: Sequence[Ballot]) -> dict[str, frozenset[str]]:
    """Two pages agree too easily to show it."""
    places = (dict.fromkeys(_place(page, one) for one in _shown(candidates)) for page, _, candidates in ballots)
    counts = Counter(place for own in places for place in own) if len(ballots) > 2 else Counter()
    constant: dict[str, set[str]] = {}
    for path, text in sorted(place for place, count in counts.items() if count > 0.85 * len(ballots))[:_MOST_CONSTANT]:
        constant.setdefault(path, set()).add(text)
    return {path: frozenset(texts) for path, texts in constant.items()}


def _constancy(template: Template, page: Page, candidate: Candidate) -> float:
    """A labelled value may well be the same everywhere, as a shop's one brand is."""
    path, text = _place(page, candidate)
    is_named = (
        max(candidate.clues.get(clue, 0) for clue in ("label", "code name", "keyword", "agrees with embedded data"))
        > 0.9
    )
    return (0.3 if is_named else 1) * (text in template.constant.get(path, ()))


def _winner(template: Template, ballots: Sequence[Ballot], target: Target) -> tuple[PageSlot, bool] | None:
    """Each page gives a whole vote to the slot of its best value, and less to those of that value's rivals."""
    votes, fills, doubt = [], dict[PageSlot, list[bool]](), target.weights["same on every page"]
    for page, _, candidates in ballots:
        own = [one for one in _shown(candidates) if one.target is target and one.value is not None]
        own = [one for one in own if one.is_supported or not _is_in_sentence(page, one)]
        own = sorted(own, key=lambda one: -one.score)[:_MOST_RIVALS]
        scores = {one: one.score + doubt * _constancy(template, page, one) for one in own}
        best, vote = max([2.0, *scores.values()]), dict[PageSlot, float]()
        for one, score in scores.items():
            start, end = page.document.line_span(one.line)
            for slot in page.slots_at(one.line, one.start - start):
                vote[slot] = max(vote.get(slot, 0), exp((score - best) / 3))
                fills.setdefault(slot, []).append(
                    one.end - one.start > 0.8 * (end - start - page.start_in(slot, one.line) - 1)
                )
        votes.append(vote)
    elected = _elected(votes, len(ballots))
    return elected and (elected, sum(fills[elected]) > 0.7 * len(fills[elected]))


def _is_in_sentence(page: Page, value: Candidate) -> bool:
    text = page.document.lines[value.line]
    return value.has("in prose") or (text.endswith(".") and text.count(" ") > 4 and not value.has("fills its field"))


def _elected(votes: Sequence[dict[PageSlot, float]], voters: int) -> PageSlot | None:
    totals, counts = dict[PageSlot, float](), Counter(slot for vote in votes for slot in vote)
    for slot, share in (pair for vote in votes for pair in vote.items()):
        # What follows a label keeps its place when a line above it is left out.
        totals[slot] = totals.get(slot, 0) + share * (1.2 if slot.after else 1)
    best = max((slot for slot in totals if counts[slot] > 1), key=totals.__getitem__, default=None)
    return best if best and totals[best] >= _LEAST_SHARE * voters else None


def add_site_clues(recognition: Recognition, template: Template, page: Page, candidates: list[Candidate]) -> None:
    """For a page that is read as one thing. A slot stays a clue, as sites also put a value elsewhere."""
    texts = {text for own in template.constant.values() for text in own}
    shown = _shown(candidates)
    for one in shown:
        if page.document.lines[one.line][:_LINE_START] in texts and (strength := _constancy(template, page, one)):
            one.add("same on every page", strength)
    for target in recognition.reader.finder.targets if template.has_slots_on(page) else ():
        if slot := template.slots.get(target.name):
            line = page.line_in(slot)
            inside = [one for one in candidates if one.target is target and one.line == line]
            if line is not None and not inside and target.name in template.read_whole:
                inside = _read(recognition, target, line, page.start_in(slot, line), candidates)
                candidates += inside
            for one in inside:
                one.add("the site's slot")
            for one in (one for one in shown if one.target is target and one.line != line):
                one.add("outside the site's slot", 0.4 if one.has("label", "keyword") else 1)


def _read(recognition: Recognition, target: Target, line: int, start: int, others: list[Candidate]) -> list[Candidate]:
    """What stands in a slot, unless a line was left out above it and it is something else."""
    text, labelling = recognition.reader.document.lines[line], recognition.labelling
    is_taken = any(one.line == line and one.score > 2 and one.has("fills its field", "label") for one in others)
    if is_taken or line in labelling.label_lines or labelling.is_labelled(line) or ": " in text[start:].lstrip(": "):
        return []
    found = recognition.reader.in_field(target, line, *trimmed(text, start, len(text)), [], "slot")[:1]
    return [
        one for one in found if (one.recognized or not one.problem) and not is_a_stray_number(one, len(text) - start)
    ]
