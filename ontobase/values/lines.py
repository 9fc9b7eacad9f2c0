"""What the start of a line of text shows, whether it was typed or printed."""

import re

LABEL = re.compile(r"\s*[^\W\d][\w/&'(). -]{0,24}:(?:\s+|$)")
"""A few words and a colon."""


def start_alike(line: str, other: str) -> bool:
    """With the same run of words, figures and signs, as the items of a list do. Three plain words show nothing."""
    return _shape(line) == _shape(other) != "a a a "


def _shape(line: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]+", "a", line.strip()[:80]))[:6]
