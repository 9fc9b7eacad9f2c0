"""`extract --db`: what is stored, skipped, replaced and kept."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from shop import ONTOLOGY, ad, exported, rows, store, write, written

import ontobase

EXAMPLES = Path(__file__).parent.parent.parent / "examples/documents"
MIXED = {
    "a.txt": ad(built="March 2011", extras="rack, bell", seller="Jo Doe", email="jo@example.org"),
    "b.csv": "serial,brand,price\nXYZ000001,Giant,$90.50\nXYZ000002,Bianchi,EUR 1200\n",
    "more/c.html": f"<pre>{ad('QQQ111111', battery='500 Wh')}</pre>",
    "z.txt": "Nothing of the kind.",
}


def prices():
    return [one.get("price") for one in ontobase.export("shop.db")]


@pytest.mark.parametrize("format", ["jsonl", "csv", "sql", "turtle", "nquads", "jsonld", "html", "table"])
def test_export_gives_the_bytes_that_extract_gives(format):
    store(MIXED)
    assert exported(format=format, evidence=True) == written(
        ontobase.extract("shop.yaml", "ads", evidence=True), format
    )


@pytest.mark.parametrize("name", sorted(one.name for one in EXAMPLES.iterdir() if one.is_dir()))
def test_the_records_of_every_bundled_example_come_back_whole(name):
    shutil.copytree(EXAMPLES / name, "ads")
    store(ontology=name)
    extracted, stored = ontobase.extract(name, "ads", evidence=True), list(ontobase.export("shop.db", evidence=True))
    assert exported(evidence=True) == written(extracted)
    assert [one.evidence for one in stored] == [one.evidence for one in extracted]
    assert all(one.source_text == ontobase.read_text(one.source) for one in stored)
    assert list(ontobase.open_db("shop.db").ontologies[name].classes) == list(extracted.ontology.classes)


def test_a_second_run_reads_only_what_changed_even_at_the_same_size_and_date():
    store({"a.txt": ad(), "b.txt": ad("XYZ000001", price="$100")})
    before = os.stat("ads/b.txt")
    write(Path("ads"), {"b.txt": ad("XYZ000001", price="$200"), "c.txt": ad("XYZ000002", price="$300")})
    os.utime("ads/b.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    os.utime("ads/a.txt", (1, 1))
    report = store()
    assert (report.read, report.unchanged, prices()) == (2, 1, [450, 200, 300])
    assert [one.source for one in ontobase.search("shop.db", "100")] == []


def test_a_changed_ontology_or_option_redoes_its_sources_and_a_comment_does_not():
    store({"a.txt": ad(size="54")})
    store(ontology="car-ad")
    Path("shop.yaml").write_text("# Mine.\ndescription: Bicycles.\n" + ONTOLOGY)
    assert (store().unchanged, ontobase.open_db("shop.db").status().outdated_sources) == (1, 0)
    Path("shop.yaml").write_text(ONTOLOGY.replace("colour: {}", "size: {frame: integer}"))
    assert store().read == 1
    assert [one["size"] for one in ontobase.export("shop.db", ontology="shop")] == [54]
    assert (store(locale="en-GB").read, store(ontology="car-ad").unchanged) == (1, 1)


def test_a_changed_lexicon_file_redoes_its_sources():
    Path("shop.yaml").write_text(ONTOLOGY.replace("[rack, bell, lights]", "extras.txt"))
    Path("extras.txt").write_text("rack\n")
    store({"a.txt": ad() + "It has a rack and a horn."})
    Path("extras.txt").write_text("rack\nhorn\n")
    store()
    assert [one["extras"] for one in ontobase.export("shop.db")] == [["rack", "horn"]]


def test_another_version_of_the_product_redoes_the_sources(tmp_path):
    store({"a.txt": ad()})
    root = Path(ontobase.__file__).parent.parent
    for name in ("ontobase", "dataframes", "ontologies"):
        shutil.copytree(root / name, tmp_path / "site" / name)
    line = [sys.executable, "-m", "ontobase", "extract", "shop.yaml", "ads", "--db", "shop.db"]

    def run():
        return subprocess.run(line, env=os.environ | {"PYTHONPATH": "site"}, capture_output=True, text=True).stderr

    assert "1 unchanged" in run()
    with open("site/ontobase/recognize/clues.py", "a") as file:
        file.write("# Better.\n")
    assert run() == "1 record from 1 source\n"


def test_only_the_source_whose_row_of_the_manifest_changed_is_redone():
    write(
        Path(), {"ads/a.txt": "On Gears\n", "ads/b.txt": "On Chains\n", "m.csv": "file,publisher\na.txt,A\nb.txt,B\n"}
    )
    store(ontology="document", manifest="m.csv")
    Path("m.csv").write_text("file,publisher\na.txt,A\nb.txt,C\n")
    assert store(ontology="document", manifest="m.csv").read == 1
    assert [one["publisher"] for one in ontobase.export("shop.db")] == ["A", "C"]


def test_a_source_that_now_fails_keeps_its_records_and_one_that_is_gone_stays():
    store({"a.txt": ad(), "b.txt": ad("XYZ000001", price="$100"), "c.txt": ad("XYZ000002", price="$5")})
    Path("ads/a.txt").write_text("")
    Path("ads/b.txt").unlink()
    report = store()
    assert [str(one) for one in report.failures] == ["ads/a.txt: it is empty; its earlier records are kept"]
    assert prices() == [450, 100, 5]


def test_records_of_an_earlier_ontology_stay_whole_and_are_counted():
    store({"a.txt": ad(colour="red"), "b.txt": ad("XYZ000001", colour="blue")})
    Path("ads/a.txt").unlink()
    Path("shop.yaml").write_text(ONTOLOGY.replace("colour: {}", "size: {}"))
    assert store().warnings == ["1 of the stored sources still have the records of an earlier shop"]
    assert [one.get("colour") for one in ontobase.export("shop.db")] == ["red", None]
    assert b",red," in exported(format="csv")
    assert rows("SELECT ?colour { ?b :colour ?colour }") == [{"colour": "red"}]


def test_a_run_may_start_anywhere_and_the_project_may_be_moved(tmp_path, monkeypatch):
    write(tmp_path / "one", {"ads/a.txt": ad()})
    ontobase.extract("shop.yaml", tmp_path / "one/ads", db="one/shop.db")
    (tmp_path / "one").rename("two")
    monkeypatch.chdir("two/ads")
    assert ontobase.extract("../../shop.yaml", ".", db="../shop.db").report.unchanged == 1
    assert rows("SELECT ?s { ?b prov:wasDerivedFrom ?s }", "../shop.db") == [{"s": "urn:ontobase:source:ads/a.txt"}]


def test_the_command_stores_and_writes_all_of_the_runs_records_only_if_asked(command):
    write(Path("ads"), {"a.txt": ad(), "b.txt": ad("XYZ000001")})
    first = command("extract", "shop.yaml", "ads/a.txt", "--db", "shop.db")
    assert (first.returncode, first.out, first.err) == (0, "", "1 record from 1 source\n")
    second = command("extract", "shop.yaml", "ads", "--db", "shop.db", "--format", "jsonl")
    assert second.out == command("export", "shop.db").out == written(ontobase.extract("shop.yaml", "ads")).decode()
    assert second.err == "1 record from 1 source; 1 unchanged\n"
    assert command("extract", "shop.yaml", "ads", "--db", "shop.db", "-o", "shop.db", "--format", "csv").returncode == 2
    assert command("export", "shop.db", "-o", "shop.db", "--format", "csv").returncode == 2


def test_the_knowledge_base_is_not_read_as_a_source():
    write(Path("ads"), {"a.txt": ad()})
    for _ in range(2):
        records = ontobase.extract("shop.yaml", "ads", db="ads/shop.db")
        assert len(rows("SELECT * { ?b :price ?p }", "ads/shop.db")) == 1
    assert (len(records), records.report.failures, ontobase.open_db("ads/shop.db").status().sources) == (1, [], 1)


def test_what_comes_through_standard_input_on_two_nights_is_kept(command):
    for text in (ad(), ad("XYZ000001", price="$1")):
        command("extract", "shop.yaml", "-", "--db", "shop.db", stdin=text.encode())
    assert sorted(prices()) == [1, 450]


def test_a_file_name_that_is_not_utf8_is_stored():
    store({os.fsdecode(b"caf\xe9.txt"): ad()})
    assert (store().unchanged, json.loads(exported())["_source"]) == (1, "ads/caf\\xe9.txt")


def test_removing_is_explicit_and_takes_the_text_too(command):
    store({"a.txt": ad(colour="vermilion"), "old/b.txt": ad("XYZ000001", price="$1"), "older.txt": ad(price="$2")})
    assert rows("ASK { ?b :colour 'vermilion' }") == [{"boolean": True}]
    assert command("db", "remove", "shop.db", "ads/old").err == "1 source removed\n"
    assert command("db", "remove", "shop.db", "ads/never.txt").returncode == 2
    Path("ads/a.txt").unlink()
    assert ontobase.open_db("shop.db").remove(missing=True) == 1
    assert sorted(prices()) == [2]
    assert b"vermilion" not in b"".join(one.read_bytes() for one in Path().rglob("*") if one.is_file())


def page(number):
    menu = "".join(f"<li class='m{one}'><a href='/{one}'>Menu {one}</a></li>" for one in range(8))
    body = f"<h1 class='name'>Gadget {number}</h1><p class='ship'>Shipping $5.00</p><p class='x'>${number}9.00</p>"
    return f"<title>Gadget {number} | Shop</title><nav><ul>{menu}</ul></nav><main class='item'>{body}</main>"


def test_a_sites_template_is_learnt_once_and_serves_later_pages():
    store({f"{number}.html": page(number) for number in range(1, 6)}, "product")
    with closing(sqlite3.connect("shop.db")) as connection:
        (learnt,) = connection.execute("SELECT mapping FROM mappings").fetchone()
    Path("mapping.yaml").write_text(learnt)
    assert len(ontobase.load_mapping("mapping.yaml").templates) == 1
    write(Path("later"), {"7.html": page(7)})
    stored = ontobase.extract("product", "later", db="shop.db", evidence=True)
    assert stored[0].evidence == ontobase.extract("product", "later", mapping="mapping.yaml", evidence=True)[0].evidence
    assert stored[0].evidence != ontobase.extract("product", "later", evidence=True)[0].evidence


def test_records_stay_readable_without_the_python_frame_that_found_them():
    text = "classes: {Thing: {properties: {code: {frame: shout}}}}"
    ontology = ontobase.parse_ontology(text, recognizers={"shout": lambda line: [(0, 3, line[:3].upper())]})
    store({"a.txt": "code abc"}, ontology)
    assert [one["code"] for one in ontobase.export("shop.db")] == ["COD"]
    assert list(ontobase.open_db("shop.db").ontologies) == ["ontology"]


def test_a_file_is_one_source_whichever_links_lead_to_the_project(tmp_path):
    write(tmp_path / "real", {"ads/a.txt": ad()})
    Path("link").symlink_to("real")
    Path("linked.db").symlink_to("real/shop.db")
    for source, db in [("link/ads", "real/shop.db"), ("real/ads", "link/shop.db"), ("link/ads/a.txt", "linked.db")]:
        ontobase.extract("shop.yaml", source, db=db, jobs=0)
    base = ontobase.open_db("linked.db")
    assert (base.remove(missing=True), [one.identity for one in base.sources()]) == (0, ["ads/a.txt"])


def test_files_of_one_name_that_were_given_from_their_own_folders_are_told_apart(tmp_path, monkeypatch):
    write(tmp_path, {"x/a.txt": ad(), "y/a.txt": ad()})
    for folder in "xy":
        monkeypatch.chdir(tmp_path / folder)
        ontobase.extract("../shop.yaml", "a.txt", db="../shop.db", jobs=0)
    assert [one.source for one in ontobase.export("../shop.db")] == ["a.txt", "y/a.txt"]


def test_a_member_that_has_left_its_archive_is_missing():
    def pack(*prices):
        with zipfile.ZipFile("ads/pack.zip", "w") as archive:
            for price in prices:
                archive.writestr(f"{price}.txt", ad(price=f"${price}"))

    Path("ads").mkdir()
    pack(1, 2)
    store()
    Path("ads/pack.zip").write_bytes(b"half copied")
    assert ontobase.open_db("shop.db").remove(missing=True) == 0
    pack(2, 3)
    assert (store().unchanged, ontobase.open_db("shop.db").remove(missing=True), prices()) == (1, 1, [2, 3])
    assert ontobase.open_db("shop.db").remove("ads/pack.zip") == 2


def test_a_long_table_is_stored_whole():
    store({"a.csv": "brand,price\n" + "".join(f"Trek,${number}\n" for number in range(1, 5501))})
    assert prices() == list(range(1, 5501))
