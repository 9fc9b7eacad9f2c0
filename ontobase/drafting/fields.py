"""What a page calls its own values: labels, headers, headings over lists, embedded data and class names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontobase.document.labels import LONGEST_LABEL, holds_value, inline_fields, namings
from ontobase.document.model import Block, Cell, Document, Item, Kind, Trait
from ontobase.document.sections import items_under
from ontobase.ontology.names import frames_named_by, name_words
from ontobase.values.texts import is_placeholder
from ontobase.values.words import words

NOT_CONTENT = Trait.NAVIGATION | Trait.MARGIN | Trait.HIDDEN | Trait.METADATA | Trait.SIGNATURE | Trait.QUOTED

_MOST_WORDS = 5
_LONGEST_VALUE = 300


class Field(NamedTuple):
    """A value, and what names it."""

    label: str
    start: int
    end: int
    is_listed: bool = False
    """Whether it is one item of a list under its label."""


def is_content(document: Document, line: int) -> bool:
    return not document.owners[line].traits & NOT_CONTENT


def labelled_fields(document: Document) -> list[Field]:
    lines = [line for line, text in enumerate(document.lines) if text and is_content(document, line)]
    labels = {line: None for line in lines if _is_label_line(document, line)}
    found = [field for line in lines if line not in labels for field in _inline(document, line)]
    for naming in namings(document, labels):
        named = [line for line in naming.lines if line not in labels]
        is_list = naming.is_open_ended and sum(document.holder(line).kind is Kind.ITEM for line in named[:2]) == 2
        for line in named[:1] if naming.is_open_ended and not is_list else named:
            found.append(Field(document.text[naming.start : naming.end], *document.line_span(line), is_list))
    cleaned = (field._replace(label=" ".join(field.label.split()).strip(" :*")) for field in found)
    return sorted(
        (one for one in cleaned if _is_label(one.label) and _is_value(document, one)), key=lambda one: one.start
    )


def headed_lists(document: Document) -> Iterator[Field]:
    """The items under a heading such as "Ingredients". A list of links leads to other things."""
    for line, text in enumerate(document.lines):
        is_heading = (
            document.owners[line].traits & (Trait.HEADING | Trait.BOLD) and document.holder(line).kind is not Kind.ITEM
        )
        if is_heading and len(text.split()) <= 2 and is_content(document, line):
            under = items_under(document, line, lambda other: document.lines[other].endswith(":"), None)
            items = [item for item in under if is_content(document, item.start)]
            links = sum(bool(document.owners[item.start].traits & Trait.LINK) for item in items)
            is_aside = not words("side list headings").isdisjoint(name_words(text))
            if _is_label(text) and len(items) > max(1, 2 * links) and not is_aside:
                spans = ((document.starts[item.start], document.line_span(item[-1])[1]) for item in items)
                yield from (Field(text.strip(" :"), *span, is_listed=True) for span in spans)


def _inline(document: Document, line: int) -> Iterator[Field]:
    text, offset = document.lines[line], document.starts[line]
    for field in inline_fields(text, {}) if not document.owners[line].traits & (Trait.HEADING | Trait.LINK) else ():
        yield Field(text[field.label_start : field.label_end], offset + field.start, offset + field.end)


def _is_label(text: str) -> bool:
    parts = name_words(text)
    is_phrase = 0 < len(text.split()) <= _MOST_WORDS and len(text) <= LONGEST_LABEL and not holds_value(text)
    if not is_phrase or not text[0].isalpha() or re.search(r"[?!,\"“]", text):
        return False
    return not set(filter(str.isalpha, parts)) <= words("page furniture") | words("prepositions") and words(
        "pronouns"
    ).isdisjoint(parts[:1])


def _is_value(document: Document, field: Field) -> bool:
    text = document.text[field.start : field.end]
    return 0 < len(text) <= _LONGEST_VALUE and not text.endswith(":") and not is_placeholder(text)


def _is_label_line(document: Document, line: int) -> bool:
    text, cell = document.lines[line], document.cell(line)
    if len(text) > LONGEST_LABEL or ": " in text or holds_value(text):
        return False
    if text.endswith(":") or document.holder(line).kind is Kind.TERM:
        return True
    return _is_header(document, cell) if cell else _opens_pair(document, line)


def _is_header(document: Document, cell: Cell) -> bool:
    """A header cell; or one in a top row of words alone; or the first of two in a row."""
    rows = cell.table.rows
    row = [one for one in rows[cell.row] if one.start >= 0]
    if cell.is_header or len(row) < 2 or cell.last - cell.first > 2:
        return cell.is_header and len(rows[cell.row]) > 1
    texts = [document.text[one.start : min(one.end, one.start + 2 * LONGEST_LABEL)] for one in row]
    is_wordy = all(len(text) <= LONGEST_LABEL and not any(map(str.isdigit, text)) for text in texts)
    is_bold = [bool(document.owners[one.first].traits & Trait.BOLD) for one in row]
    if len(row) == 2 and not all(is_bold):
        is_link = document.owners[cell.first].traits & Trait.LINK
        return cell is row[0] and len(rows) > 1 and not is_link and not any(map(str.isdigit, texts[0]))
    is_top = cell.row < 4 and all(len(earlier) < len(rows[cell.row]) for earlier in rows[: cell.row])
    return is_wordy and is_top and len(rows) > cell.row + 2


def _opens_pair(document: Document, line: int) -> bool:
    """Whether the page's code calls a line a label, as in `<span class="spec-label">`."""
    return "label" in name_words(document.owners[line].names)[-1:]


def subject_item(document: Document) -> Item | None:
    """The one thing, other than the page and its site, that the embedded data names."""
    typed = [item for item in document.items if item.types]
    own = [item for item in typed if words("page item types").isdisjoint(map(str.lower, item.types))]
    names = {document.lines[one.line] for item in own for one in item.statements if one.name == "name"}
    return own[0] if len(names) == 1 else None


def embedded_fields(document: Document) -> Iterator[Field]:
    """The subject's statements and, of those that belong to no item, the ones whose name tells their kind."""
    subject = subject_item(document)
    loose = [one for item in document.items if not item.types for one in item.statements if frames_named_by(one.name)]
    for statement in subject.statements if subject else loose:
        start, end = document.line_span(statement.line)
        if statement.name not in ("name", "title", "priceCurrency"):
            yield Field(statement.name, start + len(statement.name) + 2, end)


def coded_fields(document: Document) -> Iterator[Field]:
    """Short blocks under the last word of a class name, such as `author` of `post-author`."""
    for names, blocks in document.names.items():
        endings = [parts[-1] for name in names.split() if (parts := name_words(name))]
        telling = [word for word in endings if word.isalpha() and len(word) > 2 and word not in words("page furniture")]
        if telling and words("named title").isdisjoint(endings):
            label = next(filter(frames_named_by, telling), telling[0])
            yield from (Field(label, block.start, block.end) for block in blocks if _is_short(block))


def _is_short(block: Block) -> bool:
    return (
        block.start >= 0
        and block.first == block.last
        and block.end - block.start <= _LONGEST_VALUE
        and not block.traits & NOT_CONTENT
    )
