"""The keys of an ontology file. Its checking and the JSON Schema for editors both come from these classes."""

from typing import Annotated, Any, Literal

from ontobase.ontology.model import Extent, Role
from ontobase.ontology.specs import Short, Spec, Spelt, Texts, Words, short_for
from ontobase.values import ValueType


class EntrySpec(Spec):
    name: Annotated[str, "The value that records get."]
    synonyms: Annotated[Words, "Other spellings."] = []
    iri: Annotated[str | None, "Written to RDF in place of the name."] = None


_Entry = Annotated[
    EntrySpec,
    short_for("name"),
    Short(list[str], lambda names: {"name": names[0], "synonyms": names[1:]} if names else {}),
]
Entries = list[_Entry]
LexiconSpec = Entries | str
"""Its entries, or the name of another."""


class PhraseSpec(Spec):
    pattern: Annotated[str | None, "A regular expression; {name} refers to a frame or lexicon."] = None
    preceded_by: Annotated[str | None, "A pattern that must end where the value starts."] = None
    followed_by: Annotated[str | None, "A pattern that must start where the value ends."] = None
    exception: Annotated[str | None, Spelt("except"), "A pattern that the value must not contain."] = None
    checksum: Annotated[Literal["luhn", "iban"] | None, "The check digits that a value must have."] = None
    weak: Annotated[bool, "A match counts only with a keyword, a label or a list to support it."] = False


class FrameExampleSpec(Spec):
    text: str
    value: Annotated[str | None, "The value that must be read, as JSON Lines would spell it."] = None


class FrameSpec(PhraseSpec):
    description: str = ""
    frame: Annotated[str | None, "The frame to use or refine."] = None
    type: Annotated[Literal[ValueType, "datetime"] | None, "How matched text becomes a value."] = None
    values: Annotated[
        list[Annotated[PhraseSpec, short_for("pattern")]], "Several patterns, each with its own context."
    ] = []
    lexicon: Annotated[LexiconSpec | None, "Known values: a list, or the name of a lexicon."] = None
    keywords: Annotated[Words, "Words that stand near a value, or label it."] = []
    hints: Annotated[Words, "Second-choice keywords, which give way to any of `keywords`."] = []
    unless: Annotated[Words, "Words that show a value to be something else."] = []
    needs_keyword: Annotated[bool, "Take a value only with a keyword or label."] = False
    range: Annotated[str | None, "The plausible values, such as 1900..2030 or 08:00..20:00."] = None
    unit: Annotated[str | None, "The unit of bare numbers, to which quantities are converted."] = None
    role: Annotated[Role | None, "What the value is to its document or article, such as its title."] = None
    less: Annotated[Words, "For questions: adjectives for a low value, such as cheap."] = []
    more: Annotated[Words, "For questions: adjectives for a high value, such as expensive."] = []
    stated_as: Annotated[Words, "With a role: the properties of a file that may hold the value."] = []
    noise: Annotated[Texts, "With the role of title: patterns to cut out of it, such as course codes."] = []
    examples: Annotated[
        list[Annotated[FrameExampleSpec, short_for("text")]], "Texts in which `check` must find a value."
    ] = []
    counter_examples: Annotated[Texts, "Texts in which `check` must find none."] = []


class PropertySpec(FrameSpec):
    nested: Annotated[str | None, Spelt("class"), "The class of the records that this property holds."] = None
    count: Annotated[str, "How many values a record has: 1, 0..1, 0..*, 1..* or 2..5."] = "0..1"
    iri: str | None = None


class ClassSpec(Spec):
    description: str = ""
    iri: str | None = None
    extends: Annotated[str | None, "The superclass, whose properties this class has too."] = None
    key: Annotated[Texts, "Records that agree on these properties are one thing."] = []
    keywords: Annotated[Words, "Words that show a text to be about this class."] = []
    properties: dict[str, Annotated[PropertySpec, short_for("frame")]] = {}


class RecordExampleSpec(Spec):
    text: Annotated[str, "A document, as plain text or HTML."]
    records: Annotated[list[dict[str, Any]], "The records that it must give; other properties are ignored."]


Combination = Literal["average", "minimum", "maximum"]


class ChecksSpec(Spec):
    length: Annotated[str | None, "A range of characters, or learnt."] = None
    dictionary: Annotated[str | None, "A range for the share of dictionary words, or learnt."] = None
    phrases: Annotated[Texts, "Phrases of which a value must hold one, or learnt."] = []
    pattern: Annotated[str | None, "A regular expression for the whole value, or learnt."] = None
    combine: Annotated[Combination, "How the results of these checks become one."] = "minimum"
    column: Annotated[str | None, "The catalogue's column. The property's name if absent."] = None
    separator: Annotated[str | None, "What parts several values in a cell of that column."] = None


class ValidationSpec(Spec):
    catalogue: Annotated[str | None, "A data file of right records, to learn checks from."] = None
    word_list: Annotated[str | None, "A text file of dictionary words."] = None
    combine: Annotated[Combination, "How the properties' confidences become the record's."] = "minimum"
    review_below: Annotated[str, "A record whose confidence is lower is marked _review."] = "0.5"
    properties: dict[str, ChecksSpec] = {}


class FormFieldSpec(Spec):
    captions: Annotated[Texts, "The captions of its boxes. The property's name if absent."] = []
    pattern: Annotated[str | None, "Picks the values out of the field's text."] = None


class FormSpec(Spec):
    named: Annotated[Texts, "Names of which the form's page bears one. Its own name if absent."] = []
    fields: dict[str, Annotated[FormFieldSpec, short_for("captions"), short_for("captions", list[str])]] = {}
    other_captions: Annotated[Texts, "Captions that end a field, where no number or rule shows that."] = []


class LayoutFieldSpec(Spec):
    at: Annotated[str | None, "It begins where this pattern first matches."] = None
    after: Annotated[str | None, "It begins after the first match of this pattern."] = None
    follows: Annotated[str | None, "It begins after that field."] = None
    before: Annotated[str | None, "It ends where this pattern matches."] = None
    extent: Annotated[Extent | None, "It ends with its line, with its section or at a change of font."] = None
    pattern: Annotated[str | None, "Picks the values out of the field's text."] = None


class LayoutSpec(Spec):
    samples: Annotated[Texts, "Documents that have this layout, or folders of them."] = []
    fields: dict[str, LayoutFieldSpec] = {}


class OntologySpec(Spec):
    """An ontobase ontology."""

    version: Annotated[Literal["1"], "Of the language."] = "1"
    name: Annotated[str | None, "Names the RDF namespace. The file's name if absent."] = None
    description: str = ""
    locale: Annotated[str | None, "How to read 03/04/2021 and 1,234 when a document does not show it."] = None
    records: Annotated[Literal["auto", "one", "many"], "How many records a document holds."] = "auto"
    imports: Annotated[Texts, "Files or bundled ontologies whose classes, frames and lexicons to use."] = []
    prefixes: dict[str, str] = {}
    lexicons: dict[str, LexiconSpec] = {}
    frames: dict[str, FrameSpec] = {}
    classes: Annotated[dict[str, ClassSpec], "The first class is what a record is."] = {}
    weights: Annotated[dict[str, str], "Weights of clues, in place of the defaults."] = {}
    forms: Annotated[dict[str, FormSpec], "Form templates, each chosen by its name on a page."] = {}
    layouts: Annotated[dict[str, LayoutSpec], "Layout templates: where each field begins and ends."] = {}
    validation: Annotated[ValidationSpec | None, "Checks of values, however they were found."] = None
    examples: Annotated[list[RecordExampleSpec], "Documents that `check` extracts from."] = []
