"""A draft before it is text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from ontobase.ontology.specs import Key
from ontobase.ontology.yaml_text import yaml_text

_ADVICE = (
    "Rename and remove what you like; a property's name is its first keyword. Give `count: 1` to what every record "
    "has. `ontobase check FILE` finds mistakes, and `ontobase explain FILE DOCUMENT` says why each value was taken."
)
_MOST_SAMPLES = 3


@dataclass
class Outline:
    """The data of an ontology file, comments by the key that they stand above, and those for the top."""

    spec: dict[str, Any]
    comments: dict[Key, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def text(self, sample: str) -> str:
        top = "\n".join([f"Drafted from {sample}.", *self.remarks, _ADVICE])
        return yaml_text({"version": "1", **self.spec}, {(): top, **self.comments})


def such_as(texts: Iterable[str]) -> str:
    """A comment that shows a property's first values."""
    shown = [text if len(text) <= 34 else shorten(text, 34, placeholder="...") for text in dict.fromkeys(texts)]
    return " | ".join(shown[:_MOST_SAMPLES])
