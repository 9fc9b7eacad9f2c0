"""Files that are moved, swapped, copied or away, and what people decided of them."""

import shutil
from pathlib import Path

import pytest
from shop import ad, opened, rows, store, write

import ontobase

OTHER = ad("XYZ000001", price="$90")


def prices():
    return {one.source.removeprefix("ads/"): one["price"] for one in ontobase.export("shop.db")}


def test_files_that_swap_their_names_keep_their_corrections():
    base, (one, other) = opened({"a.txt": ad(), "b.txt": OTHER})
    base.correct(one, "price", "$1")
    base.correct(other, "price", "$2")
    rows("ASK {}")
    assert store({"a.txt": OTHER, "b.txt": ad()}).warnings == []
    assert prices() == {"a.txt": 2, "b.txt": 1}
    assert rows("SELECT ?p { ?b :price ?p } ORDER BY ?p") == [{"p": 1}, {"p": 2}]


@pytest.mark.parametrize("aside", ["2020.txt", "yesterday.txt"])
def test_a_file_that_makes_way_for_a_new_one_keeps_its_correction(aside):
    base, (record,) = opened({"today.txt": ad()})
    base.correct(record, "price", "$1")
    store({aside: ad(), "today.txt": OTHER})
    assert prices() == {aside: 1, "today.txt": 90}


@pytest.mark.parametrize("fate", ["deleted", "removed", "rewritten", "outlived by a moved one"])
def test_the_rejection_of_a_duplicate_never_hides_the_original(fate):
    base, (duplicate, _) = opened({"a copy.txt": ad(), "a.txt": ad()})
    base.reject(duplicate)
    if fate == "outlived by a moved one":
        Path("ads/a.txt").rename("ads/b.txt")
        store()
    Path("ads/a copy.txt").unlink()
    if fate == "removed":
        base.remove(missing=True)
    store({"a copy.txt": OTHER} if fate == "rewritten" else {})
    store(locale="en-GB")
    assert list(prices().values()).count(450) == 1


def test_copies_of_one_name_that_move_together_keep_their_own_decisions():
    base, (one, other, _) = opened({f"old/{folder}/a.txt": ad() for folder in "xyz"})
    base.correct(one, "price", "$1")
    base.reject(other)
    Path("ads/old").rename("ads/new")
    assert (store().moved, prices()) == (3, {"new/x/a.txt": 1, "new/z/a.txt": 450})


def test_a_deleted_copy_does_not_wake_the_rejection_of_a_repeat():
    table, row = "serial,brand,price\nXYZ000001,Giant,$90\n", "ABC123456,Trek,$450\n"
    base, (*_, repeat) = opened({"a.csv": table + row * 2})
    base.reject(repeat)
    store({"a.csv": table + row, "b.csv": table + row})
    Path("ads/b.csv").unlink()
    assert (store().moved, base.status().rejected) == (1, 0)


@pytest.mark.parametrize("leaves_a_folder", [False, True])
def test_a_drive_that_is_away_keeps_the_files_that_another_has_too(leaves_a_folder):
    write(Path("drive"), {"x/a.txt": ad(), "y/b.txt": OTHER, "y/c.txt": ad("XYZ000002")})
    record, *_ = ontobase.extract("shop.yaml", "drive", db="shop.db", jobs=0)
    ontobase.open_db("shop.db").correct(record.id, "price", "$1")
    shutil.rmtree("drive")
    if leaves_a_folder:
        Path("drive").mkdir()
    assert store({"a.txt": ad()}).moved == 0
    assert (prices()["drive/x/a.txt"], len(prices())) == (1, 4)


def test_a_folder_that_only_has_the_name_of_the_index_is_left_alone():
    write(Path("shop.db-index"), {"notes/mine.txt": "mine"})
    base, _ = opened({"a.txt": ad(), "b.txt": OTHER})
    assert len(rows("SELECT ?p { ?b :price ?p }")) == 2
    base.remove("ads/a.txt")
    assert [str(one) for one in Path("shop.db-index").glob("*/*")] == ["shop.db-index/notes/mine.txt"]
