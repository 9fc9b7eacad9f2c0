"""JSON-LD as sites really write it."""

import json
import re

_WRAPPERS = re.compile(r"(?:/[/*]\s*)?(?:<!\[CDATA\[|\]\]>|<!--|-->)(?:\s*\*/)?")
_STRING_OR_SLIP = re.compile(r'("(?:[^"\\]++|\\.)*+")|,(?=\s*[}\]])|^\s*//.*', re.MULTILINE)
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[\da-fA-F]{4})|\\')
_START = re.compile(r"[\s;,]*+(?=[{\[])")
# Numbers stay text, so that 19.90 and 007 are read as they were written.
_STRICT = json.JSONDecoder(parse_float=str, parse_int=str)
_LENIENT = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)


def parse_json_ld(text: str) -> tuple[list[object], str]:
    """The values in a block, and what is wrong with it, if anything."""
    try:
        return [_STRICT.decode(text)] if text.strip() else [], ""
    except RecursionError:
        return [], "a JSON-LD block is nested too deeply, and was left out"
    except json.JSONDecodeError as error:
        values = _mended(text)
        fate = "was read leniently" if values else "was left out"
        return (
            values,
            f"a JSON-LD block is not valid ({error.msg.removesuffix(' at')}, in its line {error.lineno}), and {fate}",
        )


def _mended(text: str) -> list[object]:
    """Allow for comment marks around it, stray commas and backslashes, raw line breaks and several values in a row."""
    text = _ESCAPE.sub(lambda escape: escape[1] or "", _WRAPPERS.sub("", text))
    text = _STRING_OR_SLIP.sub(lambda found: found[1] or "", text)
    values, end = [], 0
    while start := _START.match(text, end):
        try:
            value, end = _LENIENT.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            break
        values.append(value)
    return values
