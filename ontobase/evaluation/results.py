"""What an evaluation gives, and its two formats."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import BinaryIO, Literal

from ontobase.errors import SourceError
from ontobase.evaluation.model import SOURCE
from ontobase.files import Target
from ontobase.formats import REPORT_FORMATS, writing
from ontobase.output.grid import write_rows
from ontobase.output.jsonl import write_json_lines

OVERALL = "_overall"
RECORD = "_record"


@dataclass(frozen=True)
class Score:
    """How many were right, of those extracted and of those in gold. A ratio is None where it would divide by zero."""

    correct: int
    extracted: int
    expected: int

    @property
    def precision(self) -> float | None:
        return _ratio(self.correct, self.extracted)

    @property
    def recall(self) -> float | None:
        return _ratio(self.correct, self.expected)

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.correct, self.extracted + self.expected)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Mismatch:
    """A value on which gold and extraction differ or, if `property` is `_record`, a record that only one has."""

    kind: Literal["missing", "spurious", "wrong"]
    source: str
    line: int | None
    """The line of the gold file, if the record is in it."""
    property: str
    expected: str | None
    found: str | None


@dataclass(frozen=True)
class Evaluation:
    """How well an ontology extracts the records of a gold file."""

    properties: Mapping[str, Score]
    """By dotted name, for each property that gold labels."""
    overall: Score
    """The values of all those properties together."""
    records: Score
    """Records, of which one is correct if it has a partner."""
    mistakes: Sequence[Mismatch]
    failures: Sequence[SourceError]
    """The sources that could not be read. They count in no score."""

    def write(self, target: Target, format: str | None = None) -> None:
        """Write the scores and the mistakes, as `jsonl` or `table`, to a file, whole or not at all, or to a stream."""
        with writing(target, format, REPORT_FORMATS) as (stream, format):
            self._write(stream, format)

    def _write(self, stream: BinaryIO, format: str) -> None:
        named = {**self.properties, OVERALL: self.overall, RECORD: self.records}
        scores = [_score_row(name, score) for name, score in named.items()]
        mistakes = [_mistake_row(mistake) for mistake in self.mistakes]
        if format == "jsonl":
            write_json_lines([*({"kind": "score"} | row for row in scores), *mistakes], stream)
            return
        # The scores come last, so that a long list of mistakes does not push them off the screen.
        if mistakes:
            _write_table(mistakes, stream)
            stream.write(b"\n")
        _write_table(scores, stream)


_Row = dict[str, str | int | float | None]


def _score_row(name: str, score: Score) -> _Row:
    ratios = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    rounded = {key: None if ratio is None else round(ratio, 4) for key, ratio in ratios.items()}
    return {"property": name, **rounded, **asdict(score)}


def _mistake_row(mistake: Mismatch) -> _Row:
    return {SOURCE if name == "source" else name: value for name, value in asdict(mistake).items()}


def _write_table(rows: list[_Row], stream: BinaryIO) -> None:
    cells = ([f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row.values()] for row in rows)
    write_rows(list(rows[0]), cells, stream, "table")
