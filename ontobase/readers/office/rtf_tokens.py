"""The syntax of Rich Text Format: groups, control words and text."""

import re
from collections.abc import Iterator

from ontobase.errors import Cause, SourceError

MAX_DEPTH = 1000
OPEN, CLOSE, TEXT, UTF8 = "{", "}", "", "utf-8"
_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)|([{}])|\\(.)", re.DOTALL
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_RAW = re.compile(rb"([\x80-\xff]+)")
_STRUCTURE = re.compile(rb"\\bin(\d{1,10}) ?|\\.|[{}]", re.DOTALL)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 16)]) if escape[1] else escape[2] or b""


def _is_utf8(content: bytes) -> bool:
    """The format has no such thing, but programs that fill in templates write it. No code page passes for it."""
    return not content.isascii() and "\ufffd" not in content.decode("utf-8", "replace")


class Tokens:
    """Each is a word with its number, if it has one, or text: bytes in the encoding of its font, or in UTF-8."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self.position = content.index(b"{")
        self.depth = 0
        self._is_utf8 = _is_utf8(content)

    def __iter__(self) -> Iterator[tuple[str, int | None, bytes]]:
        while token := _TOKEN.match(self._content, self.position):
            self.position = token.end()
            word, number, text, brace, symbol = token.groups()
            if word == b"bin":
                self.position += max(0, int(number or 0))
            elif word:
                yield word.decode(), int(number) if number else None, b""
            elif text:
                for at, part in enumerate(_RAW.split(text) if self._is_utf8 else (text,)):
                    if part := _ESCAPE.sub(_unescaped, part):
                        yield UTF8 if at % 2 else TEXT, None, part
            else:
                self.depth += (brace == b"{") - (brace == b"}")
                if self.depth > MAX_DEPTH:
                    raise SourceError(Cause.TOO_DEEP, f"its groups are nested more than {MAX_DEPTH:,} deep")
                yield (brace or symbol).decode("latin-1"), None, b""
                if not self.depth:
                    return

    def skip_group(self) -> None:
        """Go on at the end of the group that is open. Pictures are most of many a file."""
        depth = 1
        while mark := _STRUCTURE.search(self._content, self.position):
            depth += (mark[0] == b"{") - (mark[0] == b"}")
            if not depth:
                self.position = mark.start()
                return
            self.position = mark.end() + int(mark[1] or 0)
        self.position = len(self._content)
