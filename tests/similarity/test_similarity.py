import os
import random
import subprocess
import sys

import pytest

from ontobase.similarity import cosine, groups, language_of, terms, vectors, words
from ontobase.similarity.sketches import near_duplicates, resemblance, sketch


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The MAYOR's 2nd_term.", ["the", "mayor", "s", "2nd", "term"]),
        ("O\ufb03ce  Stra\xadße, Cafe\u0301", ["office", "straße", "café"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("东京都 and 日。", ["东京", "京都", "and", "日"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The bridge over the river was closed for a week", "en"),
        ("Die Brücke über den Fluss ist für eine Woche gesperrt", "de"),
        ("Le pont sur la rivière est fermé pour une semaine", "fr"),
        ("Silta on suljettu, mutta se avataan kun työ on tehty", "fi"),
        ("1234 5678", None),
    ],
)
def test_stop_words_tell_the_language(text, language):
    assert language_of(words(text)) == language


def test_texts_on_one_subject_are_closer_whatever_their_endings():
    texts = ["The floods closed the bridges", "A flood is closing the bridge", "The choir is singing in the hall", ""]
    flood, again, choir, empty = vectors([terms(text) for text in texts])
    assert (cosine(flood, again), cosine(flood, choir), cosine(flood, empty)) == (pytest.approx(1), 0, 0)


def prose(seed, length=300):
    return [f"w{number}" for number in random.Random(seed).choices(range(5000), k=length)]


@pytest.mark.parametrize("shared", [0, 100, 200, 300])
def test_resemblance_is_the_share_of_common_phrases(shared):
    one, other = prose(1), prose(1)[:shared] + prose(2)[shared:]
    assert resemblance(sketch(one), sketch(other)) == pytest.approx(shared / (600 - shared), abs=0.1)


def test_drafts_are_grouped_and_other_texts_are_not():
    texts = [prose(seed) for seed in range(200)] + [[], [], ["short"]]
    texts += [prose(seed)[:250] + prose(-seed - 1000, 40) for seed in range(50)]
    links = near_duplicates([sketch(text) for text in texts])
    assert groups(link[:2] for link in links) == [[seed, 203 + seed] for seed in range(50)]


def test_a_thousand_copies_give_a_thousand_links_and_not_all_pairs():
    assert len(near_duplicates([sketch(prose(1))] * 1000)) == 999
    assert near_duplicates([]) == []


def test_a_sketch_is_the_same_in_another_process():
    code = "from ontobase.similarity.sketches import sketch; print(sketch('a b c d e'.split()).hex())"
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True)
    assert done.stdout.decode().strip() == sketch(["a", "b", "c", "d", "e"]).hex()
