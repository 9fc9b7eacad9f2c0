"""What is filled into a PDF's form fields. It becomes words where the fields stand, and properties by their names."""

import re
from collections.abc import Iterator
from ctypes import POINTER, c_ushort, cast, create_string_buffer
from functools import cached_property
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontobase.document.place import Place
from ontobase.layout.model import TICKED, UNTICKED, Box, Geometry, Property, Word
from ontobase.layout.statistics import statistics_of
from ontobase.readers.pdf_view import View

FIELD_FONT = "form"
"""That of the words which were filled in."""
_TICKS = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TEXTS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_LETTER_WIDTH = 0.5
_MOST_FIELDS = 2000
_DEFAULT_NAME = re.compile(r"(?:text|check ?box|field|untitled|undefined|group|radio|[a-z])?(?: ?field)?[\W\d]*", re.I)


def read_fields(page: pdfium.PdfPage, view: View, geometry: Geometry) -> None:
    count = raw.FPDFPage_GetAnnotCount(page.raw)
    if count <= 0:
        return
    fields = _Fields(page.formenv.raw if page.formenv else None, view, geometry)
    for index in range(min(count, _MOST_FIELDS)):
        if annotation := raw.FPDFPage_GetAnnot(page.raw, index):
            fields.add(annotation)
            raw.FPDFPage_CloseAnnot(annotation)
    if count > _MOST_FIELDS:
        geometry.warnings.append(f"only the first {_MOST_FIELDS:,} fields of page {geometry.number} were read")


class _Fields:
    def __init__(self, form: Any, view: View, geometry: Geometry) -> None:
        self._form, self._view, self._geometry = form, view, geometry
        self._printed = list(geometry.words)

    @cached_property
    def _size(self) -> float:
        return statistics_of(self._printed).body_size if self._printed else 10

    def add(self, annotation: Any) -> None:
        subtype = raw.FPDFAnnot_GetSubtype(annotation)
        if (
            subtype not in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
            or raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        ):
            return
        rect = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, rect)
        (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
        box = self._view.box(left, bottom, right, top)
        if subtype == raw.FPDF_ANNOT_FREETEXT:  # People fill in a form that has no fields by typing over it.
            self._add_text(_string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"), "", box)
        elif self._form:
            self._add_field(annotation, box)

    def _add_field(self, field: Any, box: Box) -> None:
        form = self._form
        kind, name = raw.FPDFAnnot_GetFormFieldType(form, field), self._name(field)
        if kind in _TICKS:
            is_ticked = raw.FPDFAnnot_IsChecked(form, field)
            self._geometry.words += self._set(TICKED if is_ticked else UNTICKED, box)
            if kind == raw.FPDF_FORMFIELD_CHECKBOX:
                self._state(name, "yes" if is_ticked else "no", box)
            elif is_ticked:
                self._state(name, _string(raw.FPDFAnnot_GetFormFieldExportValue, form, field), box)
        elif kind in _TEXTS and not raw.FPDFAnnot_GetFormFieldFlags(form, field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
            chosen = [
                _string(raw.FPDFAnnot_GetOptionLabel, form, field, index)
                for index in range(raw.FPDFAnnot_GetOptionCount(form, field))
                if raw.FPDFAnnot_IsOptionSelected(form, field, index)
            ]
            self._add_text(", ".join(chosen) or _string(raw.FPDFAnnot_GetFormFieldValue, form, field), name, box)

    def _name(self, field: Any) -> str:
        """Its tooltip, or the end of a name such as `form[0].first_name[0]`."""
        tooltip = _string(raw.FPDFAnnot_GetFormFieldAlternateName, self._form, field).strip(" :")
        own = re.sub(r"\[\d+\]", "", _string(raw.FPDFAnnot_GetFormFieldName, self._form, field)).rpartition(".")[2]
        name = tooltip if 0 < len(tooltip) <= 40 else re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", own).strip()
        return "" if _DEFAULT_NAME.fullmatch(name) else name

    def _add_text(self, value: str, name: str, box: Box) -> None:
        if not value.strip():
            return
        self._state(name, value, box)
        # Some programs print the value on the page as well.
        if any(box.holds_middle(word.box) and word.text in value.split() for word in self._printed):
            return
        is_labelled = any(self._may_label(word.box, box) for word in self._printed)
        self._geometry.words += self._set(value if is_labelled or not name else f"{name}: {value}", box)

    def _may_label(self, word: Box, box: Box) -> bool:
        is_before = word.left < box.left and word.top < box.bottom and box.top < word.bottom
        is_near = word.bottom > box.top - 2 * self._size and word.top < box.bottom + self._size
        return is_before or (is_near and word.left < box.right and box.left < word.right)

    def _state(self, name: str, value: str, box: Box) -> None:
        if name:
            place = Place(page=self._geometry.number, box=(*box.rounded(),))
            self._geometry.properties.append(Property(name, value, place))

    def _set(self, text: str, box: Box) -> Iterator[Word]:
        """In the size of the page's text, so that it lines up with its label, and as narrow as it must be to fit."""
        lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
        height = box.height
        size = max(min(self._size, height / len(lines)), 0.1)
        step = min(1.2 * size, height / len(lines))
        top = box.top + ((height - size) / 2 if len(lines) == 1 and height < 3 * size else 0)
        for number, line in enumerate(lines):
            letter = min(_LETTER_WIDTH * size * (2 if len(line) == 1 else 1), box.width / len(line))
            for word in re.finditer(r"\S+", line):
                left, right = (box.left + letter * at for at in word.span())
                yield Word(
                    word[0], Box(left, top + number * step, right, top + number * step + size), size, font=FIELD_FONT
                )


def _string(get: Any, *arguments: Any) -> str:
    length = get(*arguments, None, 0)
    buffer = create_string_buffer(max(length, 2))
    get(*arguments, cast(buffer, POINTER(c_ushort)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
