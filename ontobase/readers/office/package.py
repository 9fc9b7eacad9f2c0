"""A zip file of XML parts, as Office Open XML and OpenDocument both are. Parts are unpacked only when asked for."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import IO, Any, BinaryIO
from urllib.parse import unquote

from lxml import etree

from ontobase.errors import Cause, SourceError
from ontobase.readers.office import locked

MAX_UNPACKED = 500_000_000
"""For all the parts that are read. Pictures and films are not."""
MAX_RATIO = 200
"""Text packs to a tenth or a fiftieth. It is asked only once more than `_SMALL` is unpacked."""
_SMALL = 20_000_000
_CHUNK = 1 << 15
_OPTIONS: dict[str, Any] = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_pis": True}
_STRICT = b"http://purl.oclc.org/ooxml/"
_TRANSITIONAL = {
    _STRICT + b"%s/%s" % names: b"http://schemas.openxmlformats.org/%s/2006/%s" % names
    for names in [
        (b"wordprocessingml", b"main"),
        (b"presentationml", b"main"),
        (b"drawingml", b"main"),
        (b"drawingml", b"diagram"),
        (b"officeDocument", b"relationships"),
    ]
}
RELATED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"

Element = Any


class Package:
    def __init__(self, file: BinaryIO) -> None:
        self._archive = zipfile.ZipFile(file)
        self._members = {member.filename.lower().replace("\\", "/"): member for member in self._archive.infolist()}
        self._unpacked = self._packed = 0
        self._relations: dict[str, dict[str, tuple[str, str]]] = {}
        self._opened: set[zipfile.ZipInfo] = set()
        self.warnings: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def open(self, name: str) -> IO[bytes]:
        """A part gives no more than the size that it states, so the limits hold before anything is unpacked."""
        if name not in self:
            raise ValueError(f"its part {name} is missing" if name else "its main part is missing")
        member = self._members[name.lower()]
        if member.flag_bits & 1:
            raise locked()
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"its part {name} is packed in a way that the format does not allow")
        self._unpacked += member.file_size
        self._packed += 0 if member in self._opened else member.compress_size
        self._opened.add(member)
        if self._unpacked > min(MAX_UNPACKED, max(_SMALL, MAX_RATIO * self._packed)):
            limits = f"more than {MAX_UNPACKED // 1_000_000} MB, or than {MAX_RATIO} times its packed size"
            raise SourceError(Cause.TOO_LARGE, f"its text unpacks to {self._unpacked // 1_000_000:,} MB: {limits}")
        return self._archive.open(member)

    def root(self, name: str) -> Element:
        with self.open(name) as part:
            content = part.read(self._members[name.lower()].file_size + 1)
        return _without_entities(etree.fromstring(_transitional(content), etree.XMLParser(**_OPTIONS)))

    def optional(self, name: str) -> Element:
        """A part that the body can do without. If it is missing or damaged, it is empty."""
        try:
            if name in self:
                return self.root(name)
        except (etree.XMLSyntaxError, zipfile.BadZipFile):
            self.warnings.append(f"its part {name} is damaged, and is left out")
        return etree.Element("missing")

    def children(self, name: str, *holders: str) -> Iterator[Element]:
        """The children of the first element with one of these tags. The part is parsed only as far as is asked."""
        parser: Any = etree.XMLPullParser(("start",), tag=holders, **_OPTIONS)
        holder = None
        with self.open(name) as part:
            while chunk := part.read(_CHUNK):
                parser.feed(_transitional(chunk) if holder is None else chunk)
                for _, element in parser.read_events():
                    holder = _without_entities(element) if holder is None else holder
                if holder is not None:
                    yield from holder[:-1]  # The last may be unfinished.
                    del holder[:-1]
        parser.close()
        if holder is None:
            raise ValueError(f"its part {name} has no body")
        yield from holder

    def relations(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that a part refers to, by id. Those outside the file are left out."""
        if name not in self._relations:
            folder, base = posixpath.split(name)
            self._relations[name] = {
                one.get("Id"): (one.get("Type", "").rpartition("/")[2], self._resolved(folder, one.get("Target", "")))
                for one in self.optional(posixpath.join(folder, "_rels", f"{base}.rels"))
                if one.get("TargetMode") != "External"
            }
        return self._relations[name]

    def _resolved(self, folder: str, target: str) -> str:
        name = posixpath.normpath(f"{folder}/{target}" if target[:1] != "/" else target).lstrip("/")
        return name if name in self else unquote(name)

    def related(self, name: str, *kinds: str) -> str:
        return next((target for kind, target in self.relations(name).values() if kind in kinds), "")


def _transitional(content: bytes) -> bytes:
    """Strict files differ from the usual ones, for our purpose, only in their namespaces."""
    if content.find(_STRICT, 0, 4096) >= 0:
        for strict, usual in _TRANSITIONAL.items():
            content = content.replace(strict, usual)
    return content


def _without_entities(element: Element) -> Element:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise SourceError(Cause.UNSUPPORTED, "it declares XML entities, which are never expanded")
    return element


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def number(text: str | None, default: float = 0) -> float:
    """A measure that is misspelt costs only itself."""
    try:
        value = float(text) if text else default
    except ValueError:
        return default
    return value if abs(value) < 1e12 else default
