"""Values that stay text: names, phone numbers, addresses on the web; and yes or no."""

import re
from functools import lru_cache

from ontobase.values.model import Url
from ontobase.values.reading import Reading
from ontobase.values.words import words

_ASIDE = re.compile(r"\s*\([^()]*\)")
_QUALIFIED_ANSWER = re.compile(r"([^\W\d]{2,4})(?:[,;] | [(–-] ?)[^\W\d]")
_PHONE = re.compile(r"\+?[\d\s()./\-–‑]+(?:\s?(?:x|ext\.?)\s?\d{1,6})?", re.IGNORECASE)
_EMAIL = re.compile(r"(?:mailto:)?([^\s@<>]+)@([^\s@<>.]+(?:\.[^\s@<>.]+)+)")
_URL = re.compile(r"(?:https?://|ftp://)?[^\s/.<>\"]+(?:\.[^\s/.<>\"]+)+(?:/[^\s<>\"]*)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """Whether a text only says that there is no value, as `n/a` and `-` do."""
    return not any(map(str.isalnum, text)) or text.lower().strip(" .()") in words("placeholders")


def read_text(text: str) -> list[Reading]:
    return [Reading(text.replace("\n", " ").replace("\t", " ").replace("\xa0", " "))] if text else []


def read_person(text: str) -> list[Reading]:
    """A name without what stands in brackets: a nickname, a maiden name, a spouse."""
    return read_text((_ASIDE.sub("", text) if "(" in text else text).strip())


def read_boolean(text: str) -> list[Reading]:
    answer = text.lower().rstrip(".")
    if qualified := _QUALIFIED_ANSWER.match(answer):
        answer = qualified[1]
    if answer.removeprefix("not ") in words("granted"):
        return [Reading(not answer.startswith("not "))]
    return [Reading(group == "yes") for group in ("yes", "no") if answer in words(group)]


def read_email(text: str) -> list[Reading]:
    address = _EMAIL.fullmatch(text)
    return [Reading(f"{address[1]}@{address[2].lower()}")] if address else []


def read_url(text: str) -> list[Reading]:
    return [Reading(Url(text))] if _URL.fullmatch(text) else []


def read_phone(text: str) -> list[Reading]:
    digits = sum(map(str.isdecimal, text))
    return [Reading(text)] if _PHONE.fullmatch(text) and 6 <= digits <= 20 else []


@lru_cache(maxsize=4096)
def international_phone(text: str, region: str | None) -> str:
    """The number in E.164, or as it was written where its country or area code is not known."""
    dialled = re.sub(r"^00(?=[1-9]\d{0,2} )", "+", text)
    if region is None and "+" not in dialled:
        return text
    import phonenumbers

    try:
        number = phonenumbers.parse(dialled, region)
    except phonenumbers.NumberParseException:
        return text
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return text
    extension = f";ext={number.extension}" if number.extension else ""
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) + extension
