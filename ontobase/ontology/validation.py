"""What an ontology declares under `validation`. `records/validation.py` carries it out."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import regex

from ontobase.ontology.dotted import properties_at
from ontobase.ontology.model import Checks, Class, Position, Range, Validation
from ontobase.ontology.schema import ChecksSpec, ValidationSpec
from ontobase.ontology.specs import Key
from ontobase.ontology.yaml_file import YamlFile

LEARNT = "learnt"
COMBINERS: dict[str, Callable[[Collection[float]], float]] = {"average": fmean, "minimum": min, "maximum": max}

_CHECKS = ("length", "dictionary", "phrases", "pattern")
_KEPT_AS_WRITTEN = ("text", "title", "person", "email", "url", "year", "integer")
_NUMBER = r"\d{1,9}(?:\.\d+)?|\.\d+"
_RANGE = re.compile(rf"({_NUMBER})(?:\s*\.\.\s*({_NUMBER}|\*))?")


def read_pattern(file: YamlFile, key: Key, written: str | None) -> regex.Pattern[str] | None:
    try:
        return None if written is None else regex.compile(written)
    except (regex.error, RecursionError, OverflowError) as error:
        file.report(key, f"not a regular expression: {error}", "Put a \\ before a bracket that stands for itself.")
        return None


def read_validation(file: YamlFile, spec: ValidationSpec, classes: Mapping[str, Class]) -> Validation:
    reader = _Reader(file, spec, classes)
    if not (re.fullmatch(_NUMBER, spec.review_below) and float(spec.review_below) <= 1):
        problem = f"{spec.review_below!r} is not a confidence"
        file.report(("validation", "review_below"), problem, "Write a number from 0 to 1, such as 0.7.")
        spec.review_below = "0"
    return Validation(
        {path: reader.checks(path, own) for path, own in spec.properties.items()},
        spec.combine,
        float(spec.review_below),
        reader.beside("catalogue", spec.catalogue),
        reader.beside("word_list", spec.word_list),
    )


@dataclass(frozen=True)
class _Reader:
    file: YamlFile
    spec: ValidationSpec
    classes: Mapping[str, Class]

    def beside(self, key: str, name: str | None) -> tuple[Path, Position] | None:
        if name is None:
            return None
        if not (path := self.file.path.parent / name).is_file() or not self.file.may_read(path):
            self.file.report(("validation", key), f"there is no file {name!r}", "Give its path from this file.")
        return path, self.file.position(("validation", key))

    def checks(self, path: str, spec: ChecksSpec) -> Checks:
        key = ("validation", "properties", path)
        named = properties_at(path, self.classes, self.file, key)
        learnt = frozenset(name for name in _CHECKS if getattr(spec, name) in (LEARNT, [LEARNT]))
        for name in learnt if any(prop.frame.type not in _KEPT_AS_WRITTEN for prop in named) else ():
            problem = f"{name} cannot be learnt for {path}, which a catalogue may spell in another way"
            self.file.report((*key, name), problem, "Give the property a `range`, or state the check.")
        for name in learnt if not self.spec.catalogue else ():
            self.file.report((*key, name), f"{name} has nothing to be learnt from", "Name a `catalogue`.")
        if spec.dictionary and not (learnt & {"dictionary"} or self.spec.catalogue or self.spec.word_list):
            self.file.report((*key, "dictionary"), "there is no dictionary", "Name a `word_list` or a `catalogue`.")
        return Checks(
            self.file.position((*key, "column")),
            spec.column,
            spec.separator,
            spec.combine,
            learnt,
            self._range(spec.length, (*key, "length"), float("inf"), "characters, such as 10..200"),
            self._range(spec.dictionary, (*key, "dictionary"), 1, "shares, such as 0.6..1"),
            () if "phrases" in learnt else tuple(spec.phrases),
            None if "pattern" in learnt else read_pattern(self.file, (*key, "pattern"), spec.pattern),
        )

    def _range(self, written: str | None, key: Key, most: float, example: str) -> Range | None:
        if written is None or written == LEARNT:
            return None
        if match := _RANGE.fullmatch(written.strip()):
            low, high = float(match[1]), most if match[2] == "*" else float(match[2] or match[1])
            if low <= high <= most:
                return Range(low, high, written)
        self.file.report(key, f"{written!r} is not a range", f"Write {LEARNT}, or a range of {example}.")
        return None
