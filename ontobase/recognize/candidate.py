"""A stretch of text that may be a property's value."""

from dataclasses import dataclass

from ontobase.recognize.targets import Target
from ontobase.values.model import Value

_SUPPORTS = (
    "keyword", "label", "code name", "icon", "listed with", "context", "end of a range", "a field of the form",
    "a field of the layout",
)  # fmt: skip


@dataclass(eq=False, slots=True)
class Candidate:
    target: Target
    line: int
    start: int
    end: int
    value: Value | None
    """None where the text cannot be read; `problem` then says why."""
    rule: str
    clues: dict[str, float]
    """The strength of each clue."""
    score: float
    reach: int
    """Where its match ends, which may be after the value does."""
    recognized: bool = True
    """Whether a pattern or lexicon found it, and not only a label or a slot."""
    problem: str = ""
    anchor: int | None = None
    """Where the first value of its nested record starts, if the page's layout shows that."""

    def add(self, clue: str, strength: float = 1.0) -> None:
        self.clues[clue] = self.clues.get(clue, 0) + strength
        self.score += self.target.weights[clue] * strength

    def has(self, *clues: str) -> bool:
        return not self.clues.keys().isdisjoint(clues)

    @property
    def is_supported(self) -> bool:
        """Whether some word ties it to its target, beyond its own look."""
        return self.has(*_SUPPORTS)

    @property
    def is_in_passing(self) -> bool:
        """Whether a sentence only happens to mention it."""
        return "in prose" in self.clues and not self.is_supported

    @property
    def folded(self) -> Value | None:
        """Its value, with a text's letter case left aside."""
        return self.value.lower() if isinstance(self.value, str) else self.value

    def weight_of(self, clue: str) -> float:
        return self.target.weights[clue] * self.clues.get(clue, 0)

    def copy(self) -> "Candidate":
        return Candidate(
            self.target, self.line, self.start, self.end, self.value, self.rule, dict(self.clues), self.score,
            self.reach, self.recognized, self.problem, self.anchor,
        )  # fmt: skip

    def overlaps(self, other: "Candidate") -> bool:
        return self.start < other.end and other.start < self.end
