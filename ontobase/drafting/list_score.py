"""Whether a trial's records are what the sample is about. With some value required, any page can be cut into a list."""

from collections import Counter
from statistics import median

from ontobase.document.model import Document
from ontobase.drafting.fields import is_content, subject_item
from ontobase.drafting.proposals import Proposal
from ontobase.drafting.trials import Trial

_WEIGHTS = {
    "share of the content": 1.0,
    "extraction takes it for a list": 0.3,
    "the anchor is labelled": 0.3,
    "the anchor fills its line": 0.2,
    "values that nearly all have": 0.2,
    "anchors in unlike places": -1.5,
    "anchors deep in running text": -0.5,
    "labels that occur once": -0.4,
    "embedded data declares one thing": -0.8,
    "few records of uneven size": -0.5,
}
_NEEDED = 0.85
_OPENING = 80


def list_score(document: Document, trial: Trial, anchor: Proposal, is_auto: bool, single_labels: int) -> float:
    """Above zero for a list. `is_auto` says that extraction found it without being told to look for many."""
    count = len(trial.records)
    anchors = [record.evidence[anchor.name][0] for record in trial.records if anchor.name in record.evidence]
    if len(anchors) < 2:
        return -1
    lines = [document.line_at(one.start) for one in anchors]
    places = Counter(document.holder(line).tag_path() for line in lines)
    sizes = [sum(end - start for start, end in spans) for spans in trial.regions]
    depth = median(one.start - document.starts[line] for one, line in zip(anchors, lines, strict=True))
    clues = {
        "share of the content": _share(document, trial),
        "extraction takes it for a list": is_auto,
        "the anchor is labelled": anchor.is_named,
        "the anchor fills its line": median(
            len(one.text) / len(document.lines[line]) for one, line in zip(anchors, lines, strict=True)
        ),
        "values that nearly all have": min(4, sum(held >= 0.7 * count for held in trial.held.values()) - 1) / 4,
        "anchors in unlike places": 1 - max(places.values()) / count,
        "anchors deep in running text": not anchor.is_named and depth > _OPENING,
        "labels that occur once": min(2, single_labels / count),
        "embedded data declares one thing": subject_item(document) is not None,
        "few records of uneven size": count < 10 and 3 * min(sizes) < max(sizes),
    }
    return sum(_WEIGHTS[clue] * strength for clue, strength in clues.items()) - _NEEDED


def _share(document: Document, trial: Trial) -> float:
    content = {line: len(text) for line, text in enumerate(document.lines) if is_content(document, line)}
    lines = {
        line for start, end in trial.spans for line in range(document.line_at(start), document.line_at(end - 1) + 1)
    }
    return sum(content.get(line, 0) for line in lines) / max(1, sum(content.values()))
