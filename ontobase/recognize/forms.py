"""What a page's geometry adds to the candidates that its lines give."""

from collections.abc import Iterator

from ontobase.layout.forms import Form
from ontobase.recognize.alignment import continuation
from ontobase.recognize.candidate import Candidate
from ontobase.recognize.labelled import label_of
from ontobase.recognize.labelling import Labelling
from ontobase.recognize.letterhead import Stretch, address_blocks, company_names
from ontobase.recognize.line_items import with_line_items
from ontobase.recognize.reader import Reader, takes_whole_field
from ontobase.recognize.sums import add_sum_clues
from ontobase.recognize.targets import Target


class FormReader:
    def __init__(self, reader: Reader, labelling: Labelling, form: Form) -> None:
        self._reader, self._labelling, self._form = reader, labelling, form
        self._lines = reader.document.lines
        self._addresses, self._companies = (
            [one for one in reader.finder.targets if _has_frame(one, name)] for name in ("address", "organization")
        )
        self._blocks = list(address_blocks(form)) if self._addresses or self._companies else []

    def addresses(self) -> dict[int, list[Candidate]]:
        """By their first lines, where they are weighed as a pattern's matches are."""
        return {block.lines[0]: list(self._address(block)) for block in self._blocks if self._addresses}

    def _address(self, block: Stretch) -> Iterator[Candidate]:
        """Its label may stand a name or two above it, as `Ship to` does."""
        first = block.lines[0]
        own = [*self._labelling.names(first), *label_of(self._reader.finder, self._lines[first][: block.start]).named]
        labels = (
            label_of(self._reader.finder, self._lines[line].partition(":")[0]) for line in self._lines_above(block)
        )
        telling = (one for one in labels if one.is_pure and not {*one.named, *one.barred}.isdisjoint(self._addresses))
        label = None if own else next(telling, None)
        named = [one for one in self._addresses if one in own or (label and one in label.named)]
        for target in named or self._addresses:
            if found := self._over_lines(target, block, "address", "pattern"):
                if label:
                    found.add("label" if named else "unless" if target in label.barred else "other label")
                yield found

    def _lines_above(self, block: Stretch) -> list[int]:
        lines = block.lines[:1]
        while len(lines) < 4 and (line := self._form.above(lines[-1])) is not None:
            lines.append(line)
        return lines[1:]

    def _over_lines(self, target: Target, stretch: Stretch, rule: str, clue: str) -> Candidate | None:
        lines, start, end, clues = stretch
        texts = [self._lines[line] for line in lines]
        texts[-1] = texts[-1][:end].rstrip(" ,;")
        text = " ".join(texts)[start:]
        found = self._reader.candidate(target, lines[0], start, len(texts[0]), rule, clue, text)
        if found:
            found.end = found.reach = max(found.end, self._reader.document.starts[lines[-1]] + len(texts[-1]))
            for name, strength in clues:
                found.add(name, strength)
        return found

    def completed(self, candidates: list[Candidate]) -> list[Candidate]:
        inner = {line for block in self._blocks for line in block.lines[1:]}
        # The name between a label and its address is no address.
        names = {line for block in self._blocks for line in self._lines_above(block)[:2]}
        found = [
            self._whole(one)
            for one in candidates
            if not (one.target in self._addresses and (one.line in inner or (one.line in names and not one.recognized)))
        ]
        found += self._letterhead(found)
        found = with_line_items(self._reader, self._form, self._labelling, found)
        add_sum_clues(self._reader, self._form, found)
        return sorted(found, key=lambda one: one.start)

    def _whole(self, value: Candidate) -> Candidate:
        """A labelled text, with the further lines that it runs over."""
        document, target = self._reader.document, value.target
        start, end = document.line_span(value.line)
        is_text = takes_whole_field(target) or target in self._addresses
        if not (is_text and value.has("label") and end - 1 <= value.end <= end and not target.prop.count.many):
            return value
        if value.line not in self._form.spots or target.in_nested_list:
            return value
        more = continuation(self._form, value.line, value.start, self._labelling.label_lines)
        stretch = Stretch([value.line, *more], value.start - start, len(self._lines[more[-1]]) if more else 0, [])
        if more and (whole := self._over_lines(target, stretch, value.rule, "open text")):
            value.value, value.end, value.reach = whole.value, whole.end, whole.reach
        return value

    def _letterhead(self, candidates: list[Candidate]) -> Iterator[Candidate]:
        """Who wrote a page goes to the first property for an organization that no label gives a value."""
        labelled = {one.target for one in candidates if one.clues.get("label", 0) >= 1 and one.score > 0}
        free = (one for one in self._companies if not (one.needs_keyword or one.shares_frame or one.most != 1))
        if target := next((one for one in free if one not in labelled), None):
            for name in company_names(self._form, self._blocks):
                is_anothers = any(one is not target for one in self._labelling.names(name.lines[0]))
                if not is_anothers and (found := self._over_lines(target, name, "letterhead", "in a letterhead")):
                    yield found


def _has_frame(target: Target, name: str) -> bool:
    """Whether it reads with a bundled frame's own patterns."""
    return any(phrase.rule == name for phrase in target.frame.phrases)
