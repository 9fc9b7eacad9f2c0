"""The candidates of the properties whose `role` is a part of an article."""

import re
from collections.abc import Iterator

from ontobase.document.articles import ArticleKind, Passage, Role, Story
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front.cover import Cover
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.values.bylines import names_in
from ontobase.values.words import words

_CLUE = "that part of an article"


def part_candidates(recognition: Recognition, target: Target, story: Story) -> Iterator[Candidate]:
    """A text takes the part whole. Any other frame finds its values in it."""
    cover, document = Cover(recognition), recognition.reader.document
    mastheads = [one for own in document.stories or () if own.kind is ArticleKind.MASTHEAD for one in own.passages]
    role = target.frame.role
    if role == "paper":
        start = next(
            (at for one in mastheads if (at := document.text.find(story.paper or "\0", one.start, one.end)) >= 0), None
        )
        if story.paper:
            span = (0, 0) if start is None else (start, start + len(story.paper))
            yield cover.candidate(target, *span, story.paper, "masthead", _CLUE)
    elif role == "page":
        for page in dict.fromkeys(block.page for block in story.blocks):
            yield cover.candidate(target, 0, 0, str(page), "page", _CLUE)
    elif role:
        roles = (Role.BODY, Role.SUBHEAD) if role == "body" else (Role(role),)
        yield from _in_passages(cover, target, mastheads if role == "masthead" else list(story.having(*roles)), story)


def _in_passages(cover: Cover, target: Target, passages: list[Passage], story: Story) -> Iterator[Candidate]:
    text, frame = cover.document.text, target.frame
    if frame.type == "person" and frame.role == "byline":
        for _, start, end in passages[:1]:  # Those after it name the paper or the agency.
            for at, name in _writers(text[start:end], story.paper or ""):
                yield cover.candidate(target, start + at, start + at + len(name), name, "byline", _CLUE)
    elif frame.type not in ("text", "title") or frame.finds_values:
        yield from (one for passage in passages for one in _found(cover, target, passage))
    else:
        for own in [[one] for one in passages] if target.most != 1 else filter(None, [passages]):
            joint = {Role.BODY: "\n\n", Role.SUBHEAD: "\n\n", Role.BYLINE: ", "}.get(own[0].role, " ")
            found = cover.candidate(
                target, own[0].start, own[-1].end, text[own[0].start : own[0].end], own[0].role.value, _CLUE
            )
            # A frame would trim it, and run its paragraphs together.
            found.value, found.problem = joint.join(text[start:end] for _, start, end in own), ""
            yield found


def _writers(byline: str, paper: str) -> Iterator[tuple[int, str]]:
    """Each name with its offset, and without the post, paper or agency that may follow it or stand among them."""
    opener = byline.partition(" ")[0]
    names = names_in(byline, len(opener) * (opener.lower().rstrip(":") in words("byline openers")))
    for name in names:
        # Post and Herald are surnames too.
        is_named = name is names[0] and len(name.text.split()) < 3
        trades = words("byline roles") | (frozenset() if is_named else words("names of papers"))
        found = re.search(rf"\b(?:{'|'.join(map(re.escape, sorted(trades)))})s?\b", name.text, re.IGNORECASE)
        own = name.text[: found.start()].rstrip() if found else name.text
        if own.lower() not in paper.lower() and not (found and len(own.split()) < 2):
            yield name.start, own


def _found(cover: Cover, target: Target, passage: Passage) -> Iterator[Candidate]:
    reader, document = cover.reader, cover.document
    for line in range(document.line_at(passage.start), document.line_at(passage.end - 1) + 1):
        for search in reader.finder.searches[target]:
            for one in () if search.needs_support else reader.matches(search, line, 0, len(document.lines[line])):
                one.add(_CLUE)
                yield one
