"""What the caller of a harvest has decided."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from urllib.parse import urlencode

from ontobase.crawl.addresses import lasting
from ontobase.crawl.forms import Values
from ontobase.sources.secrets import Secrets, hidden_in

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

    @property
    def _filled(self) -> str:
        return "#" + urlencode(sorted((name, value) for name, values in self.fill.items() for value in values))

    def secrets(self, url: str) -> Secrets:
        return Secrets(url + self._filled)

    def name(self, url: str) -> str:
        """The same for all runs that ask for the same records. Knowledge bases keep it, so it must not change."""
        asked = [lasting(url), self.form, hidden_in(self._filled), bool(self.siblings)]
        return blake2b(json.dumps(asked).encode(), digest_size=8).hexdigest()
