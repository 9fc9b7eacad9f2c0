"""What went wrong while a command ran. It is said as it happens, and decides the exit code."""

from collections.abc import Sequence

from ontobase.cli.terminal import say
from ontobase.errors import SourceError

MOST_WARNINGS = 20


class _Status:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.is_strict = self.has_doubts = False
        self._last_failure: str | None = None

    def warn(self, *warnings: object) -> None:
        for warning in warnings:
            self.has_doubts = True
            say(f"warning: {warning}")

    def warn_of_many(self, warnings: Sequence[str], count: int, where: str = "") -> None:
        self.warn(*warnings[:MOST_WARNINGS])
        if count > MOST_WARNINGS:
            self.warn(f"and {count - MOST_WARNINGS:,} more{where}")

    def fail(self, failure: SourceError | str) -> None:
        self._last_failure = str(failure)
        say(self._last_failure)

    def has_named(self, error: Exception) -> bool:
        """When every source has failed, the last failure is raised too."""
        return str(error) == self._last_failure

    @property
    def is_bad(self) -> bool:
        return self._last_failure is not None or (self.is_strict and self.has_doubts)


status = _Status()
