"""Letter case. Title and sentence case keep what is spelt on purpose, such as NASA, pH and McKay."""

from collections.abc import Callable

import regex

from ontobase.values.words import words

_WORD = regex.compile(r"[\pL\pM\d]+(?:['’][\pL\pM]+)*")
_OPENING = regex.compile(r"(?:^[^\pL\d]*|[:.?!]\s+\W*|\s[-–—]\s+)\Z", flags=regex.REVERSE)
_AFTER_PREFIX = regex.compile(r"(?<=^[OD]['’])\pL(?=\pL\pL)")


def _recased(text: str, is_capital: Callable[[str], bool]) -> str:
    def word(match: regex.Match[str]) -> str:
        own = match[0]
        is_deliberate = own[1:] != own[1:].lower() or (own.isupper() and own != "A")
        if (is_deliberate and not is_shouted) or any(map(str.isdigit, own)):
            return own
        if _OPENING.match(text, 0, match.start()) or is_capital(own.lower()):
            return _AFTER_PREFIX.sub(lambda letter: letter[0].upper(), own.capitalize())
        return own.lower()

    is_shouted = text.isupper()
    return _WORD.sub(word, text)


CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: _recased(text, lambda word: word not in words("small in titles")),
    "sentence": lambda text: _recased(text, lambda word: False),
}
