"""Tells in one pass which patterns may match a line, so that the backtracking engine runs on few lines.

Each pattern is loosened to an outline that RE2 can run and that matches wherever the pattern does. Lines are looked at
as Latin-1, with `?` for any other character: that keeps the automaton small, and costs only speed in other scripts.
"""

import re
from collections.abc import Sequence
from functools import cache

import re2
import regex

_LATIN_1 = bytes(range(256)).decode("latin-1")
_TOKEN = re.compile(
    r"""(?P<open>\((?:\?(?:P?<[^\W\d]\w*>|[>:|]|(?P<flags>[ix]+|-ix):))?(?![?*]))
      | (?P<back>\(\?P=\w+\)|\\[1-9](?!\d))
      | (?P<look>\(\?<?[=!])
      | (?P<close>\))
      | (?P<bar>\|)
      | (?P<repeat>[*+?]|\{(?P<least>\d+)(?P<comma>,(?P<most>\d*))?\})[?+]?
      | (?P<edge>\\[bBAZmMK]|[$^])
      | (?P<atom>\[\^?\]?(?:\\.|[^\]\[\\]|\[(?!:))*\]
          |\\[pP](?:\{[^}]*\}|\w)|\\x\w\w|\\u\w{4}|\\U\w{8}|\\[dDsSwWtnr\W]|[^\\({\[])
    """,
    re.VERBOSE | re.DOTALL,
)
_FOREIGN_DIGIT = regex.compile(r"[^\D0-9]")
"""A line with one is not filtered, so that \\d need not match `?`, and with it every letter of other scripts."""
_LONGEST_COUNT = 4
"""Counted repeats multiply an automaton's states."""


class Prefilter:
    def __init__(self, patterns: Sequence[str]) -> None:
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.log_errors = False
        options.max_mem = 64 << 20
        self._everything = list(range(len(patterns)))
        self._set: re2.Set | None = re2.Set.SearchSet(options)
        try:
            # The last outline matches any line, so that no answer at all shows RE2 to have run out of memory.
            for pattern in [*patterns, ""]:
                self._set.Add(_outline(pattern).encode("latin-1"))
            self._set.Compile()
        except re2.error:
            self._set = None

    def possible(self, line: str) -> Sequence[int]:
        """The indexes of the patterns that may match in a line."""
        narrow = line.encode("latin-1", "replace")
        if self._set is None or (b"?" in narrow and _FOREIGN_DIGIT.search(line)):
            return self._everything
        found = self._set.Match(narrow)
        return self._everything if not found else sorted(found)[:-1] if len(found) > 1 else ()


def _outline(pattern: str) -> str:
    """The pattern without what RE2 lacks. One that cannot be loosened safely gets the outline that matches all."""
    pieces: list[str] = []
    groups: list[tuple[int | None, str, bool]] = []
    flags, position = "", 0
    while position < len(pattern):
        token = _TOKEN.match(pattern, position)
        if token is None or ("x" in flags and token[0] == "#"):
            return ""
        position = token.end()
        if token["open"] or token["look"]:
            groups.append((len(pieces) if token["look"] else None, flags, token[0] == "(?="))
            flags = "" if token["flags"] == "-ix" else flags + (token["flags"] or "")
            pieces.append("(?:")
        elif token["close"]:
            lookaround_start, flags, looks_ahead = groups.pop()
            if looks_ahead and not pattern[position:].strip(")") and all(start is None for start, _, _ in groups):
                lookaround_start = None  # With nothing after it, it may as well consume.
            if lookaround_start is not None:
                del pieces[lookaround_start:]
            pieces.append(")" if lookaround_start is None else "(?:)")
        elif token["back"]:
            pieces.append("(?s:.*)")
        elif token["repeat"]:
            pieces.append(_repeat(token))
        elif token["atom"]:
            if not ("x" in flags and token[0].isspace()):
                pieces.append(_atom(token[0], "i" in flags))
        else:
            pieces.append(token[0] if token[0] in "|^$" else "(?:)")
    return "".join(pieces)


def _repeat(token: re.Match[str]) -> str:
    if token["least"] is None or int(token["most"] or token["least"]) <= _LONGEST_COUNT:
        return token["repeat"]
    return f"{{{min(int(token['least']), _LONGEST_COUNT)},}}"


@cache
def _atom(atom: str, any_case: bool) -> str:
    """A class of the Latin-1 characters that an atom matches, and `?` if it may match any others."""
    if len(atom) == 1 and atom != "." and not any_case:
        return f"\\x{atom.encode('latin-1', 'replace')[0]:02x}"
    if len(atom) == 1 and atom.isalpha():
        matched = {atom, atom.lower(), atom.upper()}
        # In Unicode, letters such as the Kelvin sign and the dotless i are cases of ASCII letters.
        goes_beyond = not atom.isascii() or atom.lower() in "iks"
        if ord(atom) > 255 and atom.lower()[0] in "iıkſsåμÿß":
            matched |= set("iksIKSåÅµÿß")
    else:
        matched = set(regex.findall(atom, _LATIN_1, regex.IGNORECASE if any_case else 0))
        goes_beyond = any_case or not re.fullmatch(r"\\[d!-/:-@\[-` ]|\[(?!\^)[ -\[\]-~]+\]", atom)
    codes = {ord(char) for char in matched if len(char) == 1 and ord(char) < 256} | ({63} if goes_beyond else set())
    return "[" + "".join(f"\\x{code:02x}" for code in sorted(codes)) + "]"
