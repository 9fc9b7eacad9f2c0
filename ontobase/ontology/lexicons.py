"""Lexicons, from an ontology or from files of their own."""

from collections.abc import Callable
from pathlib import Path

from ontobase import bundled
from ontobase.ontology.model import Entry
from ontobase.ontology.schema import Entries
from ontobase.ontology.specs import Key, checked
from ontobase.ontology.yaml_file import YamlFile
from ontobase.values.words import lexicon_rows

SUFFIXES = (".txt", ".yaml", ".yml")
MAX_ENTRY_LENGTH = 200

ExpandIri = Callable[[str, YamlFile, Key], str]


def find_lexicon(name: str, folder: Path) -> Path | None:
    """The file that a lexicon's name stands for: beside the ontology, or else bundled."""
    files = [name] if name.lower().endswith(SUFFIXES) else [name + suffix for suffix in SUFFIXES]
    return next((home / file for home in (folder, bundled.LEXICONS) for file in files if (home / file).is_file()), None)


def read_lexicon(file: YamlFile, expand_iri: ExpandIri) -> tuple[Entry, ...]:
    if file.path.suffix.lower() == ".txt":
        entries = [Entry(name, tuple(synonyms)) for name, *synonyms in lexicon_rows(file.text() or "")]
        return _checked(entries, file, ())
    return inline_lexicon(checked(Entries, file.data or [], file.report) or [], file, (), expand_iri)


def inline_lexicon(specs: Entries, file: YamlFile, key: Key, expand_iri: ExpandIri) -> tuple[Entry, ...]:
    entries = [
        Entry(spec.name, tuple(spec.synonyms), spec.iri and expand_iri(spec.iri, file, (*key, index, "iri")))
        for index, spec in enumerate(specs)
    ]
    return _checked(entries, file, key)


def written_entries(entries: tuple[Entry, ...]) -> list[object]:
    """Entries as an ontology file would list them."""
    return [
        {"name": entry.name, "synonyms": list(entry.synonyms), "iri": entry.iri}
        if entry.iri
        else [entry.name, *entry.synonyms]
        if entry.synonyms
        else entry.name
        for entry in entries
    ]


def _checked(entries: list[Entry], file: YamlFile, key: Key) -> tuple[Entry, ...]:
    usable = tuple(
        entry
        for entry in entries
        if all(0 < len(text.strip()) <= MAX_ENTRY_LENGTH for text in (entry.name, *entry.synonyms))
    )
    if len(usable) < len(entries):
        file.report(key, f"a lexicon entry is empty or longer than {MAX_ENTRY_LENGTH} characters", "Remove it.")
    elif not entries:
        file.report(key, "the lexicon is empty", "List its entries, or remove it.")
    return usable
