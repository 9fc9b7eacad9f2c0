"""Refusing queries that are malformed, that change data, or that would reach the network."""

import re
from contextlib import suppress
from string import ascii_lowercase

from pyoxigraph import Store

from ontobase.errors import QueryError
from ontobase.store.sparql.tokens import QueryText, read_query

_SERVICE = re.compile("(ser)(v)(ice)", re.IGNORECASE | re.ASCII)
_ESCAPE = re.compile(r"\\\\|\\(?:u00|U000000)([0-9A-Fa-f]{2})")
_UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH")
_POSITION = re.compile(r"error at (\d+):(\d+)")
# Among the characters and keywords that Oxigraph expected, only whole sentences help a reader.
_SENTENCE = re.compile(r"(?:one of|expected|,) (?!one of)([A-Z]\w*(?: [\w*()-]+){2,})")
_SHOWN_AROUND = 200
_NO_SERVICE = "SERVICE is not allowed, since a query never reaches the network; download the data and query the file"


def check_query(sparql: str, prefixes: dict[str, str]) -> None:
    """Raise `QueryError` unless the query is safe to run.

    A tokenizer of ours could disagree with Oxigraph about what is a keyword, so Oxigraph judges: it gets the query
    with every "service" misspelt. Variables, names and strings parse as before, and the keyword does not.
    """
    unescaped = _ESCAPE.sub(_unescape_letter, sparql)
    probe = unescaped if _SERVICE.search(unescaped) else sparql
    letter = _unused_letter(" ".join([probe, *prefixes]))
    try:
        # Any other failure comes after parsing, and the real run reports it with the right spelling.
        with suppress(RuntimeError, OSError):
            Store().query(_misspell(probe, letter), prefixes={_misspell(p, letter): i for p, i in prefixes.items()})
    except SyntaxError as error:
        raise QueryError(_diagnosis(read_query(probe), prefixes, str(error))) from None
    except UnicodeEncodeError:
        raise QueryError("the query is not valid UTF-8") from None


def _unescape_letter(match: re.Match[str]) -> str:
    character = chr(int(match[1], 16)) if match[1] else ""
    return character if character.isascii() and character.isalpha() else match[0]


def _unused_letter(text: str) -> str:
    """A letter for the misspelling. Were it to give a prefix that is declared, the keyword could pass as a name."""
    lowered = text.lower()
    for letter in ascii_lowercase:
        if letter != "v" and f"ser{letter}ice" not in lowered:
            return letter
    raise QueryError(_NO_SERVICE)


def _misspell(text: str, letter: str) -> str:
    return _SERVICE.sub(lambda match: match[1] + (letter if match[2] == "v" else letter.upper()) + match[3], text)


def _diagnosis(query: QueryText, prefixes: dict[str, str], complaint: str) -> str:
    if not query.body:
        return "the query is empty"
    if query.form in _UPDATES:
        return f"{query.form} is an update; only SELECT, ASK, CONSTRUCT and DESCRIBE can be run"
    return _bad_token(query, prefixes) or _parser_complaint(query.text, complaint)


def _bad_token(query: QueryText, prefixes: dict[str, str]) -> str | None:
    for token in query.body:
        if token.keyword.startswith("SERVICE"):
            return _pointing(query.text, token.start, _NO_SERVICE)
        if token.kind == "name" and token.prefix not in prefixes | query.prefixes:
            problem = f"the prefix {token.prefix}: is not declared; add a PREFIX line, or give --ontology"
            return _pointing(query.text, token.start, problem)
    return None


def _parser_complaint(text: str, complaint: str) -> str:
    position = _POSITION.match(complaint)
    if position is None:
        return f"the query is malformed: {complaint}"
    line_start = sum(len(line) + 1 for line in text.split("\n")[: int(position[1]) - 1])
    # Oxigraph reports how far it looked, which can be a keyword's length past the mistake.
    problem = ": ".join(["the query is malformed here or just before", *_SENTENCE.findall(complaint)])
    return _pointing(text, line_start + int(position[2]) - 1, problem)


def _pointing(text: str, offset: int, problem: str) -> str:
    *earlier, before = text[:offset].split("\n")
    line = text.split("\n")[len(earlier)].rstrip().replace("\t", " ")
    start = max(0, len(before) - _SHOWN_AROUND)
    shown, mark = line[start : len(before) + _SHOWN_AROUND], " " * (len(before) - start) + "^"
    return f"line {len(earlier) + 1}, column {len(before) + 1}: {problem}\n  {shown}\n  {mark}"
