"""How a digest grows with the number of articles: pairs compared, CPU time, and whether the events are still found.

    python benchmarks/digest_scale.py [COUNT...] [--lee FOLDER]

The articles are generated. They draw on one Zipf vocabulary, on 30 subjects' words, and on each event's own names and
words; a tenth are cut reprints. FOLDER holds lee.cor and similarities0-1.txt of the Lee corpus, which come with gensim.
"""

import argparse
import random
import time
from collections import Counter
from itertools import accumulate, combinations
from math import comb
from pathlib import Path

from usage import own_peak

import ontobase
from ontobase.news.events import compared_pairs
from ontobase.news.profiles import profiles_of

RANDOM = random.Random(1)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aiou"]
VOCABULARY = ["".join(RANDOM.choices(SYLLABLES, k=3)) + "k" for _ in range(30_000)]
ZIPF = list(accumulate(1 / rank for rank in range(20, len(VOCABULARY) + 20)))
SUBJECTS = [RANDOM.sample(VOCABULARY[200:5000], 60) for _ in range(30)]
FUNCTION_WORDS = "the of and to in that was for with on by from".split()


def prose(subject: list[str], own: list[str], names: list[str]) -> str:
    """400 words."""
    sentences = []
    for _ in range(20):
        words = RANDOM.choices(VOCABULARY, cum_weights=ZIPF, k=7) + RANDOM.choices(FUNCTION_WORDS, k=7)
        words += RANDOM.choices(subject, k=2) + RANDOM.choices(own, k=2) + RANDOM.choices(names)
        RANDOM.shuffle(words)
        sentences.append(f"The {' '.join(words)}.")
    return " ".join(sentences)


def articles(count: int) -> list[ontobase.Article]:
    """Each has the number of its event for a byline."""
    made: list[ontobase.Article] = []
    while len(made) < count:
        event, subject, own = str(len(made)), RANDOM.choice(SUBJECTS), RANDOM.sample(VOCABULARY, 20)
        names = ["".join(RANDOM.choices(SYLLABLES, k=3)).title() for _ in range(6)] + [subject[0].title()]
        for paper in range(RANDOM.choice((1, 1, 1, 2, 2, 3, 5, 12))):
            text = made[-1].text[:1500] if paper and RANDOM.random() < 0.15 else prose(subject, own, names)
            made.append(ontobase.Article(f"paper-{paper}", text, " ".join(RANDOM.sample(own, 4)), byline=event))
    return made[:count]


def measure(count: int) -> None:
    given = articles(count)
    started = time.process_time()
    stories = ontobase.digest(given, jobs=0)
    seconds = time.process_time() - started
    pairs = len(compared_pairs(profiles_of(given, ["en"] * count)))
    joined = sum(comb(len(story.articles), 2) for story in stories)
    right = sum(comb(size, 2) for story in stories for size in Counter(one.byline for one in story.articles).values())
    wanted = sum(comb(size, 2) for size in Counter(one.byline for one in given).values())
    print(
        f"{count:>6,} articles: {pairs:>7,} pairs compared ({pairs / comb(count, 2):.2%} of all), {seconds:.1f} s CPU, "
        f"{own_peak():.0f} MB; "
        f"joined pairs: precision {right / joined:.3f}, recall {right / wanted:.3f}"
    )


def against_ratings(folder: Path) -> None:
    texts = (folder / "lee.cor").read_text("latin-1").splitlines()
    ratings = [list(map(float, row.split())) for row in (folder / "similarities0-1.txt").read_text().splitlines()]
    stories = ontobase.digest(ontobase.Article(str(number), text) for number, text in enumerate(texts))
    homes = {int(article.source): number for number, story in enumerate(stories) for article in story.articles}
    for name, low, high in (("0.9 or more", 0.9, 2), ("0.8 to 0.9", 0.8, 0.9), ("under 0.8", 0, 0.8)):
        pairs = [(one, other) for one, other in combinations(range(len(texts)), 2) if low <= ratings[one][other] < high]
        print(f"rated {name}: {sum(homes[one] == homes[other] for one, other in pairs)} of {len(pairs):,} pairs joined")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=int, nargs="*", default=[1250, 2500, 5000, 10_000])
    parser.add_argument("--lee", type=Path)
    arguments = parser.parse_args()
    if arguments.lee:
        against_ratings(arguments.lee)
    for size in arguments.counts:
        measure(size)
