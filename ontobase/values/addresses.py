"""What the words of a line show of a postal address."""

import re
from itertools import pairwise

from ontobase.values.words import names, words

WORD = re.compile(r"(?i)\bs/b\b|[^\W\d_]+")
POSTAL_CODE = re.compile(
    r"(?<![\w/-])(?:\d{5,6}(?:-\d{4})?|\d{4}(?= \w\w)|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)(?![\w/-])"
)
_HOUSE_NUMBER = re.compile(
    r"\W{0,2}(?:([^\W\d]+)[ .,:-]*(?:no[ .:]*)?)?#?(?:[a-z]{1,3}[-.]?){0,2}\d{1,6}(?!\d)", re.IGNORECASE
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|rd)\b")


def plain_words(text: str) -> list[str]:
    return WORD.findall(_ORDINAL.sub("", text.lower()))


def has_word(group: str, text: str) -> bool:
    return not words(group).isdisjoint(plain_words(text))


def names_a_street(text: str) -> bool:
    return has_word("street words", text) or any(
        one.endswith(tuple(words("street endings"))) for one in plain_words(text)
    )


def names_a_region(text: str) -> bool:
    own = plain_words(text)
    phrases = {*(one for one in own if len(one) > 3), *map(" ".join, pairwise(own))}
    return any(
        not phrases.isdisjoint(known)
        for known in (words("regions"), names("countries").keys() & phrases, names("us-states").keys() & phrases)
    )


def has_house_number(text: str) -> bool:
    number = _HOUSE_NUMBER.match(text)
    return number is not None and (len(number[1] or "") < 3 or number[1].lower() in words("house number words"))


def has_postal_code(address: str) -> bool:
    """A long house number is none."""
    number = _HOUSE_NUMBER.match(address)
    return POSTAL_CODE.search(address, number.end() if number and has_house_number(address) else 1) is not None
