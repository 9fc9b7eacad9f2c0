"""XML. An element that repeats is a list. No entity is expanded and nothing is fetched."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from lxml import etree

from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError
from ontobase.readers.data import Dialect, open_text
from ontobase.readers.data.nested import Entry, Steps, Syntax, nested_sheets
from ontobase.readers.data.tree import MAX_DEPTH, OWN_TEXT, Keys, Tree, too_deep
from ontobase.sources import Source
from ontobase.values.words import words

_CHUNK = 1 << 16
_SCHEMA_INSTANCE = "{http://www.w3.org/2001/XMLSchema-instance}"
_QUOTED = re.compile(r"'([^']*)'\]$")


def read_xml(source: Source, dialect: Dialect) -> Iterator[Sheet]:
    lists = _outermost_lists(source)
    return nested_sheets(partial(_entries, source, lists), Syntax(_name, _path), dialect.header)


def _path(steps: Steps) -> str:
    return "/*" + "".join(f"/{key}" + ("" if index is None else f"[{index + 1}]") for key, index in steps)


@lru_cache(maxsize=4096)
def _step(tag: str) -> str:
    """Keys are XPath steps, which need no prefixes to be bound."""
    return f"*[local-name()='{tag.rpartition('}')[2]}']" if tag.startswith("{") else tag


def _name(key: str) -> str:
    return quoted[1] if (quoted := _QUOTED.search(key)) else key.removeprefix("@")


@lru_cache(maxsize=4096)
def _is_field(tag: str) -> bool:
    return _name(_step(tag)) in words("named fields")


def _field_name(element: Any) -> str | None:
    """`<field name="price">` is a price."""
    name: str | None = element.get("name") if _is_field(element.tag) else None
    return name if name and "'" not in name else None


def _key(element: Any) -> str:
    step = _step(tag := element.tag)
    return f"{step}[@name='{name}']" if _is_field(tag) and (name := _field_name(element)) else step


def xml_events(source: Source) -> Iterator[tuple[str, Any]]:
    parser = etree.XMLPullParser(
        ("start", "end"), resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        with open_text(source) as file:
            chunk = file.read(_CHUNK).lstrip()
            while chunk:
                parser.feed(chunk)
                yield from parser.read_events()
                chunk = file.read(_CHUNK)
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise too_deep() from None
        # After an undefined entity the parser goes on, and complains only that it has found no element.
        first = next(iter(parser.feed_error_log.filter_from_errors()), None)
        problem = f"{first.message}, line {first.line}" if first else error.msg
        raise SourceError(Cause.DAMAGED, f"it is not well-formed XML: {problem}") from None


def forget(element: Any) -> None:
    """Free an element that has ended, and those before it, so that a long file takes no memory."""
    element.clear()
    while element.getprevious() is not None and element.getparent() is not None:
        del element.getparent()[0]


def _outermost_lists(source: Source) -> set[Keys]:
    """The paths, below the root, of the elements that repeat. Markup in running text is no list."""
    repeated: set[Keys] = set()
    open_elements: list[tuple[Keys, set[str]]] = []
    for event, element in xml_events(source):
        if event == "end":
            open_elements.pop()
            forget(element)
        elif not open_elements:
            refuse_entities(element)
            open_elements.append(((), set()))
        elif len(open_elements) >= MAX_DEPTH:
            raise too_deep()
        else:
            (outer, seen), key = open_elements[-1], _key(element)
            if key in seen and not (element.getparent().text or "").strip():
                repeated.add((*outer, key))
            seen.add(key)
            open_elements.append(((*outer, key), set()))
    return {keys for keys in repeated if not any(keys[:length] in repeated for length in range(len(keys)))}


def refuse_entities(root: Any) -> None:
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and (entity := next(declarations.iterentities(), None)) is not None:
        raise _has_entity(entity.name)


def _has_entity(name: str) -> SourceError:
    return SourceError(Cause.UNSUPPORTED, f"it uses the entity &{name};, and entities are not expanded")


def _entries(source: Source, lists: set[Keys]) -> Iterator[Entry]:
    counts = dict.fromkeys(lists, 0)
    path: list[str] = []
    taken = None
    for event, element in xml_events(source):
        if event == "start":
            path.append(_key(element))
            continue
        if (keys := tuple(path[1:])) in counts:
            counts[keys] += 1
            yield Entry(keys, counts[keys], _value(element))
            # The parser may still be writing after this element, so it is the one before that goes.
            if taken is not None:
                taken.getparent().remove(taken)
            taken = element
        elif not keys:
            if taken is not None:
                taken.getparent().remove(taken)
            yield Entry(None, 0, _value(element))
        path.pop()


def _value(element: Any) -> Tree:
    text = (element.text or "").strip()
    if not len(element) and not element.keys():
        return text or None
    parts: dict[str, Tree] = {
        f"@{_step(name)}": value
        for name, value in element.items()
        if not name.startswith(_SCHEMA_INSTANCE) and not (name == "name" and _field_name(element))
    }
    if len(element) and (entity := next(element.iterchildren(etree.Entity), None)) is not None:
        raise _has_entity(entity.name)
    if len(element) and (text or any((child.tail or "").strip() for child in element)):
        text = "".join(element.itertext())
    else:
        children: dict[str, list[Tree]] = {}
        for child in element:
            children.setdefault(_key(child), []).append(_value(child))
        parts |= {key: values if values[1:] else values[0] for key, values in children.items()}
    if not parts:
        return text or None
    return {OWN_TEXT: text} | parts if text else parts
