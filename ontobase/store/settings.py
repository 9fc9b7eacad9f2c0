"""A digest of all that decides a source's records, apart from its bytes. A source is read again when that changes."""

import inspect
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ontobase import bundled
from ontobase.ontology.model import LayoutStencil, Ontology
from ontobase.pipeline.extractor import Extractor
from ontobase.store.outlines import python_frames

_ONLY_FOR_READERS = ("description", "examples", "counter_examples")
_USERS_OF_RECORDS = {"__pycache__", "cli", "workbench", "store", "questions", "evaluation", "fitting", "explanation"}


def settings_of(extractor: Extractor, *more: object) -> str:
    """`more` is whatever else an application's results depend on."""
    options, ontology = extractor.options, extractor.ontology
    chosen = (extractor.cls.name, options.locale, options.records, float(options.min_confidence), options.dialect)
    digest = sha256(repr((product_digest(), chosen, more)).encode("utf-8", "backslashreplace"))
    digest.update(json.dumps({name: _essence(data) for name, data in ontology.definition.items()}).encode())
    if options.mapping:
        from ontobase.matching.mapping_file import mapping_data

        digest.update(json.dumps(mapping_data(options.mapping), default=str).encode())
    for content in _outside(ontology):
        digest.update(content)
    return digest.hexdigest()[:32]


@cache
def product_digest() -> str:
    """Of the code and the frames themselves, since an install from git changes them and keeps its version number."""
    digest = sha256()
    package = Path(bundled.__file__).parent
    for top, skipped in ((package, {*_USERS_OF_RECORDS, "ontologies", "dataframes"}), (bundled.FRAMES, set())):
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(set(folders) - skipped)
            for name in sorted(files):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()


def _essence(data: Any, are_names: bool = False) -> Any:
    """Without the keys that are only for people. Under some keys stand the user's names, which may be the same."""
    if not isinstance(data, dict):
        return data
    return {
        key: _essence(value, not are_names and key in ("classes", "properties", "frames"))
        if are_names or key in ("classes", "properties", "frames")
        else value
        for key, value in data.items()
        if are_names or key not in _ONLY_FOR_READERS
    }


def _outside(ontology: Ontology) -> Iterator[bytes]:
    """What an ontology's definition only names."""
    validation = ontology.validation
    for path, _ in filter(None, (validation.catalogue, validation.word_list)) if validation else ():
        yield path.read_bytes()
    layouts = (one for one in ontology.stencils if isinstance(one, LayoutStencil))
    yield from (path.read_bytes() for one in layouts for paths, _ in one.samples for path in paths)
    for frame in python_frames(ontology).values():
        with suppress(OSError, TypeError):
            yield inspect.getsource(frame.recognizer).encode()  # type: ignore[arg-type]
