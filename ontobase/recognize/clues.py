"""Every clue and its weight.

A weight is in log-odds. A candidate's score is the sum of its clues, each times its strength from 0 to 1; it can be
taken if the sum is above zero. The confidence that users see comes from `records/calibration.py`.
"""

from collections.abc import Iterable, Mapping
from math import exp

Clue = tuple[str, float]
"""A clue's name and strength."""

Weights = Mapping[str, float]
"""The weight of every clue: the defaults below, but for those that an ontology sets."""

WEIGHTS: dict[str, float] = {
    # How a value was found.
    "pattern": 1.4,
    "weak pattern": -1.3,
    "lexicon": 1.4,
    "context": 0.9,
    "other case": -0.5,
    "unrecognized": -1.6,
    "open text": -1.0,
    # Words near it.
    "keyword": 3.0,
    "hint": 1.7,
    "unless": -5.5,
    "denied": -7.0,
    "rival keyword": -2.0,
    "listed with": 3.0,
    "needs keyword": -10.0,
    "shared frame": -2.6,
    "end of a range": 3.0,
    "other end of a range": -3.0,
    "barred elsewhere": -2.4,
    # What makes capitalised words a person's name.
    "affiliation follows": 1.5,
    "common word": -1.6,
    "uncommon words": 0.7,
    # What names it.
    "label": 3.6,
    "code name": 2.6,
    "icon": 2.6,
    "in brackets after a labelled value": 3.0,
    "a word of its kind": 2.2,
    "left over": 1.3,
    "heads its section": 2.0,
    "a link of the record": 0.0,
    "other label": -1.3,
    "embedded": 5.5,
    "agrees with embedded data": 4.5,
    # Where it stands.
    "fills its field": 0.8,
    "beside a value": 0.7,
    "in prose": -0.5,
    "in heading": 0.7,
    "in margin": -2.4,
    "in footer": -3.0,
    "in signature": -5.0,
    "in a filter": -5.0,
    "date of the page": -1.0,
    "hidden": -0.6,
    "quoted": -0.5,
    "struck through": -6.0,
    # Where it stands on a form or a bill.
    "ticked": 1.5,
    "not ticked": -12.0,
    "address block": 2.5,
    "in a letterhead": -1.0,
    "heads an address": 2.6,
    "legal form": 4.0,
    "trade word": 1.5,
    "line item": 3.0,
    "paid": 3.5,
    "carried into a later total": -3.0,
    "lacks the cents of the other sums": -6.0,
    "one of a row of figures": -2.5,
    # What makes a line a title.
    "any line": -1.0,
    "heading": 2.2,
    "bold": 1.4,
    "link": 1.2,
    "first line": 1.5,
    "names the subject": 6.0,
    "same in every record": -2.0,
    # How it stands to the rest of its record.
    "matched slot": 2.8,
    "other slot": -3.0,
    "matched column": 1.0,
    "repeated": 0.6,
    "earlier": 0.7,
    "in a side list": -3.0,
    "under another heading": -4.0,
    "in a menu": -7.0,
    "a lower sum follows": -2.0,
    "an instalment": -1.3,
    "a better label elsewhere": -2.2,
    "in a run of its like": 2.0,
    "beside labelled values": -2.4,
    "in a nested list": -7.0,
    "outside the list": -12.0,
    "near the subject": 3.5,
    "first after the subject": 1.2,
    "under the name": 0.45,
    "in the page's title": 1.5,
    "in the page's address": 9.0,
    "ends the page's address": 1.5,
    "the site's slot": 3.5,
    "outside the site's slot": -3.0,
    "same on every page": -5.0,
    "inherited": -0.3,
    # What makes a run of lines the title of its document.
    "on the first page": 0.5,
    "title style": 4.0,
    "heading style": 0.4,
    "largest type": 4.0,
    "larger than the text": 1.0,
    "centred": 0.8,
    "bold type": 0.8,
    "near the top": 2.2,
    "above a byline": 1.2,
    "several words": 1.0,
    "a word for a work": 1.0,
    "under running text": -2.5,
    "the subject of a letter": 12.0,
    "agrees with the file's property": 2.0,
    "agrees with the file's name": 1.5,
    "labelled as the title": 15.0,
    "only in the file's properties": 2.5,
    "only the file's name": -0.2,
    "says little": -8.0,
    "in a thesis's statement": -3.0,
    "heads a section": -7.0,
    "names the issuer": -3.5,
    "names a periodical": -2.5,
    "names people": -3.5,
    "has an address": -5.0,
    "running text": -9.0,
    "a field of a form": -1.5,
    "in the page's margin": -3.0,
    "in brackets": -4.0,
    "labelled as something else": -8.0,
    "one word": -1.5,
    # What makes a name an author's.
    "shaped like a name": -3.2,
    "a given name": 2.6,
    "an initial": 2.6,
    "a rank or degree": 2.0,
    "ordinary words": -5.0,
    "a word that no name has": -9.0,
    "over the title": 1.0,
    "one of several names": 1.0,
    "follows a name, and is unlike one": -6.0,
    "unusual words": 1.3,
    "an acronym": -2.5,
    "after a word such as by": 4.5,
    "signs the letter": 4.5,
    "above a letter's greeting": -12.0,
    "under the title": 2.0,
    "above an affiliation": 1.2,
    "has a mailbox": 3.0,
    "saved the file": 3.0,
    "set like an author": 1.4,
    "in another part than author": -12.0,
    "below the head of the page": -5.0,
    "in the title": -6.0,
    "in an address": -3.5,
    "among other words": -1.5,
    # What makes a date that of its document.
    "a date on the first page": 0.3,
    "labelled as the date": 2.5,
    "after a word for the date": 1.8,
    "stands alone": 2.5,
    "to the day": 0.6,
    "high on the page": 0.8,
    "in the imprint": 2.4,
    "a copyright's year": 2.4,
    "only a year": -2.3,
    "a year in the title": -2.0,
    "in the heading of a section": -1.5,
    "a fuller date elsewhere": -1.5,
    "date of a revision": -1.5,
    "an older date": -0.7,
    "date of something else": -7.0,
    "in running text": -4.0,
    "that part of an article": 4.0,
    # Its language, and what else is known of it.
    "a language": -0.3,
    "reads as that language": 5.0,
    "tagged as that language": 1.5,
    "heads some text": 4.0,
    "under its heading": 4.0,
    "the file's property": 3.0,
    "named on the page": -6.0,
    "in the manifest": 12.0,
    "the manifest says otherwise": -30.0,
    # What the form or layout template that was kept says.
    "a field of the form": 8.0,
    "a field of the layout": 6.0,
    "the form says otherwise": -30.0,
    "the layout says otherwise": -20.0,
    "elsewhere on the form": -30.0,
    "a doubtful field with a rival": -9.0,
    # Which form or layout template is kept. The strengths count fields.
    "template": -0.5,
    "template: values pass": 1.0,
    "template: values fail": -1.5,
    "template: its marks are found": 0.5,
    "template: its marks are missing": -0.5,
    "template: its samples look alike": 0.3,
    # The checks under an ontology's `validation`. They weigh on the confidence of a value that has been chosen.
    "fails length check": -5.0,
    "fails dictionary check": -5.0,
    "fails phrases check": -5.0,
    "fails pattern check": -5.0,
    # Whether a document holds a list of records, and not one.
    "list": -3.6,
    "list: members look alike": 2.4,
    "list: markup repeats": 1.6,
    "list: a label comes again": 2.5,
    "list: length": 1.6,
    "list: members differ": 2.2,
    "list: whole records differ in everything": 1.0,
    "list: the first says far more than the rest": -3.0,
    "list: members are partial": -6.0,
    "list: members are prose": -1.0,
    "list: a record above it": -1.4,
    "list: a richer record above it": -3.3,
    "list: members are bare names": -7.0,
    "list: the page declares one item": -9.0,
    "list: the subject has values of its own": -11.0,
    "list: small and far from the subject": -8.0,
    "list: headed as related": -7.0,
    "list: the page has more to say": -6.5,
    # Whether a document, or a typical member of a list, holds a record at all.
    "record": -1.3,
    "record: values": 3.0,
    "record: complete": 1.2,
    "record: in a listing of its class": 1.5,
    "record: in a list": 0.4,
    "record: it tells of its document": 15.0,
    "record: it is an article": 15.0,
    "record: among the news": -0.7,
    "record: text under a heading": 0.1,
    "record: required values missing": -4.2,
    "record: no class keyword": -4.4,
    "record: values are scattered": -2.5,
    # Whether the ontology applies to the document, beside the clues of its typical record.
    "applies": -2.2,
    "applies: columns are matched": 7.0,
    "applies: values are dense": 1.3,
    "applies: a few values, named in passing": -3.0,
}


def is_about_a_value(clue: str) -> bool:
    """Whether it is a candidate's, and not that of a list, a record or a document."""
    return clue.partition(":")[0] not in ("list", "record", "applies", "template")


def weights_of(path: str, weights: Weights) -> Weights:
    """Those that hold for one property. Its own are named `PROPERTY/CLUE`."""
    prefix = f"{path}/"
    own = {name.removeprefix(prefix): weight for name, weight in weights.items() if name.startswith(prefix)}
    return {**weights, **own} if own else weights


def score(clues: Iterable[Clue], weights: Weights) -> float:
    return sum([weights[name] * strength for name, strength in clues])


def confidence(score: float) -> float:
    return 1 / (1 + exp(-score)) if score > -30 else 0.0
