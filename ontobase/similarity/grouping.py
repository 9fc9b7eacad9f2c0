"""From links between things to the groups that they form."""

from collections import defaultdict
from collections.abc import Iterable


def groups(links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The connected groups, each in ascending order and in order of their first members."""
    parents: dict[int, int] = {}

    def root(member: int) -> int:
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
