"""Run an ontology's examples."""

import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal, InvalidOperation

from ontobase import readers
from ontobase.errors import Mistake, SourceError
from ontobase.ontology.model import Class, FrameExample, Ontology, Property, RecordExample
from ontobase.output import to_json
from ontobase.pipeline.extractor import Extractor, Options
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.finder import Finder
from ontobase.recognize.front.roles import with_roles
from ontobase.recognize.interpret import Interpreter
from ontobase.recognize.reader import Reader
from ontobase.recognize.recognizer import recognize
from ontobase.recognize.targets import Shape, lay_out
from ontobase.sources import from_content
from ontobase.values.model import Amount, Value, spell


def failed_examples(ontology: Ontology) -> list[Mistake]:
    """Raises `OntologyError` for a pattern that is only wrong once it is put together, or for a wrong catalogue."""
    if (ontology.validation or ontology.stencils) and ontology.classes:
        Extractor(ontology, Options())
    # Not every class with its nested and inherited properties, which would take minutes in a large vocabulary.
    shapes = [lay_out(ontology, ontology.record_class())] if ontology.classes else []
    for cls in list(ontology.classes.values())[1:]:
        if own := {prop.name: prop for prop in cls.own_properties if prop.frame.phrases}:
            shapes.append(_alone(own))
    for shape in shapes:
        for searches in Finder(shape).searches.values():
            for search in searches:
                search.pattern.find("", 1)
    return [mistake for example in ontology.examples for mistake in failures_of(ontology, example)]


def _alone(properties: dict[str, Property]) -> Shape:
    cls = Class("Example", "", properties)
    return lay_out(Ontology("example", {cls.name: cls}), cls)


def failures_of(ontology: Ontology, example: FrameExample | RecordExample) -> list[Mistake]:
    try:
        run = (
            _frame_problems(ontology, example)
            if isinstance(example, FrameExample)
            else _record_problems(ontology, example)
        )
        problems = list(run)
    except SourceError as error:
        problems = [f"the example cannot be read: {error.detail}"]
    remedy = "Mend the ontology or the example."
    return [Mistake(example.position.file, example.position.line, problem, remedy) for problem in problems]


def _frame_problems(ontology: Ontology, example: FrameExample) -> Iterator[str]:
    found = [one.value for one in _found(ontology, example) if one.value is not None]
    name, spelled = example.frame.name, ", ".join(repr(spell(value)) for value in found)
    if not example.wanted and found:
        yield f"{name} finds {spelled} in the counter-example {example.text!r}"
    elif example.wanted and not found:
        yield f"{name} finds nothing in the example {example.text!r}"
    elif example.expected is not None and not any(_is_spelled(value, example.expected) for value in found):
        yield f"{name} finds {spelled} in {example.text!r}, not {example.expected!r}"


def _found(ontology: Ontology, example: FrameExample) -> list[Candidate]:
    """What would be taken from the text or, where the frame has only weak patterns for it, what a label would get."""
    frame = example.frame
    finder = Finder(_alone({frame.name: Property(frame.name, "", frame)}))
    document = next(readers.read(example.text, format="text"))
    reader = Reader(finder, document, Interpreter(document, None, ontology.locale))
    recognition = recognize(reader)
    if frame.role:
        return [one for one in with_roles(recognition, []) if one.score > 0]
    candidates = recognition.candidates
    firm = [one for one in candidates if one.score > 0]
    is_bare = frame.base is None and all(phrase.weak for phrase in frame.phrases)
    if firm or not (example.wanted or is_bare) or any(one.has("unless") for one in candidates):
        return firm
    labelled = reader.in_field(finder.targets[0], 0, 0, len(document.lines[0]), [], "label")
    return [one for one in labelled if one.recognized or not frame.finds_values]


def _is_spelled(value: Value, expected: str) -> bool:
    return _same(expected, spell(value)) or (isinstance(value, Amount) and _same(expected, spell(value.value)))


def _record_problems(ontology: Ontology, example: RecordExample) -> Iterator[str]:
    records = Extractor(ontology, Options()).extract(from_content(example.text, "example", None)).records
    found = [json.loads(to_json(record), parse_int=str, parse_float=str) for record in records]
    if len(found) != len(example.records):
        yield f"the example gives {len(found)} records, not {len(example.records)}"
        return
    for number, (expected, record) in enumerate(zip(example.records, found, strict=True), 1):
        for name, value in expected.items():
            if not _same(value, record.get(name)):
                got, wanted = (
                    json.dumps(one, ensure_ascii=False) if one else "nothing" for one in (record.get(name), value)
                )
                yield f"in record {number} of the example, {name} is {got}, not {wanted}"


def _same(expected: object, found: object) -> bool:
    """An example's values are all text, and its records may leave properties out."""
    if isinstance(expected, Mapping):
        return isinstance(found, Mapping) and all(_same(value, found.get(name)) for name, value in expected.items())
    if isinstance(expected, list):
        items: Iterable[object] = found if isinstance(found, list) else ()
        return len(expected) == len(list(items)) and all(map(_same, expected, items))
    if isinstance(found, bool):
        return str(expected).lower() == spell(found)
    try:
        return expected == found or (str(expected)[0] != "0" and Decimal(str(expected)) == Decimal(str(found)))
    except (InvalidOperation, IndexError):
        return False
