"""From the names that a gold file uses to those of the ontology."""

import re
from collections.abc import Collection

from ontobase.errors import did_you_mean
from ontobase.evaluation.model import GoldProblem


def folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def known_name(written: str, known: Collection[str], line: int) -> str | None:
    """The name that is meant, in whatever letter case. None for one that labels nothing, such as `_id` or `_note`."""
    if written in known:
        return written
    if meant := next((name for name in known if folded(name) == folded(written)), None):
        return meant
    if written.strip().startswith("_"):
        return None
    remedy = did_you_mean(written, [name for name in known if not name.startswith("_")])
    raise GoldProblem(line, f"there is no property {written!r}. {remedy} A name that starts with _ is ignored.")
