"""Word-processor files and slide decks. `read_NAME(file)` of a format's module gives a `Flow`, which is read lazily."""

import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from importlib import import_module
from typing import BinaryIO

from ontobase.document.model import Document
from ontobase.errors import Cause, SourceError
from ontobase.sources import Source, settled, suffix_of

SUFFIXES = {
    "docx": (".docx", ".docm", ".dotx", ".dotm"),
    "pptx": (".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"),
    "odt": (".odt", ".ott"),
    "odp": (".odp", ".otp"),
    "rtf": (".rtf",),
    "doc": (".doc", ".dot"),
    "ppt": (".ppt", ".pps", ".pot"),
}
BY_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}

_ZIP, _COMPOUND = b"PK\3\4", b"\xd0\xcf\x11\xe0"
WORD_2 = b"\xdb\xa5\x2d\0"
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_CONTROL_BYTE = re.compile(rb"[\0-\x08]")
_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": None}
_OPEN_DOCUMENT = re.compile(rb"application/vnd\.oasis\.opendocument\.(text|presentation|spreadsheet)")
_OPEN_KINDS = {b"text": "odt", b"presentation": "odp"}
_STREAMS = {"WordDocument": "doc", "PowerPoint Document": "ppt", "Workbook": None, "Book": None}
# The parsers trust offsets, counts and names, so a damaged file shows as one of these. lxml's are syntax errors.
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, SyntaxError, EOFError, OSError, ValueError, LookupError)
_ODDITIES = (RuntimeError, OverflowError)


@settled
def office_format(source: Source) -> str | None:
    """Which of these formats a source is in, if any. Its content counts for more than its name."""
    if source.format:
        return source.format if source.format in SUFFIXES else None
    named = BY_SUFFIX.get(suffix_of(source.typed_name))
    with source.open() as file:
        head = file.read(512)
        try:
            if head.startswith(_ZIP):
                return _zipped_format(file, named)
            if head.startswith(_COMPOUND):
                return _compound_format(file, named)
        except (*_DAMAGE, *_ODDITIES):
            return named
    if _RTF.match(head):
        return "rtf"
    if head.startswith(WORD_2):
        return "doc"
    # Many a `.doc` is a web page or plain text.
    return named if _CONTROL_BYTE.search(head) and not head.startswith((b"\xff\xfe", b"\xfe\xff")) else None


def is_namesake(source: Source) -> bool:
    """Graphviz and gettext files have the suffixes of Word's and PowerPoint's old templates."""
    if suffix_of(source.typed_name) not in (".dot", ".pot"):
        return False
    try:
        return office_format(source) is None
    except SourceError:
        return False  # Reading it will tell why.


def _zipped_format(file: BinaryIO, named: str | None) -> str | None:
    with zipfile.ZipFile(file) as archive:
        names = archive.namelist()
        if "mimetype" in names and not archive.getinfo("mimetype").flag_bits & 1:
            with archive.open("mimetype") as part:
                if kind := _OPEN_DOCUMENT.match(part.read(100)):
                    return _OPEN_KINDS.get(kind[1])
    folders = (name.partition("/")[0] for name in names if name.endswith(".xml"))
    return next((_FOLDERS[folder] for folder in folders if folder in _FOLDERS), named)


def _compound_format(file: BinaryIO, named: str | None) -> str | None:
    from ontobase.readers.office.compound import Compound

    compound = Compound(file)
    if named and "EncryptedPackage" in compound:
        raise locked()
    return next((format for stream, format in _STREAMS.items() if stream in compound), named)


def locked() -> SourceError:
    return SourceError(Cause.LOCKED, "it is protected by a password; save a copy without one")


def read_as(format: str, source: Source) -> Iterator[Document]:
    from ontobase.readers.office.writer import document_of

    read = getattr(import_module(f"{__name__}.{format}"), f"read_{format}")
    with source.open() as file:
        try:
            document = document_of(read(file), source.reading)
        except RecursionError:
            raise SourceError(Cause.TOO_DEEP, "its tables or text boxes are nested too deep") from None
        except (*_DAMAGE, *_ODDITIES) as error:
            if "Excessive depth" in str(error):
                raise SourceError(Cause.TOO_DEEP, "its elements are nested more than 256 deep") from None
            raise SourceError(Cause.DAMAGED, f"it is damaged, or no {format} file: {error}") from None
    yield document
