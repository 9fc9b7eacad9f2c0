"""Write the two long word lists that tell a person's name from other capitalised words.

Usage: python scripts/catalogue_words.py /usr/share/dict/american-english-small

It needs Faker, and Debian's wamerican-small.
"""

import pkgutil
import sys
import textwrap
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import regex

from ontobase import bundled

GIVEN = "The given names of Faker's locales (MIT licence; copyright Daniele Faraglia and contributors)."
COMMON = "The lower-case words of SCOWL at size 35 (copyright 2000-2011 Kevin Atkinson; its licence is in NOTICE)."


def given_names() -> set[str]:
    found: set[str] = set()
    for locale in pkgutil.iter_modules(import_module("faker.providers.person").__path__):
        provider = import_module(f"faker.providers.person.{locale.name}").Provider
        for group in ("first_names", "first_names_male", "first_names_female", "first_romanized_names"):
            if isinstance(names := getattr(provider, group, ()), Iterable):
                found.update(name.lower() for name in names if regex.fullmatch(r"\p{Lu}\p{Ll}{2,11}", name))
    return found


def common_words(dictionary: Path) -> set[str]:
    """Without plurals, which `is_common` knows by their singulars."""
    words = set(regex.findall(r"(?m)^\p{Ll}{2,}$", dictionary.read_text("utf-8")))
    return {word for word in words if not (word.endswith("s") and word[:-1] in words)}


def write(name: str, credit: str, words: set[str]) -> None:
    text = textwrap.fill(" ".join(sorted(words)), 160)
    path = bundled.FRAMES / "catalogue" / f"{name}.txt"
    path.write_text(f"# Written by scripts/catalogue_words.py. {credit}\n{text}\n", "utf-8")


if __name__ == "__main__":
    write("common-words", COMMON, common_words(Path(sys.argv[1])))
    write("given-names", GIVEN, given_names())
