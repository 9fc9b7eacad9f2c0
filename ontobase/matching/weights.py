"""Every weight of the matcher. A pair's score is the logistic function of its clues' weighted sum, less `DOUBT`."""

DOUBT = 5.0
"""What the clues must add up to for a score of one half, below which there is no match."""

WEIGHTS = {
    "names": {
        "similar name": 6.0,
        "same name": 1.0,
        "name within name": 0.5,
        "other direction": -5.0,
        "same head word": 0.5,
        "further word": -0.5,
        "no name": 1.5,
        "opposed words": -3.0,
        "other head word": -1.5,
        "unless": -5.0,
        "another person's": -8.0,
        "other qualifier": -8.0,
    },
    "values": {
        "shared values": 2.5,
        "shared words": 3.0,
        "values are listed": 2.5,
        "same shape": 2.0,
        "same distribution": 2.5,
        "same rows agree": 5.5,
        "other type": -2.0,
        "other length": -0.7,
        "other magnitude": -1.5,
    },
    "expected": {
        "frame fires": 5.0,
        "headers are values": 8.0,
        "values name classes": 8.0,
        "values read": 0.7,
        "same kind": 1.5,
        "expected kind": 1.5,
        "frame is silent": -1.0,
        "values do not read": -2.5,
        "other kind": -1.0,
        "unexpected kind": -2.5,
        "other dimension": -10.0,
    },
    "structure": {
        "kindred schemas": 1.5,
        "best of each other": 0.7,
        "left for each other": 2.0,
        "qualifier matches": 0.7,
        "neighbours match": 0.3,
        "only fit": 5.5,
        "both name the row": 4.5,
        "both key the row": 4.5,
        "another names the row": -1.5,
        "parent matches": 2.5,
        "child matches": 2.0,
        "many to choose from": -1.2,
        "other domain": -4.0,
        "other range": -2.0,
    },
}

ON_FORMS = {"name within name": 5.0, "unexpected kind": 0.0}
"""How many times as much a clue counts in a register. Its headings are wordy, and its values seldom read as a type."""

LIKENESS = {
    "same meaning": 0.97,
    "same root": 0.85,
    "beginning": 0.85,
    "contraction": 0.8,
    "spelt alike": 0.8,
    "synonym": 0.78,
    "short beginning": 0.65,
    "doer": 0.65,
    "initial": 0.75,
    "WordNet synonym": 0.65,
    "broader": 0.5,
    "WordNet hypernym": 0.4,
    "none": 0.0,
}
"""How alike two words are, by how they are related."""

WORDS = {
    "light": 0.45,
    "common": 0.2,
    "unshared": 0.6,
    "aside": 0.7,
    "lost aside": 0.25,
    "keyword": 0.96,
    "implied": 0.8,
    "told apart": 0.6,
}
"""How much a word counts in a name."""

MARGINS = {
    "firm": 1.5,  # From here on, a match keeps its elements against an indirect one that can share them.
    "further part": 1.5,  # What each further column adds to a merge that is found by names.
    "union": 3.0,  # How much worse than the best a further column of a union may be.
    "alternative": 1.5,  # How close a rival must come to be shown.
    "objection": 0.9,  # What one clue must take away to bar a match by elimination.
    "tie": 0.02,  # How close it must come to leave the choice to a person.
}
"""In log-odds."""
