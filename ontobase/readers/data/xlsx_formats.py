"""The number formats of the cells of an xlsx file. calamine gives none, so they are read beside it."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from lxml import etree

from ontobase.readers.data.number_formats import Shown, shown_by
from ontobase.readers.data.worksheet import column_index
from ontobase.readers.data.xml import forget

Formats = dict[int, dict[int, Shown]]
"""By the index of the column, then of the row."""

_BUILT_IN = {"9": "0%", "10": "0.00%"}  # ECMA-376, 18.8.30. Excel writes out the currency formats that it uses.
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")


def elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Any]:
    """The elements of a part that have one of these names, each forgotten after its turn."""
    with archive.open(part) as file:
        wanted = [f"{{*}}{tag}" for tag in tags]
        for _, element in etree.iterparse(file, tag=wanted, resolve_entities=False, no_network=True):
            yield element
            forget(element)


class NumberFormats:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._styles = self._telling_styles() if "xl/styles.xml" in archive.namelist() else {}

    def _telling_styles(self) -> dict[str, Shown]:
        declared = elements(self._archive, "xl/styles.xml", "numFmt")
        codes = _BUILT_IN | {one.get("numFmtId"): one.get("formatCode", "") for one in declared}
        used = [
            style.get("numFmtId") for styles in elements(self._archive, "xl/styles.xml", "cellXfs") for style in styles
        ]
        return {str(index): shown for index, key in enumerate(used) if (shown := shown_by(codes.get(key, "")))}

    def of_sheet(self, name: str) -> Formats:
        formats: Formats = {}
        for row in elements(self._archive, self.part(name), "row") if self._styles else ():
            for cell in row:
                if (shown := self._styles.get(cell.get("s"))) and (address := _ADDRESS.fullmatch(cell.get("r", ""))):
                    formats.setdefault(column_index(address[1]), {})[int(address[2]) - 1] = shown
        return formats

    def part(self, name: str) -> str:
        sheets = {one.get("name"): dict(one.attrib) for one in elements(self._archive, "xl/workbook.xml", "sheet")}
        key = {attribute.rpartition("}")[2]: value for attribute, value in sheets[name].items()}["id"]
        links = elements(self._archive, "xl/_rels/workbook.xml.rels", "Relationship")
        target: str = {one.get("Id"): one.get("Target") for one in links}[key]
        return posixpath.normpath(posixpath.join("xl", target)).lstrip("/")
