"""From the names that a gold file uses to those of the ontology."""

import re
from functools import lru_cache

from ontobase.errors import did_you_mean
from ontobase.evaluation.model import GoldProblem

Names = frozenset[str]


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


@lru_cache(maxsize=256)
def _by_folded(known: Names) -> dict[str, str]:
    return {folded(name): name for name in sorted(known, reverse=True)}


def known_name(written: str, known: Names, line: int) -> str | None:
    """The name that is meant, in whatever letter case. None for one that labels nothing, such as `_id` or `_note`."""
    if written in known:
        return written
    if meant := _by_folded(known).get(folded(written)):
        return meant
    if written.strip().startswith("_"):
        return None
    remedy = did_you_mean(written, sorted(name for name in known if not name.startswith("_")))
    raise GoldProblem(line, f"there is no property {written!r}. {remedy} A name that starts with _ is ignored.")
