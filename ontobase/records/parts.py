"""A long document is read in parts. Where it holds one record, each part has some of it."""

from collections.abc import Sequence

from ontobase.records.model import Record, RecordWarning
from ontobase.values.model import Amount


def united(records: Sequence[Record]) -> Record:
    """The surest record, with what the others add. Of rivals for a single value the surest wins, then the first."""
    whole, *others = sorted(records, key=lambda one: -one.confidence)
    for other in others:
        whole.warnings += [warning for warning in other.warnings if warning.text]
        for name in filter(whole.cls.properties.__contains__, other.found):
            _add(whole, other, name)
    whole.found = {name: whole.found[name] for name in whole.cls.properties if name in whole.found}
    whole.evidence = {name: whole.evidence[name] for name in whole.found if name in whole.evidence}
    kept = (warning for warning in whole.warnings if warning.text or warning.property not in whole.found)
    whole.warnings = sorted(dict.fromkeys(kept), key=lambda warning: warning.property)
    return whole


def _add(whole: Record, other: Record, name: str) -> None:
    most, values = whole.cls.properties[name].count.most, list(whole.found.get(name, ()))
    for index, value in enumerate(other.found[name]):
        if value in values:
            continue
        if most is not None and len(values) >= most:
            shown = f"{value.value} {value.unit or ''}".strip() if isinstance(value, Amount) else str(value)
            whole.warnings.append(RecordWarning(name, shown, "a rival value, in another part of the document"))
            continue
        values.append(value)
        if name in other.evidence:
            whole.evidence.setdefault(name, []).append(other.evidence[name][index])
    whole.found[name] = values
