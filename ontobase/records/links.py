"""Web addresses that only a link's target gives."""

from collections.abc import Iterator, Sequence
from urllib.parse import urljoin, urlsplit

from ontobase.document.model import Block, Document, Trait
from ontobase.matching.slots import Member
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelled import label_of
from ontobase.recognize.recognizer import Recognition
from ontobase.recognize.targets import Target
from ontobase.records.unlabelled import is_named
from ontobase.values.model import Url

_NOT_CONTENT = Trait.NAVIGATION | Trait.MARGIN | Trait.HIDDEN
_LONGEST_LINK_TEXT = 200


def add_links(recognition: Recognition, members: Sequence[Member], in_list: bool) -> None:
    """The links that a label or their own text gives to a property and, in a list, that of the record's name."""
    document = recognition.reader.document
    targets = [one for one in recognition.reader.finder.targets if one.frame.type == "url" and not one.frame.role]
    for member in members if targets and document.link_target else ():
        blocks = (block for start, end in member.spans for block in _links(document, start, end))
        links = {block: address for block in blocks if (address := _address(document, block))}
        for target in targets if links else ():
            _add_named(recognition, target, links, member)
            if in_list and member.lacks(target):
                member.candidates += _own(document, target, links, member)


def _add_named(recognition: Recognition, target: Target, links: dict[Block, str], member: Member) -> None:
    """A link that spells its address out has been read already, but under a label "Visit" was taken for a bad one."""
    spelt = {one.line for one in member.candidates if one.target is target and one.value and one.score > 0}
    unread = (link for link in links if link.first not in spelt)
    if named := [one for link in unread for one in _named(recognition, target, link, links[link])]:
        member.candidates[:] = [*(one for one in member.candidates if one.target is not target or one.value), *named]


def _links(document: Document, start: int, end: int) -> Iterator[Block]:
    around = document.block_around(document.line_at(start), start, end)
    waiting = [next((one for one in around.lineage() if one.tag == "a"), around)]
    while waiting:
        block = waiting.pop()
        if block.tag == "a" and not block.traits & _NOT_CONTENT:
            yield block
        elif block.tag != "a":
            waiting += (one for one in reversed(block.children_in(start, end)))


def _address(document: Document, link: Block) -> str:
    """As written, where the page does not say where it is. Scripts, mailboxes and places in the page are none."""
    written = document.link_target(link).strip() if document.link_target else ""
    try:
        address = urljoin(document.of_page("url") or document.address, written)
        return address if written[:1] not in ("", "#") and urlsplit(address).scheme in ("", "http", "https") else ""
    except ValueError:
        return ""


def _named(recognition: Recognition, target: Target, link: Block, address: str) -> Iterator[Candidate]:
    document = recognition.reader.document
    text = document.text[link.start : min(link.end, link.start + _LONGEST_LINK_TEXT)]
    label = label_of(recognition.reader.finder, text)
    fields = recognition.labelling.fields(link.first, [])
    at = link.start - document.starts[link.first]
    strengths = [one.label.named.get(target, 0) for one in fields if one.start <= at < one.end]
    if strength := max([label.named.get(target, 0) * (len(text.split()) < 5), *strengths]):
        yield _candidate(document, target, link, address, "label", strength)


def _own(document: Document, target: Target, links: dict[Block, str], member: Member) -> Iterator[Candidate]:
    """The link on the record's name or heading, or else its first."""
    names = [one for one in member.candidates if one.target.frame.type in ("title", "person") and one.score > 0]
    name = max(names, key=lambda one: one.score, default=None)
    link = max(links, key=lambda one: (bool(name and one.start <= name.start < one.end), one.traits & Trait.HEADING))
    host = (urlsplit(links[link]).hostname or "").removeprefix("www.")
    own = document.host or (urlsplit(document.address).hostname or "").removeprefix("www.")
    if not target.needs_keyword and (is_named(target, "links") or host not in ("", own)):
        yield _candidate(document, target, link, links[link], "a link of the record", 1)


def _candidate(document: Document, target: Target, link: Block, address: str, clue: str, strength: float) -> Candidate:
    """Its evidence is the text of the link."""
    end = min(link.end, document.line_span(link.first)[1])
    found = Candidate(target, link.first, link.start, end, Url(address), "link", {}, 0, end)
    found.add("pattern")
    found.add(clue, strength)
    return found
