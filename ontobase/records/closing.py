"""What a list says to all its readers at its end, where no markup parts that from the last record."""

from dataclasses import replace

from ontobase.records.fit import Fitness, Region

_LEAST_MEMBERS = 3
_LEAST_WORDS = 5
_CONTACTS = ("phone", "email", "url")


def without_closing(fitness: Fitness, members: list[Region]) -> list[Region]:
    """The last member loses the lines that no other has, if they are a sentence on whom to ask, and no other says."""
    *others, last = members
    if len(members) < _LEAST_MEMBERS or last.block or len(last.spans) > 1:
        return members
    document = fitness.document
    contacts = {one for one in last.profile if one.frame.type in _CONTACTS}
    if not (contacts := contacts.difference(*(one.profile for one in others))):
        return members

    def lines_of(region: Region) -> list[int]:
        own = range(document.line_at(region.start), document.line_at(region.end - 1) + 1)
        return [line for line in own if document.lines[line]]

    rest = lines_of(last)[max(len(lines_of(one)) for one in others) :]
    if not rest or len(document.lines[rest[0]].split()) < _LEAST_WORDS:
        return members
    end = document.starts[rest[0]]
    later = {target for target, one in last.profile.items() if one.start >= end}
    if not later or not later <= contacts:
        return members
    profile = {target: one for target, one in last.profile.items() if target not in later}
    return [*others, replace(last, spans=[(last.start, end - 1)], profile=profile)]
