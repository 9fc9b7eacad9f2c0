import json

import ontobase

AD = "2012 Honda Civic, 95k miles, asking $8,300. Call 415-555-0134."
SOUP = "Pea Soup\nServes 4\n\nIngredients:\n- 500 g peas\n- 1 onion"
MEMO = "The lift is out of order.\nPlease take the stairs until it is mended."


def test_each_document_gets_its_ontology_or_none(command, tmp_path):
    for name, text in {"a.txt": AD, "b.txt": SOUP, "c.txt": MEMO, "d.txt": ""}.items():
        (tmp_path / name).write_text(text)
    done = command("classify", ".", "--ontology", "car-ad", "--ontology", "recipe")
    assert [json.loads(line)["ontology"] for line in done.out.splitlines()] == ["car-ad", "recipe", None]
    assert done.returncode == 1
    assert "d.txt" in done.err


def test_standard_input_serves_every_bundled_ontology(command):
    assert "recipe" in command("classify", "-", "--format", "table", stdin=SOUP.encode()).out


def test_a_new_ontology_needs_no_training():
    mine = ontobase.parse_ontology("name: loan\nclasses: {Loan: {properties: {borrower: person, due: date}}}")
    [result] = ontobase.classify(b"Borrower: Ann Lee\nDue: 3 May 2024", ontologies=["car-ad", mine])
    assert result.ontology == "loan"


def test_extract_says_when_its_record_looks_like_chance(command):
    essay = "The river rose, and the people of the valley went up to the hills to wait for it to fall. " * 150
    done = command("extract", "car-ad", "-", stdin=f"{essay}In 1942 Ford wrote of it. {essay}".encode())
    assert "does not seem to apply" in done.err
    assert "does not seem" not in command("extract", "car-ad", "-", stdin=AD.encode()).err


def test_ontologies_that_share_a_document_do_not_disturb_each_other():
    texts = [text.encode() for text in (AD, SOUP, MEMO)]
    names = [
        name for name in ontobase.bundled_ontologies() if not name.startswith(("document", "technical", "article"))
    ]
    alone = [[one.score for one in ontobase.classify(texts, ontologies=name, jobs=0)] for name in names]
    assert [one.score for one in ontobase.classify(texts, jobs=0)] == list(map(max, *alone))


def test_the_output_is_left_alone_when_every_source_fails(command, tmp_path):
    (tmp_path / "old.jsonl").write_text("kept")
    done = command("classify", "missing.txt", "--ontology", "book", "-o", "old.jsonl")
    assert (done.returncode, (tmp_path / "old.jsonl").read_text()) == (1, "kept")
    assert "missing.txt" in done.err
