"""Conversions: a column that matches, but in another unit or in other codes."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ontobase import values
from ontobase.matching import thesaurus
from ontobase.matching.model import MatchKind
from ontobase.matching.profile import CODE_LISTS
from ontobase.matching.proposal import Proposal
from ontobase.matching.schema import Element
from ontobase.matching.scoring import Scorer
from ontobase.matching.thesaurus import by_spelling, phrase, plain
from ontobase.values.texts import is_placeholder

_MOST_CODES = 30
_LONGEST_CODE = 4


def converted(direct: Proposal, scorer: Scorer) -> Proposal:
    (source,), (target,) = direct.sources, direct.targets
    unit = source.unit or source.profile.unit
    if customs := _customs(source, target):
        codes = {text: word for text, word in customs[0].items() if all(one[text] == word for one in customs)}
        if unsure := [text for text in customs[0] if text not in codes]:
            meanings = " or ".join(sorted({one[unsure[0]] for one in customs}))
            direct = direct.with_details(doubt=f"has {unsure[0]!r}, which may mean {meanings}, and is left as it is")
    else:
        codes = _codes(source, target, scorer)
    is_converted = codes or (unit and target.unit and unit != target.unit)
    kind = MatchKind.CONVERSION if is_converted else MatchKind.DIRECT
    return direct.with_details(kind=kind, codes=codes, target_unit=None if target.frame else target.unit)


@lru_cache(maxsize=1024)
def vocabulary(target: Element) -> dict[str, str]:
    """The words that a target is known to take, by their plain spellings."""
    if target.frame:
        return by_spelling((entry.name, *entry.synonyms) for entry in target.frame.lexicon)
    return (
        by_spelling([text] for text in target.profile.distinct) if target.profile.family in ("text", "boolean") else {}
    )


def _customs(source: Element, target: Element) -> list[dict[str, str]]:
    """What a column's letters may stand for in the language of its header: under `Sexo`, M is masculino or mujer."""
    header, known, texts = set(plain(source.key).split()), vocabulary(target), source.profile.distinct
    customs = []
    for headers, *letters in thesaurus.rows("letters"):
        if header.isdisjoint(headers.split()):
            continue
        meant = {letter: known[word] for letter, word in map(str.split, letters) if word in known}
        if texts and all(plain(text) in meant for text in texts):
            customs.append({text: meant[plain(text)] for text in texts})
    return customs


def _codes(source: Element, target: Element, scorer: Scorer) -> dict[str, str]:
    known, profile = vocabulary(target), source.profile
    unknown = [text for text in profile.distinct if plain(text) not in known]
    if not known or not unknown:
        return {}
    for kind, name in CODE_LISTS.items():
        if profile.kinds.get(kind, 0) >= 0.5:
            return _by_code_list(unknown, known, name) and _by_code_list(_all_unknown(source, known), known, name)
    is_closed = len(set(known.values())) <= _MOST_CODES and (
        target.frame or target.profile.uniqueness < 0.9 or len(known) < 6
    )
    if not is_closed or len(profile.distinct) > _MOST_CODES or 2 * len(unknown) < len(profile.distinct):
        return {}
    by_rows = _by_rows(scorer.values.side_by_side(profile, target.profile), unknown)
    if by_rows or not (codes := codes_for(unknown, known)):
        return by_rows
    return codes | codes_for(_all_unknown(source, known), known)


def _all_unknown(source: Element, known: Mapping[str, str]) -> list[str]:
    """With the rare codes that the sample missed. Among others of two letters, `NA` is Namibia."""
    sampled = source.profile.distinct
    are_pairs = all(len(text) == 2 for text in sampled)
    more = (text for text in source.all_texts() if not is_placeholder(text) or (are_pairs and len(text) == 2))
    return [text for text in dict.fromkeys((*sampled, *more)) if plain(text) not in known]


def _by_code_list(texts: Sequence[str], known: Mapping[str, str], name: str) -> dict[str, str]:
    listed = thesaurus.code_list(name)
    theirs = {listed[spelling]: word for spelling, word in known.items() if spelling in listed}
    rows = {row[0]: row for row in thesaurus.rows(name)}
    # Where the target writes English names or two-letter codes throughout, it would write so those that it lacks.
    for place in (0, 1):
        if theirs and all(rows[english][place] == word for english, word in theirs.items()):
            theirs = {english: row[place] for english, row in rows.items()}
            break
    found = {text: theirs.get(listed.get(plain(text), "")) for text in texts}
    return {text: word for text, word in found.items() if word and plain(word) != plain(text)}


def _by_rows(pairs: Sequence[tuple[str, str]], texts: Sequence[str]) -> dict[str, str]:
    """The codes that rows about the same things give away, if they never contradict each other."""
    beside: dict[str, Counter[str]] = defaultdict(Counter)
    for own, theirs in pairs:
        beside[own][theirs] += 1
    if len(pairs) < 2 * len(beside) or any(len(counts) > 1 for counts in beside.values()):
        return {}
    return {text: next(iter(beside[text])) for text in texts if text in beside}


def codes_for(texts: Sequence[str], known: Mapping[str, str]) -> dict[str, str]:
    """Each text's word, where only one can be meant. Unless most have one of their own, the likeness is chance."""
    meant = {
        text: {word for spelling, word in known.items() if _may_mean(plain(text) or text, spelling)} for text in texts
    }
    codes = {text: found.pop() for text, found in meant.items() if len(found) == 1}
    return codes if len(set(codes.values())) >= 0.6 * len(texts) else {}


def _may_mean(one: str, other: str) -> bool:
    if (answer := values.read("boolean", one)) and answer == values.read("boolean", other):
        return True
    if phrase(other) in thesaurus.readings("translations").get(phrase(one), ()):
        return True
    short, long = sorted((one, other), key=len)
    is_code = short.isalpha() and len(short) <= _LONGEST_CODE and len(short) < len(long)
    return is_code and re.match(".*?".join(short), long[:40]) is not None
