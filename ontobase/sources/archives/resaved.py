"""Mail that an editor or an old Mac has saved, put back into the form in which mail is sent."""

import codecs
import io
import re
from typing import Any, BinaryIO

_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LOOKED_AT = 4096
_START = re.compile(rb"\A(?:\xef\xbb\xbf|\s)+")
_PADDED_CODING = re.compile(rb"^(Content-Transfer-Encoding:[ \t]*[\w-]+)[ \t]+(?=\r?$)", re.IGNORECASE | re.MULTILINE)


def as_sent(content: bytes) -> bytes:
    """A whole message, or the start of one or of a mailbox."""
    content = _START.sub(b"", stream_as_sent(io.BytesIO(content), content[:_LOOKED_AT]).read())
    return _PADDED_CODING.sub(rb"\1", content)  # Python takes `base64 ` for a coding that it does not know.


def stream_as_sent(file: BinaryIO, head: bytes) -> BinaryIO:
    """In an encoding that keeps ASCII as it is, and with a line feed at the end of each line."""
    if head.startswith(_UTF_16):
        return io.BufferedReader(_Recoded(io.TextIOWrapper(file, "utf-16", "replace"), "utf-8"))
    if re.match(rb"\s*[^\r\n]+\r[^\r\n]", head):
        return io.BufferedReader(_Recoded(io.TextIOWrapper(file, "latin-1"), "latin-1"))
    return file


class _Recoded(io.RawIOBase):
    def __init__(self, text: io.TextIOWrapper, encoding: str) -> None:
        self._text, self._encoding = text, encoding

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._text.read(len(buffer) // 4).encode(self._encoding)  # No character takes more bytes.
        buffer[: len(chunk)] = chunk
        return len(chunk)
