"""The learning step for a data file: which of its sheets hold the records, and how each is to be read."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from ontobase.document.labels import inline_fields
from ontobase.document.runs import Run
from ontobase.document.sheet import Row, Sheet, abridged
from ontobase.matching import schema
from ontobase.matching.completion import by_place, completed, widened, with_title
from ontobase.matching.matcher import match_form, match_schemas
from ontobase.matching.model import Match, MatchKind
from ontobase.matching.table_mapping import TableMapping
from ontobase.matching.templates import Page
from ontobase.matching.wordnet import WordNet
from ontobase.ontology.names import name_words
from ontobase.ontology.tabular import TableOntology
from ontobase.pipeline.extractor import Extractor
from ontobase.recognize.targets import Target
from ontobase.recognize.vocabulary import words_of
from ontobase.records.builder import RecordBuilder

_TRIED_ROWS = 30
_WORDS_OF_PROSE = 6
_LONGEST_CELL = 2000
_SURE_SCORE = 0.8
_RIVAL_SHARE = 0.6
"""A sheet whose fit is below this share of the best one's is about something else."""


class Planner:
    def __init__(self, extractor: Extractor, wordnet: WordNet | None = None) -> None:
        self._extractor, self._wordnet = extractor, wordnet
        ontology = extractor.ontology
        self._targets = {target.name: target for target in extractor.shape.targets()}
        if isinstance(ontology, TableOntology):
            self._schema = schema.of_sheet(ontology.sheet)
            self._targets = {header: self._targets[name] for header, name in ontology.properties.items()}
        else:
            self._schema = schema.of_class(ontology, extractor.cls)
        keywords = ((word, target) for target in self._targets.values() for word in target.keywords)
        self._labels = {tuple(words_of(word)): target for word, target in keywords}

    def tables(self, sheets: Sequence[Sheet]) -> tuple[dict[Sheet, TableMapping], list[str]]:
        """A mapping for each sheet, and warnings."""
        tables, fits = {}, {}
        for sheet in sheets:
            tables[sheet], fits[sheet] = self._table(sheet)
        taken: list[Sheet] = []
        warnings: list[str] = []
        for sheet in sorted(sheets, key=lambda one: -fits[one]):
            is_told = any(other.name in sheet.related for other in taken)
            is_rival = fits[sheet] >= _RIVAL_SHARE * max(fits.values())
            is_shorter = bool(taken) and self._is_shorter_form(sheet, tables[sheet], tables[taken[0]])
            if fits[sheet] and not is_told and (is_rival or is_shorter):
                taken.append(sheet)
                warnings += _doubts(sheet, tables[sheet])
                continue
            if tables[sheet].decided and not sheet.related:
                warnings.append(f"the sheet {sheet.name!r} fits far less than another, and was left out; see `match`")
            tables[sheet] = replace(tables[sheet], read="no")
        return tables, warnings if taken else ["none of its columns fits a property; see `match` and `text`"]

    def _is_shorter_form(self, sheet: Sheet, table: TableMapping, best: TableMapping) -> bool:
        """It has some of the best sheet's columns and nothing else, and is no list of brands or of suppliers."""
        own, theirs = ({name for match in one.decided for name in match.target} for one in (table, best))
        is_sure = all(match.score >= _SURE_SCORE for match in table.decided)
        is_lookup = sheet.related or self._named(sheet.name) or self._named(sheet.name.removesuffix("s"))
        return len(own) > 2 and own <= theirs and is_sure and not (table.unmatched or is_lookup)

    def _table(self, sheet: Sheet) -> tuple[TableMapping, float]:
        """How a sheet is best read, and about how many properties that fills."""
        headers = [column.header for column in sheet.columns]
        as_text = TableMapping(sheet.name, read="text")
        if self._extractor.options.records == "one" or self._has_labels_down(sheet):
            return as_text, self._recognized(sheet) or 1
        found = match_schemas(schema.of_sheet(sheet), self._schema, self._wordnet)
        found = completed(with_title(found, sheet, self._targets, self._extractor.cls.name), sheet, self._targets)
        matches = (replace(match, score=round(match.score, 2)) for match in _united(found, sheet))
        table = TableMapping(sheet.name, tuple(matches))
        filled = {name for match in table.decided for name in match.target}
        # Any row has a first cell that passes for a title.
        to_beat = max(len(filled), any(target.frame.type == "title" for target in self._targets.values()))
        is_text = not filled or _has_prose(sheet, table.decided) or self._has_labels_in_cells(sheet, filled)
        if is_text and (count := self._recognized(sheet)) > to_beat:
            return as_text, count
        unmatched = tuple(header for header in headers if header not in table.needed)
        return replace(table, unmatched=unmatched), self._fit(sheet, table.decided)

    def register_table(self, sheet: Sheet) -> TableMapping:
        """A register has a record in each row, and its form keeps to an order where its headings fail."""
        found, indirect = match_form(schema.of_sheet(sheet), self._schema, self._wordnet)
        found += by_place(found, sheet, list(self._targets))
        table = TableMapping(sheet.name, tuple(completed(widened(found, indirect), sheet, self._targets)))
        return replace(table, unmatched=tuple(one.header for one in sheet.columns if one.header not in table.needed))

    def _has_labels_down(self, sheet: Sheet) -> bool:
        """A form, or a table with a record in each column."""
        rows = _tried(sheet, 2 * _TRIED_ROWS).rows
        titles = [row for row in sheet.head if type(row) is not Row and sum(map(bool, row.cells)) == 1]
        across = {self._named(cell) for row in rows[: len(sheet.head) + 1] for cell in row.cells} - {None}
        down = {self._named(next(filter(None, row.cells), "")) for row in rows if row not in titles} - {None}
        header = {self._named(cell) for row in sheet.head if type(row) is Row for cell in row.cells} - {None}
        return len(down) > 1 and len(down) >= len(header) and len(down | across) > len(header)

    def _has_labels_in_cells(self, sheet: Sheet, filled: set[str]) -> bool:
        """Whether cells such as `Colour: red; Weight: 2 kg` state a property that no column does."""
        cells = (cell for row in sheet.sample[:_TRIED_ROWS] for cell in row.cells if ":" in cell)
        lines = (line for cell in cells for line in cell[:_LONGEST_CELL].splitlines())
        named = {
            self._named(line[one.label_start : one.label_end]) for line in lines for one in inline_fields(line, {})
        }
        return any(target in named for name, target in self._targets.items() if name not in filled)

    def _named(self, cell: str) -> Target | None:
        return self._labels.get(tuple(words_of(cell.partition("(")[0]))) if len(cell) < 60 else None

    def _recognized(self, sheet: Sheet) -> int:
        """How many properties the recognizers fill in most of the records that they find in the first rows."""
        survey = self._extractor.survey(Page(_tried(sheet, _TRIED_ROWS).document()))
        drafts = RecordBuilder(survey, self._extractor.mode, None).drafts()
        counts = Counter(target for draft in drafts for target in draft.assignment.chosen)
        return sum(2 * count >= len(drafts) for count in counts.values())

    def _fit(self, sheet: Sheet, matches: Sequence[Match]) -> float:
        """A column counts less where it has to reach into another table or list for a value of the record's own."""
        columns = {column.header: column for column in sheet.columns}
        fit = 0.0
        for match in matches:
            column = columns[match.source[0]]
            for target in filter(None, map(self._targets.get, match.target)):
                is_far = (column.is_borrowed and "." not in target.name) or (column.lists and target.most == 1)
                fit += match.score * (0.5 if is_far else 1)
        return fit


def _tried(sheet: Sheet, rows: int) -> Run:
    return Run(sheet, sheet.head, list(map(abridged, islice(sheet.body, rows))))


def _united(matches: Sequence[Match], sheet: Sheet) -> Iterator[Match]:
    """Where some records of a list say `Name` and the others `name`, the two columns are one."""
    used = {header for match in matches if not match.is_alternative for header in match.source}
    spellings: dict[tuple[str, ...], dict[str, int]] = {}
    for at, column in enumerate(sheet.columns):
        spellings.setdefault(tuple(name_words(column.header)), {})[column.header] = at
    for match in matches:
        own = spellings[tuple(name_words(match.source[0]))]
        is_one = match.kind is MatchKind.DIRECT and len(own) > 1 and own.keys() & used == {*match.source}
        if is_one and not match.is_alternative and _take_turns(sheet, own.values()):
            match = replace(match, source=tuple(own), kind=MatchKind.UNION)
        yield match


def _take_turns(sheet: Sheet, columns: Collection[int]) -> bool:
    return all(sum(bool(row.cells[at]) for at in columns) < 2 for row in sheet.sample)


def _may_be_shifted(sheet: Sheet) -> bool:
    """R writes a number before each row, and no header over those."""
    *named, last = sheet.columns
    if not named or last.path or not all(one.path for one in named):
        return False
    first = list(islice(sheet.rows, _TRIED_ROWS))
    return len(first) > 1 and all(row.cells[0] == str(at) and row.cells[-1] for at, row in enumerate(first, 1))


def _doubts(sheet: Sheet, table: TableMapping) -> Iterator[str]:
    if table.read == "rows" and sheet.header_is_guess and not any(one.shares.get("names") for one in table.decided):
        row = sheet.head[-1].number
        yield f"row {row} names no property, but was taken for the header; if it is a record, give --header 0"
    if table.read == "rows" and _may_be_shifted(sheet):
        yield "its last column has no header; if it is the row numbers that lack one, begin the header with a delimiter"
    for match in table.decided:
        if match.doubt:
            yield f"the column {match.source[0]!r} {match.doubt}; a mapping can say otherwise"
    for source, own in groupby(table.matches, lambda match: match.source):
        first, *rivals = own
        if rivals := [one for one in rivals if one.is_alternative]:
            fate = "was left out" if first.is_alternative else "is read as the first"
            names = " and ".join(one.target[0] for one in (first, *rivals))
            yield f"the column {source[0]!r} fits {names} about as well, and {fate}; a mapping can say otherwise"


def _has_prose(sheet: Sheet, matches: Sequence[Match]) -> bool:
    """Whether a column of running text, which may hold whole records, is not plainly one property."""
    named = {match.source[0] for match in matches if match.shares.get("names") and len(match.target) == 1}
    samples = (sheet.values(index) for index, column in enumerate(sheet.columns) if column.header not in named)
    return any(texts and sum(len(text.split()) for text in texts) >= _WORDS_OF_PROSE * len(texts) for texts in samples)
