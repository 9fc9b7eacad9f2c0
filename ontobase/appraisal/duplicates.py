"""Files with the same bytes, with the same text, and with nearly the same text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from ontobase.appraisal.model import AppraisedFile, Duplicates
from ontobase.similarity import groups
from ontobase.similarity.sketches import near_duplicates, resemblance

IDENTICAL, SAME_TEXT, NEAR = "identical", "same text", "near"
_NEAR = 0.5


def duplicates_of(files: list[AppraisedFile]) -> list[Duplicates]:
    """A group is listed under a looser kind only if it has more than the stricter one explains."""
    copies = [own for own in _by(files, lambda one: one.sha256 if one.size else None) if len(own) > 1]
    texts = _by(files, lambda one: one.text_sha256)
    return [
        *(Duplicates(IDENTICAL, own, [1.0] * len(own)) for own in copies),
        *(Duplicates(SAME_TEXT, own, [1.0] * len(own)) for own in texts if len({one.sha256 for one in own}) > 1),
        *_near(texts),
    ]


def _by(files: Iterable[AppraisedFile], key: Callable[[AppraisedFile], str | None]) -> list[list[AppraisedFile]]:
    found = defaultdict[str, list[AppraisedFile]](list)
    for file in files:
        if own := key(file):
            found[own].append(file)
    return list(found.values())


def _near(texts: list[list[AppraisedFile]]) -> Iterator[Duplicates]:
    for group in groups(link[:2] for link in near_duplicates([own[0].sketch for own in texts], _NEAR)):
        files = [file for place in group for file in texts[place]]
        yield Duplicates(NEAR, files, [round(resemblance(files[0].sketch, one.sketch), 2) for one in files])
