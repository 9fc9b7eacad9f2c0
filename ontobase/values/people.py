"""Tell a person's name from other runs of capitalised words."""

import re
from functools import cache, lru_cache

from ontobase.values.words import names, words

_WORD = re.compile(r"\([^()]*\)|[^\s()]+")
_ASIDE = re.compile(r"\([^()]*\)|[“\"][^”\"]*[”\"]")
_INVERTED = re.compile(r"([^\W\d_a-z][\w'’-]+), ([^\W\d_a-z][\w-]*)\.?(?: [^\W\d_a-z]\.?)?")
INITIAL = re.compile(r"(?<![^\s.])[^\W\d_a-z]\.")


@cache
def _never_first() -> frozenset[str]:
    groups = ("pronouns", "articles", "prepositions", "linking words", "conjunctions", "epithets", "not in names")
    return frozenset().union(*map(words, groups)).difference(names("given-names"), ("de", "van", "von", "du", "di"))


def _plain(word: str) -> str:
    return word.rstrip(".,").lower()


@lru_cache(maxsize=8192)
def name_in(text: str) -> tuple[int, int] | None:
    """The span of the name in a run of capitalised words, or None where the run names a place or a body."""
    tokens = list(_WORD.finditer(text))
    plain = [_plain(token[0]) for token in tokens]
    # A byline runs on with no mark between: "Jo Doe Updated March 3".
    plain = plain[: next((at for at, word in enumerate(plain) if at and word in words("page dates")), None)]
    opens = [word in names("given-names") or word in words("honorifics") for word in plain]
    # A notice may open with the surname in capitals.
    first = 0
    if plain[0] in words("also surnames") and tokens[0][0].isupper() and any(opens[1:2]):
        return 0, tokens[len(plain) - 1].end()
    while first < len(plain) and plain[first] in _never_first() and not INITIAL.match(tokens[first][0]):
        first += 1
    if first and plain[first - 1] in words("not in names") and not any(opens[first : first + 1]):
        return None
    stop = next((at for at in range(first, len(plain)) if plain[at] in words("not in names")), len(plain))
    if stop < len(plain):
        # Hall and Lane are surnames too.
        if stop != first + 1 or stop + 1 < len(plain) or not opens[first] or plain[stop] not in words("also surnames"):
            return None
        stop += 1
    if first >= stop or (stop - first == 1 and plain[first] in words("honorifics")):
        return None
    return tokens[first].start(), tokens[stop - 1].end()


@lru_cache(maxsize=8192)
def is_surely_a_name(text: str) -> bool:
    first, _, rest = text.partition(" ")
    opens = _plain(first).partition("-")[0] in names("given-names") or _plain(first) in words("honorifics")
    return bool(rest) and (opens or (INITIAL.search(text) is not None and not text.startswith("U.S")))


def is_inverted(text: str) -> bool:
    """Whether a text is one name with the surname first, and not a list of two given names."""
    name = _INVERTED.fullmatch(text)
    return name is not None and _plain(name[1]) not in names("given-names") and _plain(name[2]) not in ("jr", "sr")


def may_be_same_person(one: str, other: str) -> bool:
    """Whether one name is the other, shortened: `Judy` or `Judith Ziegel` for `Judith “Judy” Ziegel`."""
    short, long = sorted(([_plain(word.strip('“”"')) for word in name.split()] for name in (one, other)), key=len)
    given = [word for word in long if word not in words("honorifics")]
    nicknames = [aside.strip('“”"()').lower() for name in (one, other) for aside in _ASIDE.findall(name)]
    return bool(short and given) and set(short) <= set(long) and short[0] in (long[0], given[0], *nicknames)
