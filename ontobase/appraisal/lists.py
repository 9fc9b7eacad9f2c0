"""files.csv, duplicates.csv and the checksum manifest."""

import os
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from ontobase.appraisal import personal
from ontobase.appraisal.model import AppraisedFile, Duplicates
from ontobase.output.cells import Cell
from ontobase.output.csv_rows import write_csv

_BEFORE = (
    "path size modified media_type extension_disagrees sha256 text_sha256 title authors date language words".split()
)
_AFTER = "container link cause error metadata".split()


def write_files(files: Iterable[AppraisedFile], ontologies: Sequence[str], stream: BinaryIO) -> None:
    kinds = personal.kinds()
    header = [*_BEFORE, *kinds, *(f"records_{name}" for name in ontologies), *_AFTER]
    write_csv(header, (_row(file, kinds, ontologies) for file in files), stream)


def _row(file: AppraisedFile, kinds: Sequence[str], ontologies: Sequence[str]) -> list[Cell]:
    """Where no text was read, the counts are empty and not 0: nothing is known of what the file holds."""
    counts = [*(file.personal_data.get(kind, 0) for kind in kinds), *(file.records.get(name, 0) for name in ontologies)]
    return [
        *("; ".join(file.authors) if name == "authors" else getattr(file, name) for name in _BEFORE),
        *(count if count or file.text_sha256 else None for count in counts),
        *(getattr(file, name) for name in _AFTER),
    ]


def write_duplicates(duplicates: Iterable[Duplicates], stream: BinaryIO) -> None:
    rows = (
        [number, group.kind, file.path, resemblance, file.size, file.media_type, file.sha256]
        for number, group in enumerate(duplicates, 1)
        for file, resemblance in zip(group.files, group.resemblances, strict=True)
    )
    write_csv(["group", "kind", "path", "resemblance", "size", "media_type", "sha256"], rows, stream)


def write_manifest(files: Iterable[AppraisedFile], stream: BinaryIO) -> None:
    """As `sha256sum` writes it. `./` keeps a file named `-` from meaning standard input."""
    for file in files:
        if file.sha256 and file.container is None:
            name = os.fsencode(file.path)
            escaped = name.replace(b"\\", b"\\\\").replace(b"\n", b"\\n")
            # Before coreutils 9 this escape is unknown, and from then on a bare one at the end is dropped.
            escaped = escaped[:-1] + b"\\r" if name.endswith(b"\r") else escaped
            stream.write(b"\\" * (escaped != name) + f"{file.sha256}  ./".encode() + escaped + b"\n")
