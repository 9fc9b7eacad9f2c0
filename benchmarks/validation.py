"""How well learnt checks tell right values from wrong ones, and what they cost.

    python benchmarks/validation.py CATALOGUE.csv COLUMN...

Each fifth of the rows in turn is held out, and checked against the others: as it is, and spoilt in five ways.
"""

import csv
import io
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import ontobase

FOLDS = 5
TIMED_ROWS = 20_000
CHECKS = "{length: learnt, dictionary: learnt, phrases: learnt, pattern: learnt}"


def as_csv(rows, columns):
    writer = csv.DictWriter(text := io.StringIO(), columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def ontology_for(columns, catalogue=None):
    text = f"classes: {{Entry: {{properties: {{{', '.join(f'{name}: text' for name in columns)}}}}}}}\n"
    checked = ", ".join(f"{name}: {CHECKS}" for name in columns)
    return ontobase.parse_ontology(
        text + f"validation: {{catalogue: '{catalogue}', properties: {{{checked}}}}}" * bool(catalogue)
    )


def variants(row, columns, chance):
    yield "right", row
    for name, other in zip(columns, [*columns[1:], columns[0]], strict=True):
        value = row[name]
        yield f"{name}: another column's value", row | {name: row[other]}
        yield f"{name}: cut to a quarter", row | {name: value[: max(1, len(value) // 4)]}
        misread = "".join(chance.choice("il1|rn") if chance.random() < 0.2 else letter for letter in value)
        yield f"{name}: a fifth misread", row | {name: misread}
        at = chance.choice([at for at, letter in enumerate(value) if letter.isalnum()] or [0])
        yield (
            f"{name}: one character misread",
            row | {name: value[:at] + chance.choice("il1|rn".replace(value[at], "")) + value[at + 1 :]},
        )
        yield f"{name}: its last third lost", row | {name: value[: max(1, 2 * len(value) // 3)]}


def seconds(ontology, source):
    start = time.process_time()
    ontobase.extract(ontology, source, jobs=0)
    return time.process_time() - start


def main(path, columns, catalogue):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if all(row[name] for name in columns)]
    marked, chance = Counter(), random.Random(1)
    chance.shuffle(rows)
    for fold in range(FOLDS):
        catalogue.write_text(as_csv([row for at, row in enumerate(rows) if at % FOLDS != fold], columns), "utf-8")
        kinds, tried = zip(*(one for row in rows[fold::FOLDS] for one in variants(row, columns, chance)), strict=True)
        records = ontobase.extract(ontology_for(columns, catalogue), ontobase.Content(as_csv(tried, columns), "a.csv"))
        for kind, record in zip(kinds, records, strict=True):
            marked[kind] += record.review
    print(f"marked for review, of {len(rows):,} rows")
    for kind, count in marked.items():
        print(f"{count / len(rows):6.3f}  {kind}")
    distinct = ({name: f"{rows[at % len(rows)][name]} {at}" for name in columns} for at in range(TIMED_ROWS))
    source = ontobase.Content(as_csv(distinct, columns), "a.csv")
    plain, checked = (seconds(ontology_for(columns, one), source) for one in (None, catalogue))
    print(f"{TIMED_ROWS:,} distinct rows: {plain:.1f} s of CPU, and {checked:.1f} s with validation")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2:], Path(folder, "catalogue.csv"))
