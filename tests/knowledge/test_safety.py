"""Kills, full disks, other programs, and files that are not ours."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from shop import ad, exported, rows, store, write

import ontobase
from ontobase.store import database

HERE = Path(__file__).parent
TABLE = "serial,brand,price\n" + "".join(f"TAB00000{number},Giant,${number}\n" for number in range(1, 6))
FILES = {f"{number}.txt": ad(f"ABC00000{number % 3}", price=f"${number}1") for number in range(5)} | {"t.csv": TABLE}


def all_of(db):
    found = [one.source for one in ontobase.search(db, "price")]
    return exported(db, evidence=True), exported(db, merged=True), found


def assert_opens_and_resumes(db, whole):
    if Path(db).exists():
        with closing(sqlite3.connect(db)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if Path(db).stat().st_size:
            assert {one.records for one in ontobase.open_db(db).sources()} <= {1, 5}
    ontobase.stream_records("shop.yaml", "ads", db=db, jobs=0).store()
    assert all_of(db) == whole


def cut_off(how, points):
    done = subprocess.run([sys.executable, HERE / "killing.py", how, *map(str, points)], capture_output=True, text=True)
    assert not done.stderr
    return list(map(int, done.stdout.split()))


def test_a_run_that_is_killed_at_any_point_resumes_to_the_same_result():
    store(FILES)
    points, whole = range(0, 330, 17), all_of("shop.db")
    assert cut_off("kill", points).count(-signal.SIGKILL) > 10
    for point in points:
        assert_opens_and_resumes(f"{point}.db", whole)


def test_a_killed_run_leaves_each_changed_source_wholly_old_or_wholly_new():
    store(FILES)
    before, points = set(exported().splitlines()), range(20, 330, 43)
    for point in points:
        shutil.copy("shop.db", f"{point}.db")
    store({name: text.replace("$", "$7") for name, text in FILES.items()})
    assert -signal.SIGKILL in cut_off("kill", points)
    for point in points:
        lines = exported(f"{point}.db").splitlines()
        assert len(lines) == 10 and len({line in before for line in lines if b"t.csv" in line}) == 1
        assert_opens_and_resumes(f"{point}.db", all_of("shop.db"))


def test_a_full_disk_gives_an_error_and_the_run_resumes():
    store(FILES)
    sizes = [1000, 30_000, 90_000, 150_000, 250_000, 350_000, 9_000_000]
    assert cut_off("fill", sizes) == [3] * 6 + [0]
    for size in sizes:
        assert_opens_and_resumes(f"{size}.db", all_of("shop.db"))


def test_readers_see_whole_sources_while_the_command_writes_and_is_killed(command):
    write(Path("ads"), {f"{number:03}.csv": TABLE.replace("TAB000", f"TAB{number:03}") for number in range(50)})
    line = [sys.executable, "-m", "ontobase", "extract", "shop.yaml", "ads", "--db", "shop.db", "--jobs", "2"]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL) as run:
        counts = [0]
        while counts[-1] < 25 and run.poll() is None:
            with suppress(ontobase.SourceError, ontobase.UsageError):
                counts.append(len(list(ontobase.export("shop.db"))))
            time.sleep(0.01)
        run.kill()
    assert counts == sorted(counts) and not any(count % 5 for count in counts)
    assert "unchanged" in command(*line[3:]).err
    ontobase.stream_records("shop.yaml", "ads", db="whole.db", jobs=0).store()
    assert all_of("shop.db") == all_of("whole.db")


def test_a_second_writer_waits_or_is_told_and_readers_go_on(monkeypatch):
    store({"a.txt": ad()})
    with closing(sqlite3.connect("shop.db", isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        other.execute("DELETE FROM records")
        assert rows("SELECT ?p { ?b :price ?p }") == [{"p": 450}]
        with (
            monkeypatch.context() as patch,
            pytest.raises(ontobase.OutputError, match="another program has been writing"),
        ):
            patch.setattr(database, "WAIT_SECONDS", 0.05)
            store({"b.txt": ad()})
        threading.Timer(0.3, other.rollback).start()
        assert store().read == 1
    assert len(list(ontobase.export("shop.db"))) == 2


def test_two_runs_at_once_give_the_result_of_one():
    store(FILES)
    line = [sys.executable, "-m", "ontobase", "extract", "shop.yaml", "ads", "--db", "both.db"]
    runs = [subprocess.Popen(line, stderr=subprocess.DEVNULL) for _ in range(2)]
    assert [one.wait() for one in runs] == [0, 0]
    assert all_of("both.db") == all_of("shop.db")


def a_strangers_database():
    with closing(sqlite3.connect("x.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE records (a); INSERT INTO records VALUES (1)")
        for ending in ("", "-wal"):
            shutil.copy(f"x.db{ending}", f"other.db{ending}")


def a_newer_format():
    shutil.copy("shop.db", "other.db")
    with closing(sqlite3.connect("other.db")) as connection:
        connection.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (a_strangers_database, "is not a knowledge base"),
        (lambda: Path("other.db").write_text("my notes"), "is not a knowledge base"),
        (a_newer_format, "has format 2"),
    ],
)
def test_a_file_that_is_not_ours_or_is_newer_is_refused_and_left_untouched(make, complaint):
    store({"a.txt": ad()})
    make()
    before = {one: one.read_bytes() for one in Path().glob("other.db*")}
    for use in (lambda db: ontobase.extract("shop.yaml", "ads", db=db), ontobase.export, ontobase.open_db):
        with pytest.raises(ontobase.UsageError, match=complaint):
            use("other.db")
    with pytest.raises(ontobase.OntobaseError, match=r"format 2|needs a knowledge base"):
        rows("ASK {}", "other.db")
    assert {one: one.read_bytes() for one in Path().glob("other.db*")} == before


def test_a_missing_or_damaged_knowledge_base_is_named(command):
    assert "no such knowledge base" in command("export", "shop.db").err
    assert not Path("shop.db").exists()
    store(FILES)
    Path("shop.db").write_bytes(Path("shop.db").read_bytes()[:9000])
    for use in (lambda: exported(), store, lambda: rows("ASK {}")):
        with pytest.raises(ontobase.SourceError, match="malformed") as raised:
            use()
        assert raised.value.cause == ontobase.Cause.DAMAGED


def test_neither_an_export_nor_gold_is_written_over_the_knowledge_base():
    store({"a.txt": ad()})
    base = ontobase.open_db("shop.db")
    for write_to in (lambda path: base.records().write(path, "csv"), base.write_gold):
        with pytest.raises(ontobase.UsageError, match="is the knowledge base"):
            write_to("./shop.db")
    assert base.status().records == 1
