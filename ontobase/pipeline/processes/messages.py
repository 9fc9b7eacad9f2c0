"""What passes between a run and its workers. A worker answers each source with its pieces, and then an end."""

import copyreg
import io
import pickle
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from enum import IntEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ontobase.document.place import Leaf, Place
from ontobase.records.model import Evidence, Record
from ontobase.sources import Source
from ontobase.values.model import Amount

UNPICKLABLE = (pickle.PicklingError, TypeError, AttributeError, ValueError, RuntimeError)
_CACHED: Any = type(lru_cache(id))
HEADER = struct.Struct("<BQ")


class Kind(IntEnum):
    SOURCE = 0
    PIECE = 1
    END = 2
    """It holds nothing, or the error that the source ends in."""


def message(kind: Kind, body: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(body)) + body


def take_messages(received: bytearray) -> Iterator[tuple[int, bytes]]:
    """Those that are whole, which are removed from the front of `received`."""
    while len(received) >= HEADER.size:
        kind, size = HEADER.unpack_from(received)
        if len(received) < HEADER.size + size:
            return
        body = bytes(memoryview(received)[HEADER.size : HEADER.size + size])
        del received[: HEADER.size + size]
        yield kind, body


def pack_source(source: Source) -> bytes:
    try:
        return pickle.dumps(source, pickle.HIGHEST_PROTOCOL)
    except UNPICKLABLE:  # Its `load` is a closure.
        return pack_job(source)


def pack_job(job: object) -> bytes:
    """Functions of a script or a notebook, which a worker cannot import, go as their code."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, one: Any) -> Any:
            """A cached function goes by its name alone, which an object's or a script's own does not have there."""
            if isinstance(one, _CACHED):
                return _cached, (one.__wrapped__, one.cache_parameters())
            return super().reducer_override(one)

    Pickler(stream := io.BytesIO()).dump(job)
    return stream.getvalue()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _by_fields(kind: type) -> Callable[[object], tuple[Any, ...]]:
    values = attrgetter(*(one.name for one in fields(kind)))
    return lambda one: (kind, values(one))


_QUICK = {kind: _by_fields(kind) for kind in (Record, Evidence, Place, Amount)}
"""A table has millions of these, and a dataclass with slots pickles itself slowly."""


class Pieces:
    """Pickles the pieces of a job. What both sides have, the source and the job's `shared`, goes as a number.

    So a record comes back with the very class that the caller's ontology holds, and brings no lexicon along.
    """

    def __init__(self, job: object) -> None:
        self._known: list[object] = [None, *getattr(job, "shared", ())]
        self._numbers = {id(one): number for number, one in enumerate(self._known) if number}
        kinds = {Source, *map(type, self._known[1:])}
        self._reducers: Any = {
            **copyreg.dispatch_table,
            **_QUICK,
            **dict.fromkeys(kinds, self._reduce),
            Leaf: _with_picture,
        }

    def pack(self, piece: object, source: Source) -> bytes:
        self._known[0], stream = source, io.BytesIO()
        pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = self._reducers
        pickler.dump(piece)
        return stream.getvalue()

    def unpack(self, body: bytes, source: Source) -> Any:
        self._known[0] = source
        unpickler = _Unpickler(io.BytesIO(body))
        unpickler.known = self._known
        return unpickler.load()

    def _reduce(self, one: object) -> Any:
        number = 0 if one is self._known[0] else self._numbers.get(id(one))
        return one.__reduce_ex__(pickle.HIGHEST_PROTOCOL) if number is None else (_known_object, (number,))


class _Unpickler(pickle.Unpickler):
    known: Sequence[object]

    def find_class(self, module: str, name: str) -> Any:
        return self.known.__getitem__ if name == _known_object.__name__ else super().find_class(module, name)


def _known_object(number: int) -> None:
    """Only its name is sent, which `_Unpickler` reads as a look-up."""


def _with_picture(leaf: Leaf) -> tuple[Any, ...]:
    """A page's picture is drawn from the source, which the other side has."""
    kind, arguments = leaf.__reduce__()
    return kind, (*arguments, leaf.draw)
