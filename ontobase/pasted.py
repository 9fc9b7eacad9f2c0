"""YAML and SPARQL that were copied from a web page or a chat. Every character keeps its place."""

import re

_FENCE = re.compile(r"\A(\s*)```(\w*[ \t]*[\r\n].*[\r\n])```(?=\s*\Z)", re.DOTALL)
_QUOTED_OR_SPACE = re.compile(r"""(?<!\w)(?:'[^'\n]*'|"(?:[^"\\\n]|\\.)*")|(\xa0)""")


def without_fence(text: str) -> str:
    """The marks of a Markdown code block become comments."""
    return _FENCE.sub(r"\1###\2###", text)


def with_plain_spaces(text: str) -> str:
    """No-break spaces stay only between quotes."""
    return _QUOTED_OR_SPACE.sub(lambda found: " " if found[1] else found[0], text) if "\xa0" in text else text
