"""The sample documents: those that the workbench was started with, and those that were dropped on it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import PurePath
from secrets import token_hex

import ontobase
from ontobase.api.samples import Sample
from ontobase.api.sources import open_batch
from ontobase.errors import UsageError
from ontobase.output.cells import well_formed

MOST_SAMPLES = 100
MOST_AT_ONCE = 50
MOST_HELD_BYTES = 500_000_000


@dataclass
class Document:
    name: str
    source: str | ontobase.Content

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.source)

    @property
    def held_bytes(self) -> int:
        return 0 if isinstance(self.source, str) else len(self.source.data)


class Shelf:
    """A request names a document by a key that was given out here, and never by a path."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.documents: dict[str, Document] = {}
        self.add(chain.from_iterable(map(_at, paths)))

    def add(self, documents: Iterable[Document]) -> dict[str, Document]:
        """All of the first few, or none."""
        added: dict[str, Document] = {}
        for document in islice(documents, MOST_AT_ONCE):
            added[token_hex(8)] = document
            held = [*self.documents.values(), *added.values()]
            if len(held) > MOST_SAMPLES or sum(one.held_bytes for one in held) > MOST_HELD_BYTES:
                raise UsageError(f"there is room for {MOST_SAMPLES} samples and {MOST_HELD_BYTES // 10**6} MB in all")
        self.documents.update(added)
        return added

    def __getitem__(self, key: str) -> Document:
        if key not in self.documents:
            raise UsageError("that sample is no longer there; reload the page")
        return self.documents[key]


def inside(content: ontobase.Content) -> Iterator[Document]:
    """The content itself, or the files of an archive or a mailbox."""
    for source in open_batch([content], {})[0]:
        own = ontobase.Content(source.load(), source.name, source.format) if source.archive else content
        yield Document(_short(source.name), own)


def _at(path: str) -> Iterator[Document]:
    if not os.path.exists(path):
        raise UsageError(f"{path}: there is no such file or folder")
    sources, _ = open_batch([path], {})
    return (Document(_short(one.name), one.name) for one in sources if one.path or one.archive)


def _short(name: str) -> str:
    return well_formed(PurePath(name).name)
