"""The mapping of one kind of table, and whether a sheet still fits it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ontobase.document.sheet import Sheet
from ontobase.errors import Cause, SourceError, did_you_mean
from ontobase.matching.model import Match, MatchKind

How = Literal["rows", "text", "no"]


@dataclass(frozen=True)
class TableMapping:
    sheet: str = ""
    """Where a source has a sheet of this name, it is for no other."""
    matches: tuple[Match, ...] = ()
    unmatched: tuple[str, ...] | None = None
    """The other columns. Where they are given, a new column is reported."""
    optional: tuple[str, ...] = ()
    """The matched columns that a source may lack."""
    read: How = "rows"
    """Row by row through the matches; by the recognizers, as any document is; or not at all."""

    @property
    def decided(self) -> list[Match]:
        return [match for match in self.matches if not match.is_alternative]

    @property
    def needed(self) -> list[str]:
        return list(dict.fromkeys(header for match in self.decided for header in match.source))

    @property
    def known(self) -> set[str]:
        return {_plain(header) for header in (*self.needed, *(self.unmatched or ()))}

    def likeness(self, sheet: Sheet) -> tuple[bool, float, float]:
        """Whether the sheet has its name, the share of its columns that the sheet has, and the other way round."""
        shared = len(self.known.intersection(_plain(column.header) for column in sheet.columns))
        return sheet.name == self.sheet != "", shared / max(1, len(self.known)), shared / max(1, len(sheet.columns))

    def new_columns(self, sheet: Sheet) -> list[str]:
        known = self.known
        return (
            [] if self.unmatched is None else [one.header for one in sheet.columns if _plain(one.header) not in known]
        )

    def fitted_to(self, sheet: Sheet) -> "TableMapping":
        """With the headers as the sheet spells them. Raises `SourceError` with each column that is missing."""
        headers = [column.header for column in sheet.columns]
        spelled = {_plain(header): header for header in reversed(headers)}
        found = {one: one if one in headers else spelled.get(_plain(one)) for one in self.needed}
        if missing := [header for header, own in found.items() if own is None and header not in self.optional]:
            raise _misfit(sheet, missing, [header for header in headers if _plain(header) not in self.known])
        present = {header: own for header, own in found.items() if own is not None}
        return replace(self, matches=tuple(filter(None, (_respelled(match, present) for match in self.decided))))


def _plain(header: str) -> str:
    return " ".join(header.casefold().split())


def _respelled(match: Match, present: dict[str, str]) -> Match | None:
    source = tuple(present[header] for header in match.source if header in present)
    stands_for = {present[one]: match.headers.get(one, one) for one in match.source if one in present}
    return (
        replace(match, source=source, headers=stands_for if match.kind is MatchKind.HEADER else {}) if source else None
    )


def _misfit(sheet: Sheet, missing: Sequence[str], others: Sequence[str]) -> SourceError:
    subject = f"its sheet {sheet.name!r}" if sheet.name else "it"
    lacks = f"the column{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}"
    remedy = did_you_mean(missing[0], map(str, others[:30])) if others else "Correct the mapping, or match again."
    return SourceError(Cause.MISFIT, f"{subject} no longer fits the mapping: it lacks {lacks}. {remedy}")


def tables_for(sheets: Sequence[Sheet], tables: Sequence[TableMapping]) -> tuple[dict[Sheet, TableMapping], list[str]]:
    """The mapping of each sheet that has one, and warnings. A sheet that is like one but does not fit is an error."""
    names = {sheet.name for sheet in sheets} - {""}
    pairs = [(own, one) for own in sheets for one in tables if one.sheet == own.name or one.sheet not in names]
    pairs.sort(key=lambda pair: _rank(*pair), reverse=True)
    chosen: dict[Sheet, TableMapping] = {}
    warnings = []
    for sheet, table in pairs:
        is_named, share, _ = table.likeness(sheet)
        is_told = any(other.name in sheet.related and own.read != "no" for other, own in chosen.items())
        if sheet not in chosen and (is_named or (not is_told and (share >= 0.5 or not table.known))):
            chosen[sheet] = table.fitted_to(sheet)
            new = table.new_columns(sheet) if table.read == "rows" else []
            warnings += [f"the column {header!r} is not in the mapping, and was left out" for header in new]
    if not chosen:
        sheet, table = next((pair for pair in pairs if pair[1].needed), pairs[0])
        chosen[sheet] = table.fitted_to(sheet)
    told = {name for sheet in chosen for name in sheet.related}
    left = [sheet for sheet in sheets if sheet not in chosen and sheet.name not in told]
    return chosen, warnings + [f"the sheet {sheet.name!r} is not in the mapping, and was left out" for sheet in left]


def _rank(sheet: Sheet, table: TableMapping) -> tuple[float, bool]:
    is_named, share, explained = table.likeness(sheet)
    return share + explained + 0.5 * is_named, table.read == "rows"
