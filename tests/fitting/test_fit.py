"""`evaluate --fit` and `classify --fit`."""

import json
import os
from pathlib import Path

import pytest

import ontobase

OFFER = "name: offer\nlocale: en-GB\nrecords: one\nclasses: {Offer: {properties: {price: money, ends: date}}}\n"


def page(number):
    """By default the price that is not struck through is taken."""
    return f"<p>Price: <s>£{100 + number}</s> £{50 + number}<p>Ends: <s>1/2/2020</s> 3/4/2021"


def write_gold(rows):
    Path("gold.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))


def label_prices(price, count=12):
    for number in range(count):
        Path(f"{number}.html").write_text(page(number))
    write_gold({"_source": f"{number}.html", "price": price(number)} for number in range(count))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("offer.yaml").write_text(OFFER)


def test_the_fitted_file_reads_a_new_page_as_labelled_and_changes_nothing_else(command):
    label_prices(lambda number: 100 + number)
    Path("out").mkdir()
    done = command("evaluate", "offer.yaml", "gold.jsonl", "--fit", "-o", "out/fitted.yaml")
    assert (done.returncode, done.out) == (0, "")
    assert "Before: F1 0.000" in done.err
    assert "Fitted: F1 1.000" in done.err
    (old,), (new,) = (ontobase.extract(name, text=page(77)) for name in ("offer.yaml", "out/fitted.yaml"))
    assert (old["price"], new["price"]) == (127, 177)
    assert (new.id, new.cls.iri, str(new["ends"])) == (old.id, old.cls.iri, "2021-04-03")
    assert not ontobase.fit_weights("out/fitted.yaml", "gold.jsonl").helps


def test_the_same_gold_gives_the_same_file_whatever_the_hash_seed(command):
    label_prices(lambda number: 100 + number)
    done = command("evaluate", "offer.yaml", "gold.jsonl", "--fit", env=os.environ | {"PYTHONHASHSEED": "7"})
    assert "price/struck through" in done.out
    assert done.out == ontobase.fit_weights("offer.yaml", "gold.jsonl").to_yaml()


@pytest.mark.parametrize("odd", [(), (3,)], ids=["no mistake", "one wrong label"])
def test_weights_stay_where_a_fit_is_no_sure_gain(odd):
    label_prices(lambda number: number + (100 if number in odd else 50), count=5)
    fit = ontobase.fit_weights("offer.yaml", "gold.jsonl")
    assert (fit.helps, fit.weights, fit.before.correct) == (False, {}, 5 - len(odd))
    assert "no weight is changed" in str(fit)
    fit.write("same.yaml")
    assert ontobase.extract("same.yaml", text=page(1))[0]["price"] == 51


def test_what_only_one_source_teaches_does_not_show_in_the_figure():
    label_prices(lambda number: 50 + number, count=5)
    Path("4.html").write_text("<p>Price: <s>£54</s>")
    fit = ontobase.fit_weights("offer.yaml", "gold.jsonl")
    assert fit.after == fit.before == ontobase.Score(4, 4, 5)


@pytest.mark.filterwarnings("ignore::ontobase.SourceWarning")
def test_a_source_that_fails_is_left_out_and_too_few_are_refused():
    label_prices(lambda number: 50 + number, count=4)
    Path("0.html").unlink()
    fit = ontobase.fit_weights("offer.yaml", "gold.jsonl")
    assert (fit.sources, [one.source for one in fit.failures]) == (3, ["0.html"])
    Path("1.html").unlink()
    with pytest.raises(ontobase.UsageError, match="needs 3; gold has 2"):
        ontobase.fit_weights("offer.yaml", "gold.jsonl")


def test_a_fit_never_replaces_a_file_that_it_imports():
    label_prices(lambda number: 50 + number, count=3)
    Path("outer.yaml").write_text("imports: offer")
    with pytest.raises(ontobase.UsageError, match="write elsewhere"):
        ontobase.fit_weights("outer.yaml", "gold.jsonl").write("offer.yaml")
    assert Path("offer.yaml").read_text() == OFFER


def test_an_ontology_without_a_file_is_fitted_in_memory():
    label_prices(lambda number: 100 + number)
    fit = ontobase.fit_weights(ontobase.parse_ontology(OFFER), "gold.jsonl")
    assert ontobase.extract(fit.ontology, text=page(0))[0]["price"] == 100
    with pytest.raises(ontobase.UsageError, match="no file"):
        fit.write("fitted.yaml")


def test_classify_learns_from_its_own_corrected_output(command):
    Path("docs").mkdir()
    for number in range(8):
        Path(f"docs/offer{number}.txt").write_text(f"Price: £{number + 5}\nEnds: {number + 1} May 2021")
        Path(f"docs/receipt{number}.txt").write_text(f"Thank you.\n\nPrice: £{number + 5}" + "\n\nCome again." * 60)
    assert command("classify", "docs", "--ontology", "offer.yaml", "-o", "gold.csv").returncode == 0
    rows = Path("gold.csv").read_text("utf-8").splitlines()
    assert all(",offer," in row for row in rows[1:])
    Path("gold.csv").write_text("\n".join(row.replace(",offer,", ",,") if "receipt" in row else row for row in rows))
    done = command("classify", "--fit", "gold.csv", "--ontology", "offer.yaml", "-o", "fitted")
    assert "Fitted: F1 1.000" in done.err
    new = [b"Price: \xc2\xa399\nEnds: 9 June 2022", Path("docs/receipt0.txt").read_text().replace("5", "99").encode()]
    assert [one.ontology for one in ontobase.classify(new, ontologies=["fitted"])] == ["offer", None]


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["ofer"], "jsonl:1: there is no ontology 'ofer'"), ([None], "no source has"), (["offer", "book"], "already")],
)
def test_a_mistake_in_the_labels_of_documents_is_named(labels, message):
    write_gold({"_source": "a.txt", "ontology": label} for label in labels)
    with pytest.raises(ontobase.UsageError, match=message):
        ontobase.fit_classifier("gold.jsonl", ["offer.yaml", "book"])
