"""Draft from a page or a text: propose what it shows, try that on it as a list and as one thing, keep what works."""

import re
from collections import Counter

from ontobase.document.model import Document
from ontobase.drafting import fields
from ontobase.drafting.as_list import as_list
from ontobase.drafting.as_one import as_one
from ontobase.drafting.outline import Outline, such_as
from ontobase.drafting.proposals import Proposal, named_proposals
from ontobase.drafting.trials import Trial, run
from ontobase.errors import Cause, SourceError
from ontobase.ontology.names import as_name, name_words
from ontobase.recognize.vocabulary import words_of
from ontobase.sources import Source
from ontobase.values.words import words

_MOST_CUES = 6


def page_outline(document: Document, sample: Source, name: str) -> Outline:
    labelled = named_proposals(document, fields.labelled_fields(document))
    trial = as_list(document, sample, labelled) or as_one(document, sample, labelled)
    if trial is None:
        raise SourceError(Cause.EMPTY, "it has no label, title or known kind of value to draft from")
    item = fields.subject_item(document) if trial.plan.head else None
    cls, count = as_name(item.types[0], "Record") if item else "Record", len(trial.records)
    outline = Outline(
        {"name": name}, remarks=[f"It is read as {'one record' if count == 1 else f'{count:,} records'}."]
    )
    _add_locale(outline, document, trial)
    if len(run(trial.plan, sample, "auto").records) != count:
        outline.spec["records"] = "one" if count == 1 else "many"
        outline.comments["records",] = "The sample needs this. Remove it to read both lists and single records."
    outline.spec["classes"] = {cls: trial.plan.class_spec()}
    for proposal in trial.plan.proposals:
        outline.comments["classes", cls, "properties", proposal.name] = _comment(document, trial, proposal)
    return outline


def _add_locale(outline: Outline, document: Document, trial: Trial) -> None:
    """English shows what 1,234 is. Nothing but the user can say what 03/04/2021 is."""
    numbers = [text for text in trial.ambiguous if re.search(r"\d,\d{3}", text)]
    others = [text for text in trial.ambiguous if text not in numbers]
    if numbers and (document.language or "en").startswith("en") and words("english") & set(words_of(document.text)):
        outline.spec["locale"] = "en"
        outline.comments["locale",] = f"To read {numbers[0]}. With a region, as in en-GB, it settles dates and $ too."
        numbers = []
    if unread := [*others, *numbers]:
        outline.remarks.append(f"{unread[0]} can be read in two ways, so add a line such as `locale: en-GB`.")


def _comment(document: Document, trial: Trial, proposal: Proposal) -> str:
    shown = such_as(trial.texts(proposal.name))
    has_more = not proposal.is_named and len(proposal.fields) > trial.held[proposal.name]
    if has_more and (cues := _cues(document, proposal)):
        return f"{shown}\nThe sample has more of these. For `keywords` and `unless`, they follow: {', '.join(cues)}."
    return shown


def _cues(document: Document, proposal: Proposal) -> list[str]:
    """The commonest words that stand before a kind of value."""
    small = (
        words("prepositions") | words("articles") | words("linking words") | words("conjunctions") | words("pronouns")
    )
    cues = Counter[str]()
    for field in proposal.fields:
        start = max(document.starts[document.line_at(field.start)], field.start - 40)
        before = [word for word in name_words(document.text[start : field.start])[-3:] if word not in small]
        cues.update(word for word in before[-1:] if word.isalpha())
    return [word for word, _ in cues.most_common(_MOST_CUES)]
