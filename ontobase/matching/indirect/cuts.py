"""The ways in which a column's cells can be cut into parts. Each part is an element that the facets can score."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from ontobase.matching import thesaurus
from ontobase.matching.profile import FIGURE, LONGEST_VALUE, Profile
from ontobase.matching.schema import Element, without_unit
from ontobase.matching.thesaurus import grammar, phrase
from ontobase.matching.wording import Speller
from ontobase.values.words import words

_GROUP = re.compile(r"(?<!\\)\((?!\?)")
_MEASURE = r"\d[\d.,]*(?: \d+/\d+)?(?: ?(?:[mc]?m|in|ft)\b|\")?"
_TIME = r"\d\d?(?::\d\d(?: ?[ap]\.?m\.?)?| ?[ap]\.?m\.?)"
_SEPARATORS = (" - ", " – ", " / ", "; ", ", ", ": ", "/", ",", "-", " ")
_LABEL_TEXT = r"[^\W\d_][^,;:]{0,40}?"
_LABEL = re.compile(rf"(?:^|[,;] )({_LABEL_TEXT}) ?: ")
_MOST_LABELS = 12
_MOST_PARTS = 5


@dataclass(frozen=True)
class Cut:
    whole: Element
    parts: Sequence[Element]
    pattern: str
    """It has a group for each part."""
    joiner: str | None
    """None where the parts cannot simply be joined again."""
    separator: str | None = None
    """What the cells may be cut at instead, if every part is wanted."""
    least: int = 1
    """How many of the parts must match. One is enough where it is known what each is."""
    called: str = ""
    """A name for the whole, such as `temperature range`, under which it may match beside its parts."""
    is_unordered: bool = False
    """Whether nothing says which part is which."""

    def pattern_for(self, wanted: Sequence[Element]) -> str:
        numbers = count()
        return _GROUP.sub(lambda _: "(" if self.parts[next(numbers)] in wanted else "(?:", self.pattern)


def cuts(column: Element) -> list[Cut]:
    profile = column.profile
    if (
        not profile.texts
        or profile.length > 120
        or any(map(profile.is_of, ("url", "email", "integer", "fraction", "quantity")))
    ):
        return []
    with_figures = (_span_of_dates, _span_of_times, _span_of_figures, _dimensions, _answer)
    known = (*with_figures, _person) if any(map(FIGURE.search, profile.probes)) else (_person,)
    # Where it is known what the parts are, the mere marks between them are not tried.
    for ways in (
        [[_date_and_time]] if profile.is_of("date") else [[_labelled], known, (_aside, _last_year, _at_separator)]
    ):
        if found := [cut for way in ways if (cut := way(column))]:
            return found
    return []


def wholes() -> dict[str, tuple[str, list[str]]]:
    """The joiner and the parts of each whole that is known by name."""
    return {whole: (joiner.replace("_", " "), parts) for whole, joiner, *parts in thesaurus.rows("wholes")}


def _share(column: Element, pattern: str) -> float:
    search = re.compile(pattern).search
    return sum(map(bool, map(search, column.profile.probes))) / len(column.profile.probes)


def _cut(
    column: Element,
    pattern: str,
    names: Sequence[str],
    joiner: str | None,
    separator: str | None = None,
    least: int = 1,
) -> Cut:
    search = re.compile(pattern).search
    found = {text: search(text[:LONGEST_VALUE]) for text in dict.fromkeys(column.profile.firsts)}
    parts = []
    for group, name in enumerate(names, 1):
        pieces = {text: (match[group] or "").strip() if match else "" for text, match in found.items()}
        profile = Profile([pieces[text] for text in column.profile.firsts])
        name = name or next(filter(profile.is_of, ("state", "country", "year")), "")
        parts.append(Element(column.key, (name,), (*column.context, _rest(column, names)), profile, whole=column))
    for part in parts:  # In "10 - 20 cm" the last figure's unit is that of all.
        part.unit = column.unit or (parts[-1].profile.unit if least == 1 and joiner else None)
    return Cut(column, parts, pattern, joiner, separator, least)


def _header_words(column: Element) -> list[frozenset[str]]:
    return [word.meanings for word in Speller().words(column.names[0])]


def _rest(column: Element, names: Sequence[str]) -> str:
    """What the header says beyond the names of the parts and of their whole."""
    said = {word for name in names for word in phrase(name)} | wholes().keys() | grammar("name joiners")
    return " ".join(word.text for word in Speller().words(column.names[0]) if said.isdisjoint(word.meanings))


def _qualified(column: Element, names: Sequence[str]) -> list[str]:
    """`minimum` alone says too little: the part is the minimum of what the header names."""
    return [f"{_rest(column, names)} {name}" for name in names]


def _labelled(column: Element) -> Cut | None:
    """`Height: 2 m, weight: 9 kg`, in whatever order."""
    probes = column.profile.probes
    counts = Counter(label.lower() for text in probes if ": " in text for label in _LABEL.findall(text))
    labels = [label for label, count in counts.most_common(_MOST_LABELS) if count >= 0.3 * len(probes)]
    if len(labels) < 2 or counts.total() < 1.5 * len(probes):
        return None
    # A match has one unit for all its parts, and its pattern reads one line. The recognizers read the others.
    if any(without_unit(label)[1] for label in labels) or any("\n" in cell for cell in column.profile.cells):
        return None
    sought = (
        rf"(?=(?:(?:.*?[,;] )??(?i:{re.escape(label)}) ?: (.+?)(?=[,;] {_LABEL_TEXT}: |[.;]?$))?)" for label in labels
    )
    cut = _cut(column, "^" + "".join(sought), labels, None)
    return replace(cut, called=column.names[0])


def _span_of_dates(column: Element) -> Cut | None:
    ends = "|".join(rf"(?<![\w.]){re.escape(word)}" for word in sorted(grammar("span ends")))
    if (
        _share(column, rf"(?i)\b\d{{4}}\b.{{0,4}}(?:[-–—]| to |{ends}).{{0,16}}\b\d{{4}}\b") < 0.35
        or _share(column, r"\d\d[-./]\d+[-./]\d{4}\d|\d{4}-\d{4}-") > 0.3
    ):
        return None
    life = wholes()["life"][1]
    names = life if any(word.intersection(life) for word in _header_words(column)) else wholes()["period"][1]
    joiner = " - " if _share(column, r"\d [-–—] ") > _share(column, r"\d[-–—]\d{4}") else "-"
    if _share(column, r"\d{4}-\d\d-\d\d") > 0.5:
        return _cut(column, r"(\d{4}-\d\d-\d\d)(?:\D+(\d{4}-\d\d-\d\d))?", names, " - ")
    if _share(column, r"^\d\d?\W{1,2}\w{1,9}\W{1,2}\d{4}|^\w{3,9}\.? \d\d?, \d{4}") > 0.2:
        return _cut(column, r"^(.*?\d{4})\??(?: ?(?:[-–—]|to) ?(.*?\d{4}))?", names, " - ")
    return _cut(
        column, rf"(?i)(?:(\d{{4}})|(?={ends}|^\W*[-–—]))(?:.*?(?:[-–—]|to|{ends})\D*(\d{{4}}))?", names, joiner
    )


def _span_of_times(column: Element) -> Cut | None:
    # Each end must be whole: in "3 - 4 pm" the first figure alone would be read as the morning.
    pattern = rf"(?i)^({_TIME}) ?(?:[-–]|to) ?({_TIME})$"
    halves = _share(column, r"(?i)^[^apm]+[-–o].*[ap]\.?m")
    is_span = _share(column, pattern) >= 0.6 and not halves
    return _cut(column, pattern, ["start time", "end time"], " - ") if is_span else None


def _date_and_time(column: Element) -> Cut | None:
    pattern = r"^(.+?)(?:[ T](\d\d?:\d\d.*))?$"
    return _cut(column, pattern, wholes()["date time"][1], " ", least=2) if _share(column, r"\d:\d\d") >= 0.6 else None


def _span_of_figures(column: Element) -> Cut | None:
    if column.profile.kinds.get("range", 0) < 0.4:
        return None
    pattern = r"^(\D{0,3}\d[\d.,]*[^\d\s-]{0,4}) ?(?:[-–~]|to|\.\.) ?(.+)"
    *names, called = _qualified(column, [*wholes()["range"][1], "range"])
    return replace(_cut(column, pattern, names, " - "), called=called)


def _dimensions(column: Element) -> Cut | None:
    times = r" ?[x×X*] ?"
    size = next((size for size in (3, 2) if _share(column, "^" + times.join([_MEASURE] * size)) >= 0.6), None)
    if size is None:
        return None
    sides = wholes()["dimension"][1]
    spelt = re.sub(r"(?i)\b([lwhd])x([lwhd])(?:x([lwhd]))?\b", r"\1 \2 \3", column.names[0])
    named = [side for word in Speller().words(spelt) for side in sides if side in word.meanings]
    names = named if len(named) == size else sides[1 : size + 1]
    base = Element(column.key, (re.sub(r"(?i)\b[lwhdx]\b", "", spelt),), column.context, column.profile)
    *names, called = _qualified(base, [*names, "dimension"])
    return replace(
        _cut(column, "^" + times.join([f"({_MEASURE})"] * size), names, " x "),
        called=called,
        is_unordered=len(named) != size,
    )


def _answer(column: Element) -> Cut | None:
    """`Yes, 2`: that there are some, and how many."""
    firsts = {text.partition(" ")[0].strip(",;:") for text in column.profile.probes}
    known = words("yes") | words("no")
    answers = "|".join(sorted(one for one in firsts if one.isalpha() and one.lower() in known))
    if not answers or _share(column, rf"^(?:{answers})\b") < 0.8 or _share(column, rf"^(?:{answers})\W+\d") < 0.1:
        return None
    name = column.names[0]
    return _cut(column, r"^([^\W\d]+)(?:\W+(\d+))?", [f"has {name}", f"{name} quantity"], ", ", least=2)


def _person(column: Element) -> Cut | None:
    profile = column.profile
    people = thesaurus.words_of_kinds()["person"]
    is_called_so = any(word.intersection(people) for word in _header_words(column))
    if profile.kinds["person"] < (0.1 if is_called_so else 0.5) or _share(column, r"^\D+ \D+$") < 0.6:
        return None
    given, _, family = wholes()["name"][1]
    for mark in ",;":
        if _share(column, mark) > 0.6:
            return _cut(column, rf"^([^{mark}]+)(?:{mark} ?(.+))?", [family, given], f"{mark} ")
    particles = "|".join(sorted(grammar("name particles")))
    return _cut(column, rf"(?i)^(?:(.+?) )??((?:(?:{particles}) )*\S+(?:,? [js]r\.?)?)$", [given, family], " ")


def _names_of_parts(column: Element, size: int) -> list[str]:
    """Those in the header, as in `Make / model`. Failing that, the first part is what the header names."""
    joiners = "|".join(sorted(grammar("name joiners")))
    name = column.key if len(column.context) == size - 1 and "/" in column.key else column.names[0]
    named = [part for part in re.split(rf"(?i)[/,&+(]|[ _](?:{joiners}|-)[ _]", name) if part.strip()]
    if len(named) == size:
        return named
    for whole in ("location", "coordinates"):
        if size == 2 and any(whole in word for word in _header_words(column)):
            return [wholes()[whole][1][0], ""] if whole == "location" else wholes()[whole][1]
    return [column.names[0], *[""] * (size - 1)]


def _aside(column: Element) -> Cut | None:
    if _share(column, r"^[^()]+ \([^()]+\)$") < 0.6:
        return None
    return _cut(column, r"^(.+?)(?: \((.+)\))?$", _names_of_parts(column, 2), " ", least=2)


def _last_year(column: Element) -> Cut | None:
    """A text that may hold any mark, and then its year."""
    if _share(column, r"[^\W\d].*, ?(?:\w{1,5}\.? )?\d{4}\S{0,5}$") < 0.6:
        return None
    return _cut(column, r"^(.+?)(?:, ?((?:\w{1,5}\.? )?\d{4}\S{0,5}))?$", _names_of_parts(column, 2), ", ", least=2)


def _at_separator(column: Element) -> Cut | None:
    probes = column.profile.probes
    for separator in _SEPARATORS:
        size, times = Counter(text.count(separator) + 1 for text in probes).most_common(1)[0]
        names = _names_of_parts(column, size)
        # Hyphens and spaces stand inside too many values to be cut at without the header's word.
        if 1 < size <= _MOST_PARTS and times >= 0.6 * len(probes) and (separator not in "- " or all(names)):
            mark = re.escape(separator).replace("\\ ", " ")
            pattern = "^(.+?)" + f"(?:{mark}(.+?))?" * (size - 1) + "$"
            return _cut(column, pattern, names, separator, separator, least=2)
    return None
