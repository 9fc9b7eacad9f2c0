"""The metadata tree: a folder `NAME.meta/` for each file, under a name that every file system can hold."""

import json
import os
import re
import unicodedata
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from lxml import etree

from ontobase.appraisal.model import AppraisedFile
from ontobase.output.cells import well_formed
from ontobase.output.jsonl import json_text
from ontobase.output.profiles.xml import xml_text

TOP = "metadata"
FORMAT = 1
_JSON, _XML, _TEXT = "metadata.json", "metadata.xml", "text.txt"
_LONGEST_NAME, _LONGEST_PATH = 200, 700
"""In bytes. A name may have 255, and a whole path on macOS 1,024."""
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f<>:"\\|?*\ud800-\udfff]|[. ]\Z|\A(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z)).', re.IGNORECASE
)
_AS_A_FILES = re.compile(r"\.(?=meta\Z)", re.IGNORECASE)
"""A folder `a.meta` must not take the place that a file `a` has, had in an earlier run, or will have."""
_FACTS = (
    "path container link size modified media_type extension_disagrees sha256 text_sha256 words personal_data records "
    "cause error warnings"
).split()
_ITEMS = {"personal_data": "count", "records": "count", "leading_words": "word", "leading_pairs": "pair"}


class Places:
    """Gives out the folders. Of two names that some file system takes for one, the later gets a suffix."""

    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._folders: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def of(self, path: str, container: str | None) -> str:
        if path not in self._files:
            folder = f"{self._files.get(container) or self.of(container, None)}/members" if container else TOP
            *steps, name = path[len(container) + 1 if container else 0 :].split("/")
            for step in steps:
                if (folder, step) not in self._folders:
                    self._folders[folder, step] = self._claim(folder, _AS_A_FILES.sub("%2E", step), "")
                folder = self._folders[folder, step]
            if len(folder.encode()) + len(_safe(name).encode()) > _LONGEST_PATH:
                folder, name = f"{TOP}/%deep", f"{_hash(path)}-{name}"
            self._files[path] = self._claim(folder, name, ".meta")
        return self._files[path]

    def holds(self, place: str) -> bool:
        return _folded(place) in self._taken

    def _claim(self, folder: str, name: str, suffix: str) -> str:
        safe = _safe(name)
        place = f"{folder}/{safe}{suffix}"
        while self.holds(place):
            place = f"{folder}/{safe}~{_hash(name + place)}{suffix}"
        self._taken.add(_folded(place))
        return place


def _safe(name: str) -> str:
    """What cannot stand in a name is written as in a URL. So `..` becomes `.%2E`, and leads nowhere."""
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]) & 0xFF:02X}", name) or "%"
    if len(safe.encode()) <= _LONGEST_NAME:
        return safe
    return f"{safe.encode()[: _LONGEST_NAME - 9].decode('utf-8', 'ignore')}~{_hash(name)}"


def _hash(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]


def _folded(place: str) -> str:
    return unicodedata.normalize("NFD", place).casefold()


def is_written(output: Path, file: AppraisedFile) -> bool:
    names = (_JSON, _XML, _TEXT) if file.text_sha256 else (_JSON, _XML)
    return all(os.path.exists(f"{output}/{file.metadata}/{name}") for name in names)


def write(output: Path, file: AppraisedFile, catalogue: str, text: str | None) -> None:
    """`catalogue` is its record as JSON."""
    terms = file.leading_terms
    facts = {name: value for name in _FACTS if (value := getattr(file, name)) not in (None, {}, [])}
    facts |= {"date": file.date} if file.date else {}
    facts |= {"catalogue": record} if (record := json.loads(catalogue)) else {}
    facts["leading_words"] = {term: count for term, count in terms.items() if " " not in term}
    facts["leading_pairs"] = {term: count for term, count in terms.items() if " " in term}
    folder = f"{output}/{file.metadata}"
    os.makedirs(folder, exist_ok=True)
    _write_facts(folder, facts)
    _put(f"{folder}/{_TEXT}", None if text is None else f"{well_formed(text)}\n".encode())


def amend(output: Path, file: AppraisedFile) -> None:
    """Add the failure of an archive, which shows only after its members."""
    facts = json.loads((output / file.metadata / _JSON).read_bytes())
    del facts["version"]
    _write_facts(f"{output}/{file.metadata}", facts | {"cause": file.cause, "error": file.error})


def _write_facts(folder: str, facts: dict[str, object]) -> None:
    root = etree.Element("file", version=str(FORMAT))
    for name, value in facts.items():
        _add(root, name, value)
    _put(f"{folder}/{_JSON}", f"{json_text({'version': FORMAT} | facts)}\n".encode())
    _put(f"{folder}/{_XML}", etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))


def _add(parent: etree._Element, name: str, value: object) -> None:
    if isinstance(value, list):
        for item in value:
            _add(parent, name, item)
        return
    element = etree.SubElement(parent, name)
    if not isinstance(value, dict):
        element.text = xml_text(well_formed(value) if isinstance(value, str) else json.dumps(value))
        return
    for key, item in value.items():
        if name in _ITEMS:
            etree.SubElement(element, _ITEMS[name], name=xml_text(key)).text = str(item)
        else:
            _add(element, key.lstrip("_"), item)


def _put(path: str, content: bytes | None) -> None:
    """A file that is right already keeps its date. None removes it."""
    with suppress(FileNotFoundError):
        with open(path, "rb") as earlier:
            if earlier.read() == content:
                return
        os.unlink(path)
    if content is not None:
        with open(path, "xb") as stream:
            stream.write(content)


def remove(output: Path, place: str) -> None:
    """Only what `write` made. Notes that someone left in the folder stay, and so does the folder then."""
    for name in (_JSON, _XML, _TEXT):
        _put(f"{output}/{place}/{name}", None)
    with suppress(OSError):
        while place.startswith(f"{TOP}/"):
            os.rmdir(output / place)
            place = place.rpartition("/")[0]


def stale(output: Path, places: Places) -> list[str]:
    """The folders of files that are gone, with the deepest first."""
    found = (
        Path(folder).relative_to(output).as_posix() for folder, _, names in os.walk(output / TOP) if _JSON in names
    )
    return sorted((place for place in found if place.endswith(".meta") and not places.holds(place)), reverse=True)
