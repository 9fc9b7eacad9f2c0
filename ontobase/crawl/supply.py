"""Where a harvest's pages come from: its WARC file, or else the site."""

from collections.abc import Callable
from dataclasses import replace

from ontobase.crawl.addresses import lasting, without_sessions
from ontobase.crawl.page import Step
from ontobase.crawl.warc import Warc
from ontobase.errors import Cause, SourceError
from ontobase.sources.fetcher import Fetcher
from ontobase.sources.secrets import stand_ins
from ontobase.sources.web import Halt, Refusal, Reply

_MOST_FAILURES = 5


class Supply:
    def __init__(self, fetcher: Fetcher, warc: Warc | None) -> None:
        self.fetcher, self._warc = fetcher, warc
        self.reused = 0
        """How many pages came from the WARC file."""
        self.watch: Callable[[str], None] = lambda name: None
        """Told of each page before it is fetched."""
        self._failures = 0
        self._givers: dict[tuple[str, str], Step] = {}
        """For each secret that the WARC file has only the stand-in of, the first page that had it."""

    def has_kept(self, step: Step) -> bool:
        return self._warc is not None and step.name in self._warc

    def fetch(self, step: Step, is_fresh: bool = False) -> tuple[Reply, bool]:
        """The reply, and whether it came from the WARC file."""
        if self._warc and not is_fresh and (kept := self._warc.get(step.name)):
            self.reused += 1
            for one in stand_ins(" ".join([kept.url, *kept.headers.values(), kept.body.decode("latin-1")])):
                self._givers.setdefault(one, step)
            return kept, True
        self._recover_secrets(step)
        return self._ask(step), False

    def keep(self, name: str, reply: Reply) -> None:
        if self._warc:
            safe = reply.edited(self.fetcher.secrets.scrubbed).edited(without_sessions)
            self._warc.add(name, replace(safe, url=lasting(reply.url)))

    def _recover_secrets(self, step: Step) -> None:
        """A link in a kept page may need one. That page is then asked again, and so may the one that led to it."""
        secrets, steps = self.fetcher.secrets, [step]
        while lacking := [one for one in secrets.lacking(steps[-1].request.text) if one in self._givers]:
            steps.append(self._givers.pop(lacking[0]))
        for giver in reversed(steps[1:]):
            self._ask(giver).edited(secrets.scrubbed)

    def _ask(self, step: Step) -> Reply:
        if self._failures >= _MOST_FAILURES:
            raise Halt(Cause.UNREADABLE, f"{_MOST_FAILURES} requests in a row failed")
        self.watch(step.name)
        try:
            reply = self.fetcher.fetch(step.request)
        except SourceError as error:
            is_answer = isinstance(error, Refusal) or error.cause is Cause.LOCKED
            self._failures = 0 if is_answer else self._failures + 1
            error.source = step.name
            raise
        self._failures = 0
        return reply
