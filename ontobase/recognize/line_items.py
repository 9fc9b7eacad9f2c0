"""The items of a bill that has no table: rows that end in a sum, above the first total.

A name may have the row above or below. The count and the price of one are the two numbers that multiply to the sum.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from ontobase.document.labels import trimmed
from ontobase.layout.forms import Form
from ontobase.recognize.alignment import is_caption
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelled import label_of
from ontobase.recognize.labelling import Labelling
from ontobase.recognize.reader import Reader
from ontobase.recognize.sums import Figure, figure_in, is_final_sum
from ontobase.recognize.targets import Target, name_words
from ontobase.values.words import names, words

_NUMBER = re.compile(r"(?<![\d.,/-])(?<![^\W\dxX])\d{1,4}(?:[.,]\d{1,4})?(?![\d/%\"']|[.,]\d|[^\W\dxX])")
_PRICE = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[,.']\d{3})+[.,]\d\d|\d{1,5}[.,]\d{2,4})(?![\d%]|[^\W\dxX])")
_GROUPING = re.compile(r"[,.'](?=\d+[.,])")
_LEAD = re.compile(r"(?:(?:\d+(?:[.,]\d+)?(?: ?[xX*×])?|[-*]+) )*")
_TAIL = re.compile(r"(?: (?:\d+ ?[xX*×@] ?|[@xX*×] ?)?\S{0,3}\d+[.,]\d{2,4})+$")
_WORD = re.compile(r"(?<![\w*])[^\W\d_]{3,}(?!\w)")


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
    figures = _item_figures(reader, form, roles)
    items = list(_items(reader, form, roles, figures))
    lines = range(form.row(figures[0].line)[0], figures[-1].line + 1) if figures else range(0)
    others = [one for one in found if one.target not in roles]
    for one in others:
        if (
            one.line in lines
            and one.target.frame.type == "money"
            and not (one.has("label") and _has_caption(form, labelling, one.line))
        ):
            one.add("in a nested list")
    return others + items if form.figures else found


def _has_caption(form: Form, labelling: Labelling, line: int) -> bool:
    return line in form.spots and any(one in labelling.label_lines for one in form.left_of(line))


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


def _item_figures(reader: Reader, form: Form, roles: _Roles) -> list[Figure]:
    """They end at the first total, which is known by its caption or by being their sum."""
    lines, figures = reader.document.lines, list[Figure]()
    rights = sorted(form.spots[line].box.right for line in form.figures)
    for line in form.figures:
        figure, spot, left = figure_in(lines[line], line), form.spots[line], [lines[one] for one in form.left_of(line)]
        if "@" in lines[line] or spot.box.right < rights[len(rights) // 2] - 6 * spot.size:
            continue  # The price of one, beside its name.
        caption = " ".join(left) or (lines[line - 1] if line - 1 in form.spots else "")
        label = label_of(reader.finder, caption)
        is_sum = figure.size == sum(one.size for one in figures) and (
            len({one.size for one in figures if one.size}) > 1 or bool(label.barred) or ":" in caption
        )
        is_sum = is_sum or (label.is_pure and any(map(is_final_sum, label.named)))
        if figures and (is_sum or not words("totals").isdisjoint(_WORD.findall(caption.lower()))):
            break
        if not any(text.endswith(":") for text in left) and roles.amount not in label.barred and not label.is_pure:
            figures.append(figure)
    return figures


def _items(reader: Reader, form: Form, roles: _Roles, figures: list[Figure]) -> Iterator[Candidate]:
    used = {line for figure in figures for line in form.row(figure.line)}

    def name_beside(line: int, step: int) -> _Span | None:
        row = _next_row(form, line, step)
        label = label_of(reader.finder, text := " ".join(reader.document.lines[one] for one in row))
        is_header = (
            label.is_pure or any(map(is_final_sum, label.named)) or sum(one in roles for one in label.mentioned) > 1
        )
        return None if is_header or not used.isdisjoint(row) or ":" in text[4:] else _name(form, row)

    step = 0
    for figure in figures:
        row = form.left_of(figure.line)
        name = _name(form, row)
        if name is None:
            # A name has a row of its own, and a till puts all of them on the same side of their figures.
            step = step or (-1 if name_beside(figure.line, -1) else 1)
            name = name_beside(figure.line, step) or _name(form, row, least=2)
        if name:
            used.add(name.line)
            count, price = _factors(form, row, name, figure.size)
            yield from _values(reader, roles, name, _with_currency(form, figure), price, count)


def _values(reader: Reader, roles: _Roles, name: _Span, *others: _Span | None) -> Iterator[Candidate]:
    for target, span in zip(roles, (name, *others), strict=True):
        if target and span and (one := reader.candidate(target, *span, "line item", "line item")):
            one.add("fills its field")
            one.anchor = reader.document.starts[name.line] + name.start
            yield one


def _next_row(form: Form, line: int, step: int) -> list[int]:
    rows, at = form.rows(form.spots[line].page), form.row_index(line) + step
    return rows[at] if 0 <= at < len(rows) else []


def _with_currency(form: Form, figure: Figure) -> _Span:
    sign = form.document.lines[figure.line][: figure.start].strip()
    return _Span(
        figure.line, 0 if sign in names("currencies") or sign in names("currency-signs") else figure.start, figure.end
    )


def _name(form: Form, row: list[int], least: int = 4) -> _Span | None:
    """The wordiest piece of a row, without the count before it and the price after it."""
    lines = form.document.lines

    def letters(line: int) -> int:
        return sum(len(word) for word in _WORD.findall(lines[line]) if word.lower() not in words("counting units"))

    line = max(row, key=letters, default=None)
    if line is None or letters(line) < least:
        return None
    lead, tail = _LEAD.match(lines[line]), _TAIL.search(lines[line])
    return _Span(line, *trimmed(lines[line], lead.end() if lead else 0, tail.start() if tail else len(lines[line])))


def _factors(form: Form, row: list[int], name: _Span, amount: Decimal) -> tuple[_Span | None, _Span | None]:
    """The count and the price that multiply to the amount; failing those, a whole number that stands by itself."""

    def spans(pattern: re.Pattern[str]) -> dict[_Span, Decimal]:
        found = ((line, one) for line in row for one in pattern.finditer(form.document.lines[line]))
        return {
            _Span(line, *one.span()): Decimal(_GROUPING.sub("", one[0]).replace(",", "."))
            for line, one in found
            if line != name.line or not name.start <= one.start() < name.end
        }

    counts, prices = spans(_NUMBER), spans(_PRICE)
    for count, price in permutations(list(counts | prices)[-8:], 2):
        is_price = (
            count in prices
            and count.end - count.start > 4
            and counts.get(count, 0) % 1
            and counts[count] < prices.get(price, 0)
        )
        if (
            not is_price
            and count in counts
            and price in prices
            and abs(counts[count] * prices[price] - amount) < Decimal("0.015")
        ):
            return count, price
    whole = [span for span in counts if span not in prices and span.end - span.start < 3]
    return (whole[0] if len(whole) == 1 else None), None
