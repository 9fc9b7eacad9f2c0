"""The candidates of the properties that have a `role`, and of those that a manifest gives."""

from collections.abc import Iterator
from dataclasses import replace

from ontobase.ontology.model import Frame
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.front import details
from ontobase.recognize.front.authors import author_candidates
from ontobase.recognize.front.cover import Cover
from ontobase.recognize.front.dates import date_candidates
from ontobase.recognize.front.languages import language_candidates, section_candidates
from ontobase.recognize.front.titles import title_candidates
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target


def with_roles(recognition: Recognition, candidates: list[Candidate]) -> list[Candidate]:
    """For a role, what the whole text gave is replaced. A manifest has the last word."""
    cover = Cover(recognition)
    found = [one for one in candidates if not one.target.frame.role]
    found += _role_candidates(cover)
    known = list(details.manifest_candidates(cover))
    settled = {one.target for one in known if one.value is not None}
    for one in found:
        if one.target in settled:
            one.add("the manifest says otherwise")
    return found + known


def _role_candidates(cover: Cover) -> list[Candidate]:
    """The title comes first, as authors and dates are weighed by how they stand to it."""

    def having(*roles: str) -> Iterator[Target]:
        return (target for target in cover.reader.finder.targets if target.frame.role in roles)

    titles = [one for target in having("title") for one in title_candidates(cover, target)]
    title = max(titles or _unasked_titles(cover), key=lambda one: one.score, default=None)
    authors = [one for target in having("author") for one in author_candidates(cover, target, title)]
    stated = [one for target in having("property") for one in details.property_candidates(cover, target)]
    details.set_shown_people_aside(stated, authors)
    details.refuse_impossible_dates(stated)
    return [
        *titles,
        *authors,
        *stated,
        *(one for target in having("date") for one in date_candidates(cover, target, title)),
        *(one for target in having("language") for one in language_candidates(cover, target)),
        *(one for target in having("section", "section-language") for one in section_candidates(cover, target)),
        *(one for target in having("abstract") for one in details.abstract_candidates(cover, target)),
        *(one for target in having("keyword") for one in details.keyword_candidates(cover, target)),
        *(one for target in having("detail") for one in details.detail_candidates(cover, target)),
    ]


def _unasked_titles(cover: Cover) -> list[Candidate]:
    any_target = cover.reader.finder.targets[0]
    stand_in = replace(any_target, frame=Frame("title", "title", role="title"))
    return list(title_candidates(cover, stand_in))
