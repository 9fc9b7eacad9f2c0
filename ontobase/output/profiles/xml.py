"""Records as XML: a `records` element, in which each `record` holds one document of the profile's schema."""

import re
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from lxml import etree

from ontobase.output.cells import cell_text
from ontobase.output.profiles.filling import Filler
from ontobase.output.profiles.model import Field, Profile, XmlForm

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_xml(fillers: Iterable[Filler], stream: BinaryIO, profile: Profile, form: XmlForm) -> None:
    # Nothing is written before the first record, so that a run in which every source fails prints no half document.
    opening = b'<?xml version="1.0" encoding="UTF-8"?>\n<records version="1">\n'
    for filler in fillers:
        stream.write(opening + etree.tostring(_record(filler, profile, form), encoding="utf-8", pretty_print=True))
        opening = b""
    stream.write(opening + b"</records>\n")


def _record(filler: Filler, profile: Profile, form: XmlForm) -> etree._Element:
    """The schemas have no place for what ontobase says of a record, so that stands on an element around it."""
    record = filler.record
    about = {"id": record.id, "source": record.source, "confidence": cell_text(record.confidence)}
    wrapper = etree.Element("record", _texts(about | ({"review": "true"} if record.review else {})))
    namespaces = {prefix or None: iri for prefix, iri in form.namespaces.items()}
    top = etree.SubElement(wrapper, form.tag, _texts(form.attributes), namespaces)
    for field in profile.fields:
        _add(top, field, filler)
    return wrapper


def _add(parent: etree._Element, field: Field, filler: Filler) -> bool:
    """Whether it added a value of the record. A group with nothing but constants is taken out again."""
    if not field.fields:
        values = filler.values(field)
        for value in values:
            _element(parent, field).text = xml_text(cell_text(value))
        return bool(values) and field.constant is None
    group = _element(parent, field)
    added = [_add(group, inner, filler) for inner in field.fields]
    if not any(added) and not _is_constant(field):
        del parent[-1]
    return any(added)


def _is_constant(field: Field) -> bool:
    return all(map(_is_constant, field.fields)) if field.fields else field.constant is not None


def _element(parent: etree._Element, field: Field) -> etree._Element:
    for tag in field.tags[:-1]:
        parent = etree.SubElement(parent, tag)
    return etree.SubElement(parent, field.tags[-1], _texts(field.attributes))


def _texts(attributes: Mapping[str, str]) -> dict[str, str]:
    return {name: xml_text(cell_text(text)) for name, text in attributes.items()}


def xml_text(text: str) -> str:
    """XML 1.0 cannot hold these characters in any spelling, so they are shown as escapes."""
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], text)
