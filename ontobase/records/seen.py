"""Which hashes have come before, in a table of any length."""

from array import array
from collections.abc import Sequence


class Seen:
    """A set of 64-bit hashes in 16 to 32 bytes each, where Python's own takes 100."""

    def __init__(self) -> None:
        self._places, self._count = array("Q", [0] * 16), 0

    def repeats(self, hashes: Sequence[int]) -> list[int]:
        """Add them, and give the indexes of those that it had already."""
        self._count += len(hashes)
        while 2 * self._count > len(self._places):
            old, self._places = self._places, array("Q", [0]) * (2 * len(self._places))
            self._add(array("Q", filter(None, old)))
        return self._add(hashes)

    def _add(self, hashes: Sequence[int]) -> list[int]:
        """Each takes the first free place from the one that its last bits name."""
        places, mask, repeats = self._places, len(self._places) - 1, []
        for index, one in enumerate(hashes):
            at = one & mask
            while (held := places[at]) and held != one:
                at = (at + 1) & mask
            if held:
                repeats.append(index)
            else:
                places[at] = one
        return repeats
