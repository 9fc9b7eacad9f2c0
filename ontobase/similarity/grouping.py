"""From links between things to the groups that they form."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T", int, str)


def groups(links: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The connected groups, each in ascending order and in order of their first members."""
    parents: dict[T, T] = {}

    def root(member: T) -> T:
        while (parent := parents.setdefault(member, member)) != member:
            parents[member] = parents[parent]
            member = parents[member]
        return member

    for one, other in links:
        parents[root(one)] = root(other)
    members = defaultdict(list)
    for member in sorted(parents):
        members[root(member)].append(member)
    return list(members.values())
