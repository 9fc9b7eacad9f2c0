"""What the caller of a harvest has decided."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from urllib.parse import urlencode

from ontobase.crawl.addresses import lasting
from ontobase.crawl.forms import Values
from ontobase.sources.secrets import Secrets, hidden_in, without_digests

Ask = Callable[[str, Sequence[str]], str]
"""From a question and its possible answers, if they are few, to the answer."""
NO_FORM = "none"


@dataclass(frozen=True)
class Wishes:
    form: str | None = None
    fill: Values = field(default_factory=dict)
    siblings: bool | None = None
    details: bool = False
    dry_run: bool = False
    ask: Ask | None = None
    answers: list[str] = field(default_factory=list)
    """Those that `ask` has given, which decide what is found as the options do."""

    @property
    def _filled(self) -> str:
        return "#" + urlencode(sorted((name, value) for name, values in self.fill.items() for value in values))

    def secrets(self, url: str) -> Secrets:
        return Secrets(url + self._filled)

    def answer(self, question: str, choices: Sequence[str]) -> str:
        """Empty if there is nobody to ask."""
        if self.ask:
            self.answers.append(self.ask(question, choices))
        return self.answers[-1] if self.ask else ""

    def name(self, url: str) -> str:
        """The same for all runs that ask for the same records, and after a full stop a digest of their keys.

        Knowledge bases keep it, so it must not change.
        """
        texts = lasting(url), hidden_in(self._filled)
        asked = [*map(without_digests, texts), self.form, bool(self.siblings), self.answers]
        return f"{_digest(asked)}.{_digest(texts)}"


def _digest(value: object) -> str:
    return blake2b(json.dumps(value).encode(), digest_size=6).hexdigest()
