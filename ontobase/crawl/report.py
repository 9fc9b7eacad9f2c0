"""What a harvest plans, and how it went."""

from dataclasses import dataclass, field

from ontobase.pipeline.report import Report


@dataclass
class HarvestReport(Report):
    requests: int = 0
    """All that were sent: redirects, repeats and robots.txt too."""
    reused: int = 0
    """How many pages came from the WARC file."""
    folded: int = 0
    """How many rows repeated a record that was known."""
    plan: list[str] = field(default_factory=list)
    """What the first pages and the sample showed, a line for each finding."""
    stopped: str = ""
    """Why no more was asked."""
    doubts: list[str] = field(default_factory=list)
    """The reasons to think that records are missing."""

    @property
    def is_doubtful(self) -> bool:
        return super().is_doubtful or not self.likely_complete

    @property
    def likely_complete(self) -> bool:
        return bool(self.stopped) and not (self.doubts or self.failures)
