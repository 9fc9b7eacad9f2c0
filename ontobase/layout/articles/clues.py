"""The weights of all clues to a newspaper's page, in log-odds. A decision is taken where their sum is above zero."""

from collections.abc import Mapping

Clues = Mapping[str, float]
"""The strength of each clue, mostly from 0 to 1."""

WEIGHTS = {
    # A block is display type: a headline, a kicker or a deck.
    "display: any block": -3.0,
    "display: large": 6.0,
    "display: across columns": 3.0,
    "display: bold": 1.0,
    "display: another face": 0.5,
    "display: centred, in old type": 3.5,
    "display: short, in old type": 1.0,
    "display: space above": 1.0,
    "display: under a rule": 1.5,
    "display: over a byline or dateline": 2.5,
    "display: small type": -2.0,
    "display: long": -5.0,
    "display: starts in lower case": -2.0,
    "display: hardly words": -4.0,
    "display: a place and a day": -4.0,
    "display: set to the right": -3.0,
    "display: inside other text": -7.0,
    "display: cuts a sentence": -2.0,
    "display: nothing under it": -2.0,
    # A block is a picture's caption or credit.
    "caption: any block": -4.0,
    "caption: under a picture": 4.0,
    "caption: beside a picture": 1.5,
    "caption: on a picture": 3.0,
    "caption: another face": 3.0,
    "caption: the body's face": -2.0,
    "caption: short": 1.5,
    "caption: credit": 2.0,
    "caption: long": -4.0,
    "caption: large": -7.0,
    "caption: wider than its picture": -3.0,
    "caption: starts in lower case": -2.5,
    "caption: byline": -5.0,
    # A block is a pull quote.
    "quote: any block": -4.5,
    "quote: in quotation marks": 3.0,
    "quote: repeats the body": 3.5,
    "quote: cuts a sentence": 3.0,
    "quote: between rules": 1.0,
    "quote: a whole sentence": 2.0,
    "quote: over a byline or dateline": -5.0,
    "quote: under a headline": -4.0,
    # A block belongs to the masthead, or to a running head or foot.
    "masthead: any block": -3.0,
    "masthead: at the page's edge": 2.0,
    "masthead: date or number": 3.5,
    "masthead: level with the date, or above it": 5.0,
    "masthead: small, and across columns": 1.5,
    "masthead: large": -2.0,
    # One block is read after another that stands above it.
    "down: the next in its column": 4.0,
    "down: white space": -4.5,
    "down: a rule between": -5.0,
    "down: a dash between": -1.0,
    "down: a break across the page": -5.0,
    "down: a picture between": -1.0,
    "down: into something wider": -4.0,
    "down: another face": -2.0,
    "down: a frame between": -5.0,
    "down: not the first from the left": -2.5,
    "down: from a headline": 3.0,
    "down: a headline under a headline": -3.0,
    "down: to a byline": 2.0,
    # One block is read after another in a column to its left.
    "across: any pair": -1.5,
    "across: under one headline": 5.0,
    "across: under another headline": -4.0,
    "across: tops are level": 1.5,
    "across: feet are level": 1.0,
    "across: from the foot of a column": 1.5,
    "across: to the head of a column": 1.5,
    "across: the text must go on somewhere": 1.0,
    "across: skips a column": -4.0,
    "across: over a divider": -7.0,
    "across: a rule between": -2.0,
    "across: a frame between": -5.0,
    "across: another width": -2.0,
    "across: another face": -3.0,
    # What the texts of two blocks say of reading one after the other.
    "text: a sentence runs on": 2.5,
    "text: a word runs on": 1.5,
    "text: starts amid a sentence, after a full stop": -1.5,
    "text: starts with a dateline or an initial": -2.5,
    "text: shared terms": 4.0,
    # A chain of blocks is an article.
    "article: any chain": -2.5,
    "article: headline": 1.5,
    "article: byline or dateline": 2.0,
    "article: length": 3.0,
    "article: the body's face": 1.5,
    "article: set like a signed one": 3.5,
    "article: sentences": 1.0,
    "article: jump": 2.0,
    "article: old type": 3.0,
    "article: figures": -5.0,
    "article: only points to a page": -5.0,
    "article: a few words": -2.5,
    "article: like an advert": -4.0,
    # A chain of blocks is an advert.
    "advert: any chain": -3.0,
    "advert: says so": 6.0,
    "advert: framed": 1.5,
    "advert: prices and addresses": 2.0,
    "advert: sales talk": 2.0,
    "advert: none of the body's face": 1.5,
    "advert: set like a signed article": -4.0,
    # A part on one page goes on with an article of another.
    "jump: any pair": -4.0,
    "jump: on the page that is named": 3.0,
    "jump: on another page than is named": -3.0,
    "jump: names the page that it comes from": 2.0,
    "jump: keyword": 4.0,
    "jump: another keyword": -4.0,
    "jump: has a byline of its own": -3.0,
    "jump: does not say that it goes on": -2.5,
    "jump: first on the next page, with no headline": 3.0,
    # A page is a newspaper's.
    "page: any page": -6.5,
    "page: columns of prose": 4.0,
    "page: headlines": 3.0,
    "page: a headline across columns": 1.0,
    "page: larger than office paper": 2.5,
    "page: bylines, datelines or jumps": 3.0,
    "page: follows a newspaper's page": 4.0,
    "page: little of it is articles": -4.0,
}


def score(clues: Clues) -> float:
    return sum([WEIGHTS[name] * strength for name, strength in clues.items() if strength])


def ramp(value: float, none: float, full: float) -> float:
    """A strength that grows evenly from 0 to 1 as a value goes from one bound to the other."""
    share = (value - none) / (full - none)
    return 0.0 if share < 0 else 1.0 if share > 1 else share
