"""The report's bars, timeline and clouds, as markup."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontobase.output.html_page import escaped

_MOST_COLUMNS = 45


class Bar(NamedTuple):
    label: str
    files: int
    tag: int
    note: str = ""


def tag_link(tag: int, markup: str, more: str = "") -> str:
    """A link that shows the files with a tag."""
    return f'<a href="#files" data-tag="{tag}"{more}>{markup}</a>'


def bars(rows: Sequence[Bar], most: int) -> str:
    """Those after the first `most` unfold."""
    top = max((row.files for row in rows), default=0)
    drawn = [
        tag_link(
            row.tag,
            f'<span dir="auto" style="background-size:{100 * row.files / top:.1f}% 100%">{escaped(row.label)}</span>'
            f"<b>{row.files:,}</b><small>{row.note}</small>",
            ' class="bar"',
        )
        for row in rows
    ]
    rest = f"<details><summary>The next {len(drawn) - most:,}</summary>{''.join(drawn[most:])}</details>"
    return "".join(drawn[:most]) + rest * (len(drawn) > most) or '<p class="soft">None.</p>'


def years_to_a_column(years: Sequence[int]) -> int:
    span = max(years, default=0) - min(years, default=0)
    return next((step for step in (1, 2, 5, 10, 20, 50, 100) if span // step < _MOST_COLUMNS), 500)


def timeline(series: Mapping[str, Mapping[int, Bar]], step: int) -> str:
    """Each series has a bar for the first year of each of its periods, and a scale of its own."""
    starts = [year for own in series.values() for year in own]
    if not starts:
        return '<p class="soft">No file has a date.</p>'
    periods = range(min(starts), max(starts) + 1, step)
    every = 1 + len(periods) // 14
    axis = "".join(f"<span>{year if at % every == 0 else ''}</span>" for at, year in enumerate(periods))
    drawn = (
        f'<h3>{name}</h3>{_columns(own, periods)}<div class="axis">{axis}</div>' for name, own in series.items() if own
    )
    return "".join(drawn)


def _columns(own: Mapping[int, Bar], periods: range) -> str:
    top = max(bar.files for bar in own.values())

    def column(bar: Bar) -> str:
        markup = f'<small>{bar.files:,}</small><i style="height:{max(2, 90 * bar.files // top)}px"></i>'
        return tag_link(bar.tag, markup, f' title="{bar.label}: {bar.files:,}"')

    return f'<div class="columns">{"".join(column(own[year]) if year in own else "<a></a>" for year in periods)}</div>'


def cloud(weights: Mapping[str, float]) -> str:
    """The heaviest terms stand in the middle. The script draws each file's clouds by the same rule."""
    top = max(weights.values(), default=1)
    terms = [f'<span style="--w:{weight / top:.2f}">{escaped(term)}</span>' for term, weight in weights.items()]
    return f'<p class="cloud">{" ".join([*reversed(terms[1::2]), *terms[::2]])}</p>'


def size_text(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB"):
        if size < 999.5:
            return f"{size:.{int(size < 9.95 and unit != 'bytes')}f} {unit}"
        size /= 1000
    return f"{size:,.1f} TB"
