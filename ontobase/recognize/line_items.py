"""The items of a bill that has no table: rows that end in a sum, above the first total."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.layout.forms import Form
from ontobase.recognize.alignment import is_caption
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelling import Labelling, label_of
from ontobase.recognize.reader import Reader
from ontobase.recognize.sums import Figure, figure_in
from ontobase.recognize.targets import Target, name_words
from ontobase.values.words import names, words

_NUMBER = re.compile(r"(?<![\d.,/-])(?<![^\W\dxX])\d{1,4}(?:[.,]\d{1,4})?(?![\d/%\"']|[.,]\d|[^\W\dxX])")
_PRICE = re.compile(r"(?<![\d.,])\d{1,5}[.,]\d{2,4}(?![\d%]|[^\W\dxX])")
_LEAD = re.compile(r"(?:(?:\d+(?:[.,]\d+)?(?: ?[xX*×])?|[-*]+) )*")
_TAIL = re.compile(r"(?: (?:\d+ ?[xX*×@] ?|[@xX*×] ?)?\S{0,3}\d+[.,]\d{2,4})+$")
_WORD = re.compile(r"[^\W\d_]{3,}")


class _Span(NamedTuple):
    line: int
    start: int
    end: int


class _Roles(NamedTuple):
    """The properties of a nested class, by what an item's row has for them."""

    name: Target
    amount: Target
    price: Target | None
    quantity: Target | None


def with_line_items(reader: Reader, form: Form, labelling: Labelling, found: list[Candidate]) -> list[Candidate]:
    roles = _roles(reader.finder.targets)
    if roles is None:
        return found
    own = [one for one in found if one.target in roles]
    if any(one.target is roles.amount and one.has("label") and reader.document.cell(one.line) for one in own):
        # A table's headers have said it better. Its last rows are sums, each with a label of its own.
        labels = (line for line in labelling.label_lines if is_caption(form, line) and form.left_of(line) == [])
        sums = {other for line in labels for other in form.row(line)}
        return [one for one in found if not (one.target in roles and one.line in sums)]
    figures = list(_item_figures(reader, form, roles))
    items = list(_items(reader, form, labelling, roles, figures))
    lines = {line for figure in figures for line in form.row(figure.line)}
    others = [one for one in found if one.target not in roles]
    for one in others:
        if one.line in lines:
            one.add("in a nested list")
    return others + items if form.figures else found


def _roles(targets: list[Target]) -> _Roles | None:
    listed = [one for one in targets if one.in_nested_list]
    path = next((one.name.rpartition(".")[0] for one in listed if one.frame.type == "money"), None)
    own = [one for one in listed if one.name.rpartition(".")[0] == path]
    sums = [one for one in own if one.frame.type == "money"]
    name = next((one for one in own if one.is_open_text or one.frame.type == "title"), None)
    if name is None:
        return None
    prices = [one for one in sums if not words("unit prices").isdisjoint(name_words(one.prop.name))]
    amount = next((one for one in reversed(sums) if one not in prices), sums[-1])
    count = next((one for one in own if one.frame.type in ("integer", "number")), None)
    return _Roles(name, amount, next((one for one in prices if one is not amount), None), count)


def _item_figures(reader: Reader, form: Form, roles: _Roles) -> Iterator[Figure]:
    lines, has_begun = reader.document.lines, False
    for line in form.figures:
        caption = " ".join(lines[one] for one in form.left_of(line))
        if not caption and (above := line - 1) in form.spots and not form.ends_in_figure(above):
            caption = lines[above]
        if any(f" {total} " in f" {' '.join(_WORD.findall(caption.lower()))} " for total in words("totals")):
            if has_begun:
                return
        elif not caption.endswith(":") and roles.amount not in label_of(reader.finder, caption).barred:
            has_begun = True
            yield figure_in(lines[line], line)


def _items(
    reader: Reader, form: Form, labelling: Labelling, roles: _Roles, figures: list[Figure]
) -> Iterator[Candidate]:
    used = {line for figure in figures for line in form.row(figure.line)} | labelling.label_lines.keys()
    step = 0
    for figure in figures:
        row = form.left_of(figure.line)
        name = _name(form, row)
        if name is None:
            # A name has a row of its own, and a till puts all of them on the same side of their figures.
            step = step or (-1 if _name(form, _next_row(form, figure.line, -1, used)) else 1)
            name = _name(form, _next_row(form, figure.line, step, used))
        if name is None:
            continue
        used.add(name.line)
        count, price = _factors(form, row, name, figure.size)
        parts = (
            (roles.name, name),
            (roles.amount, _with_currency(form, figure)),
            (roles.quantity, count),
            (roles.price, price),
        )
        for target, span in parts:
            if target and span and (one := reader.candidate(target, *span, "line item", "line item")):
                one.add("fills its field")
                one.anchor = reader.document.starts[name.line] + name.start
                yield one


def _next_row(form: Form, line: int, step: int, used: set[int]) -> list[int]:
    rows = form.rows(form.spots[line].page)
    at = rows.index(form.row(line)) + step
    row = rows[at] if 0 <= at < len(rows) else []
    return row if used.isdisjoint(row) and not any(":" in form.document.lines[one][4:] for one in row) else []


def _with_currency(form: Form, figure: Figure) -> _Span:
    sign = form.document.lines[figure.line][: figure.start].strip()
    return _Span(
        figure.line, 0 if sign in names("currencies") or sign in names("currency-signs") else figure.start, figure.end
    )


def _name(form: Form, row: list[int]) -> _Span | None:
    """The wordiest piece of a row, without the count before it and the price after it."""
    lines = form.document.lines

    def letters(line: int) -> int:
        return sum(len(word) for word in _WORD.findall(lines[line]) if word.lower() not in words("counting units"))

    line = max(row, key=letters, default=None)
    if line is None or letters(line) < 3:
        return None
    lead, tail = _LEAD.match(lines[line]), _TAIL.search(lines[line])
    return _Span(line, *trimmed(lines[line], lead.end() if lead else 0, tail.start() if tail else len(lines[line])))


def _factors(form: Form, row: list[int], name: _Span, amount: Decimal) -> tuple[_Span | None, _Span | None]:
    """The count and the price that multiply to the amount; failing those, a whole number that stands by itself."""

    def spans(pattern: re.Pattern[str]) -> dict[_Span, Decimal]:
        found = ((line, one) for line in row for one in pattern.finditer(form.document.lines[line]))
        return {
            _Span(line, *one.span()): Decimal(one[0].replace(",", "."))
            for line, one in found
            if line != name.line or not name.start <= one.start() < name.end
        }

    counts, prices = spans(_NUMBER), spans(_PRICE)
    for count, price in permutations(list(counts | prices)[-8:], 2):
        if count in counts and price in prices and abs(counts[count] * prices[price] - amount) < Decimal("0.015"):
            return count, price
    whole = [span for span in counts if span not in prices and span.end - span.start < 3]
    return (whole[0] if len(whole) == 1 else None), None
