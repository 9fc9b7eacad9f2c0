"""Near duplicates, found without comparing all pairs (MinHash, with its values banded into buckets).

A sketch is 256 bytes, and depends on the words alone, so it can be made in a worker and stored.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

_SIZE = 128
_PHRASE = 3
"""Texts are compared by their runs of this many words."""
_CHUNK = 1024
_LEADERS = 8
"""How many members of one bucket are compared with the rest. It keeps a bucket of any size linear."""
_VALUE = np.dtype("<u2")
_Hashes = NDArray[np.uint64]
_Places = NDArray[np.intp]


class Link(NamedTuple):
    """Two near duplicates, by their places among the sketches. `one` is the earlier."""

    one: int
    other: int
    resemblance: float


def _mixed(values: _Hashes) -> _Hashes:
    """The finishing step of SplitMix64, by which each bit comes to depend on all."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


_SHUFFLES = (_mixed(np.arange(1, _SIZE + 1, dtype=np.uint64)) | np.uint64(1))[:, None]


def sketch(text: Sequence[str]) -> bytes:
    """The sketch of a text's words, as `words` gives them. It is empty where there are none."""
    if not text:
        return b""
    phrases = _phrases(text)
    least = np.full(_SIZE, np.iinfo(np.uint64).max, np.uint64)
    for at in range(0, len(phrases), _CHUNK):
        np.minimum(least, (_SHUFFLES * phrases[at : at + _CHUNK]).min(axis=1), out=least)
    return _mixed(least).astype(_VALUE).tobytes()


def _phrases(text: Sequence[str]) -> _Hashes:
    hashes = np.fromiter(map(crc32, map(str.encode, text)), np.uint64, len(text))
    count = max(1, len(text) - _PHRASE + 1)
    phrases = np.ones(count, np.uint64)
    for at in range(min(_PHRASE, len(text))):
        phrases = _mixed(phrases + hashes[at : at + count])
    return phrases


def resemblance(one: bytes, other: bytes) -> float:
    """The share of two texts' three-word runs that both hold (Jaccard's index), give or take 0.05."""
    return float((np.frombuffer(one, _VALUE) == np.frombuffer(other, _VALUE)).mean()) if one and other else 0.0


def near_duplicates(sketches: Sequence[bytes], least: float = 0.5) -> list[Link]:
    """Links between sketches that resemble each other by `least` or more, in order.

    They are enough to connect each group of near duplicates, and are not all its pairs: pass them to `groups`.
    """
    places = [place for place, one in enumerate(sketches) if one]
    values = np.frombuffer(b"".join(sketches), _VALUE).reshape(-1, _SIZE)
    width = 2 if least < 0.45 else 3 if least < 0.65 else 4  # a pair at `least` then shares a bucket 99 times in 100
    found: dict[tuple[int, int], float] = {}
    for start in range(0, _SIZE - width + 1, width):
        for bucket in _buckets(values[:, start : start + width]):
            found.update(_links(values, bucket, least))
    return [Link(places[one], places[other], share) for (one, other), share in sorted(found.items())]


def _buckets(band: NDArray[np.uint16]) -> Iterator[_Places]:
    """The sets of two or more rows that are equal in this band."""
    keys = np.zeros(len(band), np.uint64)
    for column in band.T:
        keys = keys << np.uint64(16) | column
    order = np.argsort(keys, kind="stable")
    _, starts, sizes = np.unique(keys[order], return_index=True, return_counts=True)
    for start, size in zip(starts[sizes > 1].tolist(), sizes[sizes > 1].tolist(), strict=True):
        yield order[start : start + size]


def _links(values: NDArray[np.uint16], bucket: _Places, least: float) -> Iterator[tuple[tuple[int, int], float]]:
    for _ in range(_LEADERS):
        if len(bucket) < 2:
            return
        leader, rest = int(bucket[0]), bucket[1:]
        shares = (values[rest] == values[leader]).sum(axis=1) / _SIZE
        near = shares >= least
        for other, share in zip(rest[near].tolist(), shares[near].tolist(), strict=True):
            yield (leader, other), share
        bucket = rest[~near]
