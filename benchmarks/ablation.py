"""List the clues that make no difference: each weight is set to zero in turn, and the results are compared.

    python benchmarks/ablation.py --extract ONTOLOGY FOLDER ... --match SOURCE TARGET ...

Documents are parsed and their sites' templates learnt once. A clue is tried only on the jobs that looked it up, the
quickest first, and no further than the first whose result changes. A clue that is `idle` here may still decide
a template's vote, back up another clue, or be asked for by name, so score its removal before you keep that.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import ontobase
from ontobase.api.sources import as_source
from ontobase.matching import weights as matcher
from ontobase.matching.mapping import Mapping
from ontobase.matching.templates import Page
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.pipeline.learning import learn
from ontobase.recognize.clues import WEIGHTS
from ontobase.sources import Source


class Table(dict[str, float]):
    """Weights that note which of them are looked up."""

    def __init__(self, weights: dict[str, float]) -> None:
        super().__init__(weights)
        self.used: set[str] = set()

    def __getitem__(self, clue: str) -> float:
        self.used.add(clue)
        return super().__getitem__(clue)


TABLES = {"extract": Table(WEIGHTS)} | {facet: Table(own) for facet, own in matcher.WEIGHTS.items()}
matcher.WEIGHTS.update({facet: TABLES[facet] for facet in matcher.WEIGHTS})


class Job:
    def __init__(self, name: str, run: Callable[[], object]) -> None:
        self.name, self.run = name, run
        for table in TABLES.values():
            table.used.clear()
        started = time.process_time()
        self.result = run()
        self.seconds = time.process_time() - started
        self.clues = {(group, clue) for group, table in TABLES.items() for clue in table.used}

    def suffers(self) -> bool:
        return self.run() != self.result


def extractions(ontology: str, files: Iterable[Path], options: Options) -> Iterator[tuple[str, partial[list]]]:
    extractor, sources = Extractor(ontobase.load_ontology(ontology), options), [as_source(one) for one in files]
    for holder in (extractor.shape, extractor.finder, *extractor.finder.targets):
        holder.weights = TABLES["extract"]
    mapping = learn(extractor, sources).mapping
    for source in sources:
        with suppress(ontobase.SourceError):
            yield (
                source.name,
                partial(_records, extractor, source, list(map(Page, extractor.extent.parts(source))), mapping),
            )


def _records(extractor: Extractor, source: Source, pages: list[Page], mapping: Mapping) -> list:
    return extractor.extract(source, begun=map(extractor.survey, pages), learnt=mapping).records


def _values(records: Callable[[], list]) -> object:
    return [record.flat() for record in records()]


def _pairs(source: str, target: str) -> object:
    return [(match.source, match.target) for match in ontobase.match(source, target)]


def report(jobs: list[Job], clues: Iterable[tuple[str, str]]) -> None:
    for group, clue in clues:
        users = sorted((job for job in jobs if (group, clue) in job.clues), key=lambda job: job.seconds)
        weight, TABLES[group][clue] = TABLES[group][clue], 0.0
        needy = next((job.name for job in users if job.suffers()), "")
        TABLES[group][clue] = weight
        print(
            "needed" if needy else "idle" if users else "unused", group, clue, len(users), needy, sep="\t", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--extract", nargs=2, action="append", default=[], metavar=("ONTOLOGY", "FOLDER"))
    parser.add_argument("--match", nargs=2, action="append", default=[], metavar=("SOURCE", "TARGET"))
    args = parser.parse_args()
    jobs = [Job(source, partial(_pairs, source, target)) for source, target in args.match]
    for ontology, folder in args.extract:
        files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        jobs += [Job(name, partial(_values, run)) for name, run in extractions(ontology, files, Options())]
    groups = ["extract"] * bool(args.extract) + list(matcher.WEIGHTS) * bool(args.match)
    report(jobs, [(group, clue) for group in groups for clue in TABLES[group]])


if __name__ == "__main__":
    main()
