"""Count what is right, and list what is not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ontobase.evaluation.meanings import extracted_meanings
from ontobase.evaluation.model import TYPE, Description, Fact
from ontobase.evaluation.pairing import pair
from ontobase.evaluation.results import RECORD, Mismatch, Score
from ontobase.records.model import Record
from ontobase.values.model import spell


class Scorer:
    """Adds up the values of some properties over many sources."""

    def __init__(self, properties: Sequence[str]) -> None:
        self._properties = frozenset(properties)
        self._correct: Counter[str] = Counter()
        self._extracted: Counter[str] = Counter()
        self._expected: Counter[str] = Counter()
        self.mistakes: list[Mismatch] = []

    def score(self, *names: str) -> Score:
        counts = (self._correct, self._extracted, self._expected)
        return Score(*(sum(count[name] for name in names) for count in counts))

    def add(self, source: str, expected: Sequence[Description], records: Sequence[Record]) -> None:
        found = [_describe(record) for record in records]
        for gold, extracted in pair_records(expected, found):
            if gold and extracted:
                extracted = extracted.known_to(gold)
            for count, description in ((self._expected, gold), (self._extracted, extracted)):
                if description:
                    count.update([RECORD, *(fact.path for fact in description.all_facts())])
            line = gold.line if gold else None
            if gold and extracted:
                self._correct[RECORD] += 1
                self.mistakes += (_mismatch(source, line, *one) for one in self._compare(gold, extracted))
            else:
                self.mistakes.append(_mismatch(source, line, RECORD, _summary(gold), _summary(extracted)))

    def _compare(self, gold: Description, extracted: Description) -> Iterator[tuple[str, str | None, str | None]]:
        """Count the equal values, and give the property and both texts of the others."""
        expected, found = _by_path(gold), _by_path(extracted)
        for path in expected | found:
            if path in self._properties:
                yield from ((path, *texts) for texts in self._compare_values(path, expected[path], found[path]))
        for path in gold.nested | extracted.nested:
            for inner_gold, inner in pair_records(gold.nested.get(path, []), extracted.nested.get(path, [])):
                yield from self._compare(inner_gold or Description(), inner or Description())

    def _compare_values(
        self, path: str, expected: list[Fact], found: list[Fact]
    ) -> list[tuple[str | None, str | None]]:
        if len(expected) == len(found) == 1 and expected[0].meanings & found[0].meanings:
            self._correct[path] += 1
            return []
        pairs = pair(expected, found, lambda fact: [fact])
        self._correct[path] += sum(1 for gold, extracted in pairs if gold and extracted)
        missing = [gold.text for gold, extracted in pairs if gold and not extracted]
        spurious = [extracted.text for gold, extracted in pairs if extracted and not gold]
        if len(missing) == len(spurious) == 1:
            return [(missing[0], spurious[0])]
        return [*((text, None) for text in missing), *((None, text) for text in spurious)]


def pair_records(
    expected: Sequence[Description], found: Sequence[Description]
) -> Sequence[tuple[Description | None, Description | None]]:
    if len(expected) == len(found) == 1:
        return [(expected[0], found[0])]
    return pair(expected, found, lambda description: _stated(description.all_facts()))


def _by_path(description: Description) -> defaultdict[str, list[Fact]]:
    facts = defaultdict[str, list[Fact]](list)
    for fact in description.facts:
        facts[fact.path].append(fact)
    return facts


def _mismatch(source: str, line: int | None, path: str, expected: str | None, found: str | None) -> Mismatch:
    if found is None:
        return Mismatch("missing", source, line, path, expected, None)
    return Mismatch("spurious" if expected is None else "wrong", source, line, path, expected, found)


def _describe(record: Record, prefix: str = "") -> Description:
    description = Description()
    for name, values in record.found.items():
        path, kind = prefix + name, record.cls.properties[name].frame.type
        for value in values:
            if isinstance(value, Record):
                description.nested.setdefault(path, []).append(_describe(value, f"{path}."))
            else:
                description.facts.append(Fact(path, spell(value), extracted_meanings(value, kind)))
    description.facts.append(Fact(prefix + TYPE, record.type, frozenset({record.type})))
    return description


def _stated(facts: Iterable[Fact]) -> list[Fact]:
    """Every record has a class, so sharing one does not make two records the same."""
    return [fact for fact in facts if fact.path.rpartition(".")[2] != TYPE]


def _summary(description: Description | None) -> str | None:
    return "; ".join(f"{fact.path}: {fact.text}" for fact in _stated(description.all_facts())) if description else None
