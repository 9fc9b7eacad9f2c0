"""Queries, in processes of their own: Oxigraph cannot be cancelled, so only killing it keeps to a limit."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from werkzeug.exceptions import ServiceUnavailable

import ontobase
from ontobase.errors import Cause, SourceError, UsageError
from ontobase.pipeline.workers import Running

T = TypeVar("T")

_AT_ONCE = 2
_MEGABYTES = 2000


class Queries:
    def __init__(self, time_limit: float) -> None:
        if not 0 < time_limit < 1e6:
            raise UsageError(f"the time limit is a number of seconds above 0, not {time_limit}")
        self._standby = None
        self._refusals = {
            Cause.TIME_LIMIT: f"the query was stopped after {time_limit:g} s; narrow it, or raise --time-limit",
            Cause.MEMORY_LIMIT: f"the query was stopped at {_MEGABYTES} MB; narrow it, or add a LIMIT",
            Cause.CRASHED: "the query ended the process that ran it; it may nest too deeply",
        }
        if Running(jobs=1).workers:  # Windows has none, and so no limits.
            from ontobase.pipeline.processes.keeper import Limits
            from ontobase.pipeline.processes.standby import Standby

            self._standby = Standby(_AT_ONCE, Limits(time_limit, _MEGABYTES))

    def run(self, work: Callable[..., T], base: ontobase.KnowledgeBase, *arguments: object) -> T:
        """`work` is a function of a module, and takes the knowledge base first."""
        # After a change this builds the index, which no query is to be charged for.
        base.query("ASK {}")
        call = partial(work, base, *arguments)
        try:
            return self._standby.call(call) if self._standby else call()
        except SourceError as error:
            raise ServiceUnavailable(self._refusals.get(error.cause, str(error))) from None

    def close(self) -> None:
        if self._standby:
            self._standby.close()
