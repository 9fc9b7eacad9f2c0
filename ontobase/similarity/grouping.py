"""From links between things to the groups that they form."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T", int, str)


class Sets(Generic[T]):
    """Disjoint sets, each named by its least member. What was never joined is a set by itself."""

    def __init__(self) -> None:
        self.parents: dict[T, T] = {}

    def find(self, member: T) -> T:
        parents = self.parents
        while (parent := parents.setdefault(member, member)) != member:
            parents[member] = parents[parent]
            member = parents[member]
        return member

    def join(self, one: T, other: T) -> None:
        first, second = sorted((self.find(one), self.find(other)))
        self.parents[second] = first


def groups(links: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The connected groups, each in ascending order and in order of their first members."""
    sets: Sets[T] = Sets()
    for one, other in links:
        sets.join(one, other)
    members = defaultdict(list)
    for member in sorted(sets.parents):
        members[sets.find(member)].append(member)
    return list(members.values())
