"""Which language a text is in. A model knows them all, but takes longer to load than thirty files take to catalogue.

So it is asked only where the script and the function words leave doubt.
"""

from collections import Counter, defaultdict
from functools import cache
from heapq import nlargest
from math import fsum
from typing import Any

import regex

from ontobase import similarity
from ontobase.values.bylines import count_common
from ontobase.values.words import words

LEAST_TOLD = 40
"""How many bytes of text it takes to tell a language."""
SAMPLE = 250
_SAMPLES = 5
_SURE = 0.6
_NO_WORDS = regex.compile(r"\S*[@/_\d]\S*(?<![\p{Han}\p{Hiragana}\p{Katakana}]\S*)|[^\pL\pM'’]+")
_SAME = {"nb": "no", "nn": "no"}
_SCRIPT_RUN = regex.compile(
    r"(?P<zh>\p{Han}+)|(?P<ja>[\p{Hiragana}\p{Katakana}]+)|(?P<ko>\p{Hangul}+)|(?P<el>\p{Greek}+)|(?P<th>\p{Thai}+)"
    r"|(?P<ka>\p{Georgian}+)|(?P<hy>\p{Armenian}+)"
)
"""The scripts that one language has to itself, but for the Han characters in Japanese."""
_LEAST_IN_SCRIPT = 30
_RIVALS = 5
_LEAST_LEAD = 5
_LEAST_FUNCTION_WORDS = 0.1
_LEAST_ENGLISH_WORDS = 0.8


def iso_code(tag: str) -> str:
    """That of ISO 639-1 for a tag such as `nb-NO`, if there is one."""
    code = tag.replace("_", "-").partition("-")[0].lower()
    return _SAME.get(code, code) if len(code) == 2 and code.isalpha() else ""


def shares_of(text: str) -> dict[str, float]:
    """Each language's share of samples from all over a text, so that an abstract in another one does not decide."""
    starts = range(0, len(text), max(2 * SAMPLE, len(text) // _SAMPLES + 1))
    sampled = " ".join(text[start : start + 2 * SAMPLE] for start in starts)
    code = _by_script(sampled) or _by_words(similarity.words(sampled.replace(" et al", "")))
    return {code: min(1, len(sampled.encode()) / LEAST_TOLD)} if code else _by_model(text)


def _by_script(text: str) -> str | None:
    if text.isascii() or len(text.encode()) - len(text) < _LEAST_IN_SCRIPT:
        return None
    letters = Counter[str | None]()
    for run in _SCRIPT_RUN.finditer(text):
        letters[run.lastgroup] += len(run[0])
    if letters["ja"]:
        han = letters.pop("zh", 0)
        letters["ja"] += han * (5 * letters["ja"] > han)  # With fewer kana it may be either.
    code, count = max(letters.items(), key=lambda pair: pair[1], default=(None, 0))
    return code if count >= max(_LEAST_IN_SCRIPT, 0.6 * sum(map(str.isalpha, text))) else None


def _by_words(tokens: list[str]) -> str | None:
    """A language must have far more function words here that another lacks than that one has of its own."""
    text = [token for token in tokens if token[1:] and token[0].isalpha()]
    counts = Counter(text)
    distinct = set(counts)

    def weight(some: set[str]) -> float:
        return fsum([counts[word] ** 0.5 for word in some])

    listed = distinct & _all_stop_words()
    found = {code: listed & similarity.stop_words(code) for code in _listed_languages()}
    code, *rivals = nlargest(_RIVALS, found, key=lambda one: len(found[one]))
    own = found[code]
    lead = min(weight(own - found[one]) - 2 * weight(found[one] - own) for one in rivals)
    if lead >= _LEAST_LEAD and _usual_share(own, text) >= _LEAST_FUNCTION_WORDS:
        is_told = code in words("told by function words") and words("close relatives").isdisjoint(distinct - own)
        return code if is_told else None
    # A cover or a table of contents has few function words.
    long = {word for word in distinct if len(word) > 3}
    is_telling = 2 * len(long) > max(10, len(distinct))
    # French shares many nouns with English, but not its accents.
    is_telling = is_telling and (len(found["en"]) == len(own) or all(map(str.isascii, long)))
    return "en" if is_telling and count_common(long) >= _LEAST_ENGLISH_WORDS * len(long) else None


def _listed_languages() -> list[str]:
    return sorted(words("told by function words") | words("not told by function words"))


@cache
def _all_stop_words() -> frozenset[str]:
    return frozenset().union(*map(similarity.stop_words, _listed_languages()))


def _usual_share(some: set[str], text: list[str]) -> float:
    """In most of a text, since the rest may be in a language that has no list."""
    step = len(text) // _SAMPLES + 1
    parts = [text[start : start + step] for start in range(0, len(text), step)]
    return sorted(sum(map(some.__contains__, part)) / len(part) for part in parts)[(len(parts) - 1) // 2]


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    model.set_languages(list(filter(iso_code, model.labels)))
    return model


def _by_model(text: str) -> dict[str, float]:
    votes, weights, length = Counter[str](), defaultdict[str, float](float), 0
    starts = range(0, len(text), max(SAMPLE, len(text) // _SAMPLES + 1))
    samples = (_NO_WORDS.sub(" ", text[start : start + SAMPLE]).lower() for start in (*starts[::2], *starts[1::2]))
    for sample in filter(str.strip, samples):
        tag, chance = _model().classify(sample)
        code, size = iso_code(tag), len(sample.encode())
        length += size
        weights[code] += (0.5 + chance / 2) * size
        votes[code] += chance > _SURE
        if 2 * votes[code] > _SAMPLES:  # The others could not outvote these.
            break
    return {code: weight / max(LEAST_TOLD, length) for code, weight in weights.items()}
