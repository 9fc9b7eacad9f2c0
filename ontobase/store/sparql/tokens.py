"""A query cut into tokens: enough to tell names from strings, IRIs and comments. Parsing it is Oxigraph's job."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LETTER = r"[\w\u00b7\u0300-\u1fff\u203f\u2040\u3001-\ud7ff]"
_LOCAL = rf"(?:{_LETTER}|[-:]|%[0-9A-Fa-f]{{2}}|\\[^\w\s]|\\_)"
_TOKEN = re.compile(
    rf"""
      (?P<comment> \#[^\r\n]* )
    | (?P<string> "{{3}}(?:\\.|[^\\])*?"{{3}} | '{{3}}(?:\\.|[^\\])*?'{{3}}
                | "(?:\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])*' )
    | (?P<iri> <[^<>"{{}}|^`\x00-\x20]*> )
    | (?P<variable> [?$]{_LETTER}+ | _:(?:\.*{_LOCAL})+ )
    | (?P<name> (?:[^\W\d_](?:\.*(?:{_LETTER}|-))*)? : (?:(?![-.])(?:\.*{_LOCAL})+)? )
    | (?P<word> [^\W\d]\w* )
    | (?P<mark> \^\^ | \S )
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Token:
    """A piece of a query. `kind` is string, iri, variable, name (one with a prefix), word or mark."""

    kind: str
    text: str
    start: int

    @property
    def keyword(self) -> str:
        return self.text.upper() if self.kind == "word" else ""

    @property
    def prefix(self) -> str:
        return self.text.partition(":")[0]

    @property
    def local_name(self) -> str:
        return self.text.partition(":")[2].replace("\\", "")

    def iri(self, prefixes: dict[str, str]) -> str:
        return self.text[1:-1] if self.kind == "iri" else prefixes.get(self.prefix, "") + self.local_name


@dataclass(frozen=True, slots=True)
class QueryText:
    """A query as typed, the prefixes that it declares, and the tokens that follow those declarations."""

    text: str
    prefixes: dict[str, str]
    body: list[Token]

    @property
    def form(self) -> str:
        return self.body[0].keyword if self.body else ""

    def sought(self) -> Iterator[Token]:
        """The names and IRIs that it looks for in the data: no datatypes, functions or terms that it constructs."""
        tokens = self.body[self._template_end() :]
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if token.kind in ("name", "iri") and before.text != "^^" and after.text != "(" and after.keyword != "AS":
                yield token

    def _template_end(self) -> int:
        texts = [token.text for token in self.body]
        return texts.index("}") if self.form == "CONSTRUCT" and texts[1:2] == ["{"] else 0

    def replacing(self, replacements: dict[Token, str]) -> str:
        """The text with other text in place of some tokens, which are given in order."""
        pieces, position = [], 0
        for token, replacement in replacements.items():
            pieces += [self.text[position : token.start], replacement]
            position = token.start + len(token.text)
        return "".join(pieces) + self.text[position:]


def last_part(name: str) -> str:
    """Of a prefixed name or an IRI in brackets."""
    return name.rstrip(">").replace("#", ":").replace("/", ":").rpartition(":")[2]


def read_query(text: str) -> QueryText:
    matches = (match for match in _TOKEN.finditer(text) if match.lastgroup != "comment")
    tokens = [Token(str(match.lastgroup), match[0], match.start()) for match in matches]
    prefixes = {}
    while len(tokens) > 2 and tokens[0].keyword in ("PREFIX", "BASE"):
        if tokens[0].keyword == "PREFIX":
            prefixes[tokens[1].prefix] = tokens[2].text[1:-1]
        del tokens[: 3 if tokens[0].keyword == "PREFIX" else 2]
    return QueryText(text, prefixes, tokens)
