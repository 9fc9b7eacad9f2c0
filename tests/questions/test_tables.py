"""Each file in tables/ has an ontology, some records and questions about them, one to a line:

question => Civic, Accord       these things, by their label, in any order
question => > Civic, Accord     in this order
question => make=Ford count=2   rows with these values, in this order
question => Civic ? sunroof     with these words not understood; without the ?, there must be none
question => ! ambiguous         a refusal with these words
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml

import ontobase
from ontobase.output.cells import cell_text

TABLES = {path.stem: yaml.safe_load(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("tables/*"))}
CASES = [
    (name, *(part.strip() for part in line.rsplit("=>", 1)))
    for name, table in TABLES.items()
    for line in table["questions"].splitlines()
]


def sources(table):
    if "documents" in table:
        return [ontobase.Content(text, f"{number}.txt") for number, text in enumerate(table["documents"])]
    if isinstance(table["records"], str):
        return [ontobase.Content(table["records"], "records.csv")]
    return [ontobase.Content(json.dumps(table["records"]), "records.json")]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    @cache
    def extracted(name):
        table, path = TABLES[name], tmp_path_factory.mktemp("questions") / "data.ttl"
        written = table["ontology"]
        ontology = written if isinstance(written, str) else ontobase.parse_ontology(json.dumps(written))
        ontology = ontobase.load_ontology(ontology)
        ontobase.extract(ontology, sources(table)).write(path)
        return path, ontology

    return extracted


def text(value):
    return ";".join(map(text, value)) if isinstance(value, list) else cell_text(value)


@pytest.mark.parametrize(("name", "question", "expected"), CASES, ids=[f"{one[0]}: {one[1]}" for one in CASES])
def test_a_question_gets_its_answer(data, name, question, expected):
    path, ontology = data(name)
    if expected.startswith("!"):
        with pytest.raises(ontobase.QuestionError, match=re.escape(expected[2:])):
            ontobase.ask(path, question, ontology=ontology)
        return
    answer = ontobase.ask(path, question, ontology=ontology)
    rows, _, unknown = expected.partition(" ? ")
    wanted = list(filter(None, rows.removeprefix("> ").split(", ")))
    if "=" in rows:
        wanted = [dict(re.findall(r"([\w.]+)=(.*?)(?= [\w.]+=|$)", row)) for row in wanted]
        keys = {key for row in wanted for key in row}
        found = [{key: text(value) for key, value in row.items() if key in keys} for row in answer]
    else:
        found = [text(row.get(TABLES[name]["label"])) for row in answer]
        found, wanted = (found, wanted) if rows.startswith(">") else (sorted(found), sorted(wanted))
    assert (found, answer.not_understood) == (wanted, unknown.split()), answer.sparql
