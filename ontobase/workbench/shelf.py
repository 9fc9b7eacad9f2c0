"""The sample documents: those that the workbench was started with, and those that were dropped on it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import PurePath
from secrets import token_hex

import ontobase
from ontobase.api.sources import open_batch
from ontobase.errors import UsageError
from ontobase.output.cells import well_formed

MOST_SAMPLES = 100
MOST_HELD_BYTES = 500_000_000


@dataclass
class Document:
    name: str
    source: str | ontobase.Content

    @cached_property
    def sample(self) -> ontobase.Sample:
        return ontobase.Sample(self.source)

    @property
    def held_bytes(self) -> int:
        return 0 if isinstance(self.source, str) else len(self.source.data)


class Shelf:
    """A request names a document by a key that was given out here, and never by a path."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.documents: dict[str, Document] = {}
        for path in islice(chain.from_iterable(map(_files, paths)), MOST_SAMPLES // 2):
            self.add(Document(well_formed(PurePath(path).name), path))

    def add(self, document: Document) -> str:
        held = [*self.documents.values(), document]
        if len(held) > MOST_SAMPLES or sum(one.held_bytes for one in held) > MOST_HELD_BYTES:
            raise UsageError(f"there is room for {MOST_SAMPLES} samples and {MOST_HELD_BYTES // 10**6} MB; remove some")
        self.documents[key := token_hex(8)] = document
        return key

    def __getitem__(self, key: str) -> Document:
        if key not in self.documents:
            raise UsageError("that sample is no longer there; reload the page")
        return self.documents[key]


def _files(path: str) -> Iterable[str]:
    if not os.path.exists(path):
        raise UsageError(f"{path}: there is no such file or folder")
    if not os.path.isdir(path):
        return [path]
    sources, _ = open_batch([path], {})
    return (one.path for one in sources if one.path)
