"""Resolve the frames of one file: what they refine, and what their patterns refer to."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import count

import regex

from ontobase import bundled, values
from ontobase.errors import OntologyError, did_you_mean
from ontobase.ontology import patterns
from ontobase.ontology.lexicons import ExpandIri, find_lexicon, inline_lexicon, read_lexicon
from ontobase.ontology.model import Entry, Frame, FrameExample, Phrase, Range, Recognizer
from ontobase.ontology.schema import FrameSpec, LexiconSpec, PhraseSpec
from ontobase.ontology.specs import Key
from ontobase.ontology.yaml_file import YamlFile
from ontobase.values.checksums import Checksum
from ontobase.values.units import is_unit

ENTRY_POINT_GROUP = "ontobase.frames"
MAX_PATTERN_LENGTH = 500_000

Siblings = Mapping[str, Callable[[], Frame | None]]
"""The other properties of a class, each resolved when it is asked for."""


class FrameScope:
    """The frames and lexicons that one file can name."""

    def __init__(
        self, file: YamlFile, expand_iri: ExpandIri, recognizers: Mapping[str, Recognizer], label: str
    ) -> None:
        """`label` starts the names of its patterns' groups, and no other file of the ontology has the same."""
        self.label = label
        self.file = file
        self.expand_iri = expand_iri
        self.recognizers = recognizers
        self.frame_specs: Mapping[str, FrameSpec] = {}
        self.lexicon_specs: Mapping[str, LexiconSpec] = {}
        self.imports: list[FrameScope] = []
        self.examples: list[FrameExample] = []
        self.lexicon_files: dict[str, tuple[Entry, ...]] = {}
        """What was read from files, by the name that asked for it."""
        self._frames: dict[Key, Frame] = {}
        self._open: list[Key] = []
        self._groups = count()

    def resolve(self, spec: FrameSpec, key: Key, siblings: Siblings | None = None) -> Frame | None:
        """The frame that is declared at `key`, or None while it is still being resolved."""
        if key not in self._frames and key not in self._open:
            self._open.append(key)
            self._frames[key] = _FrameResolver(self, spec, key, siblings or {}).frame()
            self._open.pop()
        return self._frames.get(key)

    def declared_frame(self, name: str) -> Frame | None:
        if name in self.frame_specs and (frame := self.resolve(self.frame_specs[name], ("frames", name))):
            return frame
        return next(filter(None, (scope.declared_frame(name) for scope in self.imports)), None)

    def frame(self, name: str) -> Frame | None:
        if name in self.recognizers:
            return Frame(name, recognizer=self.recognizers[name])
        return self.declared_frame(name) or bundled_frame(name)

    def lexicon(self, name: str) -> tuple[Entry, ...] | None:
        spec = self.lexicon_specs.get(name)
        if isinstance(spec, list):
            return inline_lexicon(spec, self.file, ("lexicons", name), self.expand_iri)
        if name in self.lexicon_files:
            return self.lexicon_files[name]
        path = find_lexicon(spec or name, self.file.path.parent)
        if path and self.file.may_read(path):
            self.lexicon_files[name] = read_lexicon(YamlFile(path, self.file.mistakes), self.expand_iri)
            return self.lexicon_files[name]
        return next((found for scope in self.imports if (found := scope.lexicon(name)) is not None), None)

    def require_lexicon(self, name: str, key: Key) -> tuple[Entry, ...]:
        lexicon = self.lexicon(name)
        if lexicon is None:
            self.file.report(
                key,
                f"there is no lexicon {name!r}",
                f"List its entries in [brackets], declare it under `lexicons`, or put {name}.txt beside this file.",
            )
        return lexicon or ()

    def report_unknown_frame(self, name: str, key: Key, siblings: Siblings) -> None:
        if (name in self.frame_specs or name in siblings) and any(key[-1:] == (name,) for key in self._open):
            self.file.report(key, f"{name!r} is defined by itself", "Break the circle of references.")
        else:
            known = [*self.frame_specs, *self.lexicon_specs, *siblings, *bundled_frame_names()]
            self.file.report(key, f"there is no frame {name!r}", did_you_mean(name, set(known)))

    def phrase(self, written: str | None, key: Key) -> Phrase | None:
        """A pattern that belongs to no frame."""
        return _FrameResolver(self, FrameSpec(), key, {}).bare_phrase(written, key)

    def new_group(self) -> str:
        return f"_{self.label}_{next(self._groups)}"


@cache
def bundled_frame_names() -> list[str]:
    return sorted(path.stem for path in bundled.FRAMES.glob("*.yaml"))


def bundled_frame(name: str) -> Frame | None:
    return _bundled(name) if name in bundled_frame_names() else None


@cache
def _bundled(name: str) -> Frame | None:
    file = YamlFile(bundled.FRAMES / f"{name}.yaml", [])
    scope = FrameScope(file, lambda iri, *_: iri, {}, name.replace("-", "_"))
    frame = scope.resolve(file.read(FrameSpec), ())
    if file.mistakes:
        raise OntologyError(file.mistakes)
    return frame


def _plugin_frame(name: str) -> Frame | None:
    """The frame that an installed package offers. Its code is first imported when it is run."""
    from importlib.metadata import entry_points

    for point in entry_points(group=ENTRY_POINT_GROUP, name=name):
        load = cache(point.load)
        return Frame(name, recognizer=partial(lambda load, line: load()(line), load))
    return None


class _FrameResolver:
    """One frame's declaration, on its way to a `Frame`."""

    def __init__(self, scope: FrameScope, spec: FrameSpec, key: Key, siblings: Siblings) -> None:
        self.scope = scope
        self.file = scope.file
        self.spec = spec
        self.key = key
        self.siblings = siblings
        self.name = str(key[-1]) if key else self.file.path.stem

    def frame(self) -> Frame:
        spec, base = self.spec, self._base()
        inherited = base or Frame("")
        read_as = spec.type or inherited.read_as
        kind = "date" if read_as == "datetime" else read_as
        frame = Frame(
            name=self.name,
            type=kind,
            base=base,
            keywords=self._words("keywords", spec.keywords),
            hints=self._words("hints", spec.hints) + inherited.keywords + inherited.hints,
            unless=self._words("unless", spec.unless) + inherited.unless,
            needs_keyword=spec.needs_keyword if "needs_keyword" in spec.given else inherited.needs_keyword,
            range=self._range(kind, spec.range) if spec.range else inherited.range,
            unit=self._unit(kind, spec.unit) if spec.unit else inherited.unit,
            keeps_time=read_as == "datetime",
            less=self._adjectives("less", kind, spec.less),
            more=self._adjectives("more", kind, spec.more),
            role=spec.role or inherited.role,
            stated_as=tuple(spec.stated_as) or inherited.stated_as,
            noise=(*inherited.noise, *self._noise()),
        )
        self._check_role(frame)
        frame = self._with_values(frame, inherited)
        self._collect_examples(frame)
        return frame

    def _noise(self) -> Iterator[Phrase]:
        phrases = (self.bare_phrase(one, (*self.key, "noise", index)) for index, one in enumerate(self.spec.noise))
        return filter(None, phrases)

    def bare_phrase(self, written: str | None, key: Key) -> Phrase | None:
        pattern, exceptions = self._expand(written, key, may_be_empty=False)
        return Phrase(pattern, self.file.position(key), exceptions=exceptions) if pattern else None

    def _check_role(self, frame: Frame) -> None:
        if self.spec.noise and frame.role != "title":
            self.file.report(
                (*self.key, "noise"), "only a document's title has `noise`", "Use `frame: document-title`."
            )
        if self.spec.stated_as and not frame.role:
            self.file.report((*self.key, "stated_as"), "`stated_as` needs a `role`", "Add `role: property`.")
        if frame.role == "date" and frame.type != "date":
            self.file.report(self.key, "the role of date needs the type date", "Use `frame: document-date`.")

    def _base(self) -> Frame | None:
        name = self.spec.frame
        if name is None:
            return bundled_frame(str(self.spec.type)) if self.spec.type not in (None, "text") and self.key else None
        base = self.scope.frame(name) or _plugin_frame(name)
        if base is None:
            self.scope.report_unknown_frame(name, (*self.key, "frame"), {})
        return base

    def _with_values(self, frame: Frame, inherited: Frame) -> Frame:
        """Own patterns and lexicons replace the inherited ones; context with no pattern narrows what there is."""
        spec = self.spec
        if spec.pattern is not None or spec.values or spec.lexicon is not None:
            phrases = self._phrases(spec, self.key) if spec.pattern is not None else []
            for index, phrase in enumerate(spec.values):
                phrases += self._phrases(phrase, (*self.key, "values", index))
            frame = replace(frame, phrases=tuple(phrases), lexicon=self._lexicon())
        else:
            frame = replace(
                frame, phrases=inherited.phrases, lexicon=inherited.lexicon, recognizer=inherited.recognizer
            )
        if spec.pattern is None and any((spec.preceded_by, spec.followed_by, spec.exception, spec.checksum, spec.weak)):
            return replace(frame, phrases=tuple(self._narrowed(frame, spec, self.key)), lexicon_is_searched=False)
        return replace(frame, lexicon_is_searched=bool(spec.lexicon) or inherited.lexicon_is_searched)

    def _lexicon(self) -> tuple[Entry, ...]:
        spec, key = self.spec.lexicon, (*self.key, "lexicon")
        if spec is None:
            return ()
        if isinstance(spec, str):
            return self.scope.require_lexicon(spec, key)
        return inline_lexicon(spec, self.file, key, self.scope.expand_iri)

    def _phrases(self, spec: PhraseSpec, key: Key) -> list[Phrase]:
        if not spec.pattern:
            self.file.report(key, "'pattern' is missing or empty", "Write a regular expression, or '{frame}'.")
            return []
        whole = patterns.REFERENCE.fullmatch(spec.pattern)
        if whole and whole[1]:
            referred = self._referred(whole[1], (*key, "pattern"))
            return self._narrowed(referred, spec, key) if referred else []
        pattern, exceptions = self._expand(spec.pattern, (*key, "pattern"), may_be_empty=False)
        return [
            self._in_context(Phrase(pattern, self.file.position((*key, "pattern")), exceptions=exceptions), spec, key)
        ]

    def _narrowed(self, frame: Frame, spec: PhraseSpec, key: Key) -> list[Phrase]:
        """A frame's own phrases, under the context and exception of `spec`."""
        position = self.file.position(key)
        if not frame.phrases and not frame.lexicon:
            self.file.report(key, "there is no pattern for this context", "Add `pattern`, `lexicon` or `frame`.")
            return []
        if (spec.preceded_by or spec.followed_by) and not patterns.marks_its_value(frame):
            pattern, exceptions = patterns.embed(frame, self.scope.new_group())
            return [self._in_context(Phrase(pattern, position, exceptions=exceptions), spec, key)]
        listed = [Phrase(patterns.lexicon_pattern(frame.lexicon), position)] if frame.searched_lexicon else []
        return [self._in_context(phrase, spec, key) for phrase in (*listed, *frame.phrases)]

    def _in_context(self, phrase: Phrase, spec: PhraseSpec, key: Key) -> Phrase:
        before, of_before = self._expand(spec.preceded_by, (*key, "preceded_by"))
        after, of_after = self._expand(spec.followed_by, (*key, "followed_by"))
        exception, _ = self._expand(spec.exception, (*key, "except"))
        tests = (exception, spec.checksum and Checksum(spec.checksum))
        own = tuple((patterns.VALUE_GROUP, test) for test in tests if test)
        is_own = phrase.rule == "pattern" and "properties" not in self.key
        return phrase._replace(
            rule=self.name if is_own else phrase.rule,
            preceded_by=before + phrase.preceded_by,
            followed_by=phrase.followed_by + after,
            exceptions=phrase.exceptions + of_before + of_after + own,
            weak=spec.weak or (phrase.weak and not before and not after),
        )

    def _expand(self, written: str | None, key: Key, *, may_be_empty: bool = True) -> tuple[str, patterns.Exceptions]:
        """A pattern with its references filled in, and the exceptions that they bring."""
        if not written or not self._is_valid(written, key, may_be_empty):
            return "", ()
        exceptions: list[tuple[str, str]] = []

        def fill(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0]
            frame = self._referred(match[1], key)
            pattern, brought = patterns.embed(frame, self.scope.new_group()) if frame else ("", ())
            exceptions.extend(brought)
            return pattern

        pattern = patterns.scoped(patterns.REFERENCE.sub(fill, written))
        if len(pattern) > MAX_PATTERN_LENGTH:
            self.file.report(key, f"with its references this pattern is over {MAX_PATTERN_LENGTH:,} long", "Split it.")
            return "", ()
        return pattern, tuple(exceptions)

    def _is_valid(self, written: str, key: Key, may_be_empty: bool) -> bool:
        if self.file.path.parent in (bundled.FRAMES, bundled.ONTOLOGIES):
            return True  # They are tested, and compiling them twice would slow every start.
        # A stand-in of the same length keeps the position of an error right.
        probe = patterns.REFERENCE.sub(lambda match: "x" * len(match[0]) if match[1] else match[0], written)
        try:
            matches_nothing = regex.compile(probe).fullmatch("") is not None
        except (regex.error, RecursionError, OverflowError) as error:
            self.file.report(
                key, f"the pattern '{written}' is not valid: {error}", "Close each bracket, or put \\ before it."
            )
            return False
        if "\b" in written:
            self.file.report(key, "in double quotes YAML reads \\b as a backspace", "Use single quotes.")
        elif matches_nothing and not may_be_empty:
            self.file.report(key, f"the pattern '{written}' matches an empty text", "Use + for *, or drop a ? or |.")
        return True

    def _referred(self, name: str, key: Key) -> Frame | None:
        frame = self.scope.frame(name) or (self.siblings[name]() if name in self.siblings else None)
        if frame is None and (lexicon := self.scope.lexicon(name)) is not None:
            return Frame(name, lexicon=lexicon) if lexicon else None
        if frame is None:
            self.scope.report_unknown_frame(name, key, self.siblings)
        elif not frame.phrases and not frame.lexicon:
            self.file.report(key, f"{{{name}}} has no pattern or lexicon", "Write a pattern in its place, such as .+")
            return None
        return frame

    def _words(self, field: str, written: list[str]) -> tuple[str, ...]:
        """Keywords, where '{name}' stands for all the entries of a lexicon."""
        words: list[str] = []
        for index, word in enumerate(written):
            key, reference = (*self.key, field, index), patterns.REFERENCE.fullmatch(word)
            if reference and reference[1]:
                frame = self._referred(reference[1], key)
                words += patterns.spellings(frame.lexicon) if frame else []
            elif word.strip():
                words.append(word)
            else:
                self.file.report(key, "a keyword is empty", "Remove it.")
        return tuple(words)

    def _adjectives(self, field: str, kind: str, written: list[str]) -> tuple[str, ...]:
        if written and kind not in values.RANGE_EXAMPLES:
            self.file.report((*self.key, field), f"{kind} values have no order", "Add a frame such as `integer`.")
        return self._words(field, written)

    def _range(self, kind: str, written: str) -> Range | None:
        low, dots, high = (part.strip() for part in written.partition(".."))
        ends = [
            open_end if text in ("", "*") else values.range_end(kind, text)
            for text, open_end in ((low, -math.inf), (high, math.inf))
        ]
        if kind not in values.RANGE_EXAMPLES:
            self.file.report((*self.key, "range"), f"{kind} values have no range", "Add a frame such as `integer`.")
        elif not dots or ends[0] is None or ends[1] is None or ends[0] > ends[1]:
            remedy = f"Write the lowest and the highest value, such as {values.RANGE_EXAMPLES[kind]}; * is no limit."
            self.file.report((*self.key, "range"), f"{written!r} is not a range", remedy)
        else:
            return Range(ends[0], ends[1], written)
        return None

    def _unit(self, kind: str, written: str) -> str | None:
        remedies = {
            "money": "Write a currency code, such as USD.",
            "quantity": "Write a unit such as kg, mi or kWh.",
            "duration": "Write a unit of time, such as minutes.",
        }
        if kind not in remedies:
            self.file.report((*self.key, "unit"), f"{kind} values have no unit", "Use the frame `quantity` or `money`.")
        elif not is_unit(kind, written):
            self.file.report((*self.key, "unit"), f"{written!r} is not a known unit", remedies[kind])
        else:
            return written
        return None

    def _collect_examples(self, frame: Frame) -> None:
        for index, example in enumerate(self.spec.examples):
            position = self.file.position((*self.key, "examples", index))
            self.scope.examples.append(FrameExample(frame, example.text, example.value, True, position))
        for index, text in enumerate(self.spec.counter_examples):
            position = self.file.position((*self.key, "counter_examples", index))
            self.scope.examples.append(FrameExample(frame, text, None, False, position))
