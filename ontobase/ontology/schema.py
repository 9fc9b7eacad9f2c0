"""The keys of an ontology file. Validation and the JSON Schema for editors both come from these models."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from ontobase.ontology.model import Extent, Role
from ontobase.values import ValueType

# ontobase reads every scalar as text, but an editor's YAML parser sees 007 as a number and No as a boolean.
Text = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]


def _shorthand(key: str) -> Any:
    """Let a plain text stand for a mapping with that one key."""
    return lambda written: {key: written} if isinstance(written, str) else written or {}


def _as_list(written: object) -> object:
    return [written] if isinstance(written, str) else written


def _as_entry(written: object) -> object:
    if isinstance(written, list) and written:
        return {"name": written[0], "synonyms": written[1:]}
    return {"name": written} if isinstance(written, str) else written


def _as_form_field(written: object) -> object:
    return {"captions": written} if isinstance(written, str | list) else written or {}


def _as_lexicon(written: object) -> object:
    return {"source": written} if isinstance(written, str) else {"entries": written}


Texts = Annotated[list[Text], BeforeValidator(_as_list, json_schema_input_type=list[Text] | Text)]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class EntrySpec(Spec):
    name: Text = Field(description="The value that records get.")
    synonyms: Texts = Field([], description="Other spellings.")
    iri: str | None = Field(None, description="Written to RDF in place of the name.")


Entries = list[Annotated[EntrySpec, BeforeValidator(_as_entry, json_schema_input_type=Text | list[Text] | EntrySpec)]]


class LexiconSpec(Spec):
    source: str | None = None
    entries: Entries = []


Lexicon = Annotated[LexiconSpec, BeforeValidator(_as_lexicon, json_schema_input_type=str | Entries)]


class PhraseSpec(Spec):
    pattern: Text | None = Field(None, description="A regular expression; {name} refers to a frame or lexicon.")
    preceded_by: Text | None = Field(None, description="A pattern that must end where the value starts.")
    followed_by: Text | None = Field(None, description="A pattern that must start where the value ends.")
    exception: Text | None = Field(None, alias="except", description="A pattern that the value must not contain.")
    checksum: Literal["luhn", "iban"] | None = Field(None, description="The check digits that a value must have.")
    weak: bool = Field(False, description="A match counts only with a keyword, a label or a list to support it.")


class FrameExampleSpec(Spec):
    text: Text
    value: Text | None = Field(None, description="The value that must be read, as JSON Lines would spell it.")


class FrameSpec(PhraseSpec):
    description: str = ""
    frame: str | None = Field(None, description="The frame to use or refine.")
    type: ValueType | None = Field(None, description="How matched text becomes a value.")
    values: list[
        Annotated[PhraseSpec, BeforeValidator(_shorthand("pattern"), json_schema_input_type=Text | PhraseSpec)]
    ] = Field([], description="Several patterns, each with its own context.")
    lexicon: Lexicon | None = Field(None, description="Known values: a list, or the name of a lexicon.")
    keywords: Texts = Field([], description="Words that stand near a value, or label it.")
    hints: Texts = Field([], description="Second-choice keywords, which give way to any of `keywords`.")
    unless: Texts = Field([], description="Words that show a value to be something else.")
    keeps_time: bool = Field(False, description="Keep the time of day that a date's pattern or cell holds.")
    needs_keyword: bool = Field(False, description="Take a value only with a keyword or label.")
    range: str | None = Field(None, description="The plausible values, such as 1900..2030 or 08:00..20:00.")
    unit: str | None = Field(None, description="The unit of bare numbers, to which quantities are converted.")
    role: Role | None = Field(None, description="What the value is to its document or article, such as its title.")
    less: Texts = Field([], description="For questions: adjectives for a low value, such as cheap.")
    more: Texts = Field([], description="For questions: adjectives for a high value, such as expensive.")
    stated_as: Texts = Field([], description="With a role: the properties of a file that may hold the value.")
    noise: Texts = Field([], description="With the role of title: patterns to cut out of it, such as course codes.")
    examples: list[
        Annotated[FrameExampleSpec, BeforeValidator(_shorthand("text"), json_schema_input_type=Text | FrameExampleSpec)]
    ] = Field([], description="Texts in which `check` must find a value.")
    counter_examples: Texts = Field([], description="Texts in which `check` must find none.")


class PropertySpec(FrameSpec):
    nested: str | None = Field(None, alias="class", description="The class of the records that this property holds.")
    count: Text = Field("0..1", description="How many values a record has: 1, 0..1, 0..*, 1..* or 2..5.")
    iri: str | None = None


class ClassSpec(Spec):
    description: str = ""
    iri: str | None = None
    extends: str | None = Field(None, description="The superclass, whose properties this class has too.")
    key: Texts = Field([], description="Records that agree on these properties are one thing.")
    keywords: Texts = Field([], description="Words that show a text to be about this class.")
    properties: dict[
        str,
        Annotated[PropertySpec, BeforeValidator(_shorthand("frame"), json_schema_input_type=str | PropertySpec | None)],
    ] = {}


class RecordExampleSpec(Spec):
    text: str = Field(description="A document, as plain text or HTML.")
    records: list[dict[str, Any]] = Field(description="The records that it must give; other properties are ignored.")


Combination = Literal["average", "minimum", "maximum"]


class ChecksSpec(Spec):
    length: Text | None = Field(None, description="A range of characters, or learnt.")
    dictionary: Text | None = Field(None, description="A range for the share of dictionary words, or learnt.")
    phrases: Texts = Field([], description="Phrases of which a value must hold one, or learnt.")
    pattern: Text | None = Field(None, description="A regular expression for the whole value, or learnt.")
    combine: Combination = Field("minimum", description="How the results of these checks become one.")
    column: Text | None = Field(None, description="The catalogue's column. The property's name if absent.")
    separator: Text | None = Field(None, description="What parts several values in a cell of that column.")


class ValidationSpec(Spec):
    catalogue: str | None = Field(None, description="A data file of right records, to learn checks from.")
    word_list: str | None = Field(None, description="A text file of dictionary words.")
    combine: Combination = Field("minimum", description="How the properties' confidences become the record's.")
    review_below: Text = Field("0.5", description="A record whose confidence is lower is marked _review.")
    properties: dict[
        str,
        Annotated[ChecksSpec, BeforeValidator(lambda one: one or {}, json_schema_input_type=ChecksSpec | None)],
    ] = {}


class FormFieldSpec(Spec):
    captions: Texts = Field([], description="The captions of its boxes. The property's name if absent.")
    pattern: Text | None = Field(None, description="Picks the values out of the field's text.")


class FormSpec(Spec):
    named: Texts = Field([], description="Names of which the form's page bears one. Its own name if absent.")
    fields: dict[
        str,
        Annotated[
            FormFieldSpec,
            BeforeValidator(_as_form_field, json_schema_input_type=Text | list[Text] | FormFieldSpec | None),
        ],
    ] = {}
    other_captions: Texts = Field([], description="Captions that end a field, where no number or rule shows that.")


class LayoutFieldSpec(Spec):
    at: Text | None = Field(None, description="It begins where this pattern first matches.")
    after: Text | None = Field(None, description="It begins after the first match of this pattern.")
    follows: str | None = Field(None, description="It begins after that field.")
    before: Text | None = Field(None, description="It ends where this pattern matches.")
    extent: Extent | None = Field(None, description="It ends with its line, with its section or at a change of font.")
    pattern: Text | None = Field(None, description="Picks the values out of the field's text.")


class LayoutSpec(Spec):
    samples: Texts = Field([], description="Documents that have this layout, or folders of them.")
    fields: dict[
        str,
        Annotated[
            LayoutFieldSpec, BeforeValidator(lambda one: one or {}, json_schema_input_type=LayoutFieldSpec | None)
        ],
    ] = {}


class OntologySpec(Spec):
    """An ontobase ontology."""

    version: Annotated[Literal["1"], WithJsonSchema({"enum": [1, "1"]})] = Field("1", description="Of the language.")
    name: str | None = Field(None, description="Names the RDF namespace. The file's name if absent.")
    description: str = ""
    locale: str | None = Field(None, description="How to read 03/04/2021 and 1,234 when a document does not show it.")
    records: Literal["auto", "one", "many"] = Field("auto", description="How many records a document holds.")
    imports: Texts = Field([], description="Files or bundled ontologies whose classes, frames and lexicons to use.")
    prefixes: dict[str, str] = {}
    lexicons: dict[str, Lexicon] = {}
    frames: dict[str, FrameSpec] = {}
    classes: dict[str, ClassSpec] = Field({}, description="The first class is what a record is.")
    weights: dict[str, Text] = Field({}, description="Weights of clues, in place of the defaults.")
    forms: dict[str, FormSpec] = Field({}, description="Form templates, each chosen by its name on a page.")
    layouts: dict[str, LayoutSpec] = Field({}, description="Layout templates: where each field begins and ends.")
    validation: ValidationSpec | None = Field(None, description="Checks of values, however they were found.")
    examples: list[RecordExampleSpec] = Field([], description="Documents that `check` extracts from.")


def json_schema() -> dict[str, Any]:
    """The JSON Schema of ontology files."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **OntologySpec.model_json_schema()}
