"""A document's articles: those that layout found on a newspaper's pages, or else what stands under its headings."""

from collections.abc import Iterator

from ontobase.document.articles import Passage, Role, Story
from ontobase.document.model import Document, Trait

_AROUND = (
    Trait.NAVIGATION | Trait.MARGIN | Trait.HIDDEN | Trait.METADATA | Trait.FOOTER | Trait.CONTROL | Trait.SIGNATURE
)


def stories_of(document: Document) -> list[Story]:
    if document.stories is not None:
        return document.stories
    return [story for story in _under_headings(document) if any(story.having(Role.BODY))]


def _under_headings(document: Document) -> Iterator[Story]:
    story = Story([])
    for line, owner in enumerate(document.owners):
        if not document.lines[line] or owner.traits & _AROUND:
            continue
        if is_heading := owner.traits & Trait.HEADING:
            yield story
            story = Story([])
        story.passages.append(Passage(Role.HEADLINE if is_heading else Role.BODY, *document.line_span(line)))
    yield story
