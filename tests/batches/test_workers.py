"""Many sources: the same result from any number of workers, and one source that goes wrong costs only itself."""

import gc
import io
import json
import mmap
import os
import pty
import select
import signal
import subprocess
import sys
import threading
import time
import warnings
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pypdfium2
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from typesetting import Press

import ontobase
from ontobase import Cause, Content

EXAMPLES = Path(__file__).parents[2] / "examples"
CHROME = "".join(f"<div class={name}>{name}</div>" for name in "top tools links promo basket login help".split())
THINGS = "classes: {Thing: {properties: {code: code}}}"


def code(line):
    """A recognizer that does what its line says."""
    if "crash" in line:
        os.kill(os.getpid(), signal.SIGSEGV)
    if "stall" in line:
        sum(range(10**15))  # It holds the interpreter, as a native parser does.
    if "swell" in line:
        [(b"x" * 20_000_000, time.sleep(0.01)) for _ in range(50)]
    if "reserve" in line:
        with mmap.mmap(-1, 8_000_000_000, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS):
            time.sleep(0.1)
    if "raise" in line:
        raise KeyError("lost")
    if (at := line.find("#")) >= 0:
        yield at, at + 4, line[at : at + 4]


def things(*texts, recognizer=code, **options):
    ontology = ontobase.parse_ontology(THINGS, recognizers={"code": recognizer})
    sources = [one if isinstance(one, Content) else Content(one, f"{n}.txt") for n, one in enumerate(texts)]
    with warnings.catch_warnings(action="ignore", category=ontobase.SourceWarning):
        records = ontobase.extract(ontology, sources, **options)
    return [one["code"] for one in records], [(one.source, one.cause) for one in records.report.failures]


def written(ontology, sources, format, on_failure=lambda failure: None, **options):
    stream = ontobase.stream_records(ontology, sources, on_failure=lambda failure: None, **options)
    stream.write(target := io.BytesIO(), format)
    return target.getvalue(), stream.report


def ad(number):
    return f"{2000 + number % 20} Honda Civic, {number + 10},000 miles, ${5000 + number:,}"


@contextmanager
def another_thread():
    """As in a notebook, where a fork is not safe."""
    threading.Thread(target=(over := threading.Event()).wait).start()
    try:
        yield
    finally:
        over.set()


def until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def workers_left():
    """The process that the tests' commands are forked from is none."""
    return [one for one in psutil.Process().children() if "warm.py" not in "".join(one.cmdline())]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Twenty files: a site's pages, texts of which two have tied candidates, a table, a PDF and an empty one."""
    folder = tmp_path_factory.mktemp("mixed")
    for n in range(8):
        page = f"<title>Lot</title>{CHROME}<div class=main><h1>{ad(n)}</h1><p class=call>Call us</p></div>"
        (folder / f"page{n}.html").write_text(page)
    for n in range(9):
        (folder / f"ad{n}.txt").write_text(ad(n + 8) if n > 1 else "2012 Honda Civic, red blue, $8,300 $8,400")
    (folder / "stock.csv").write_text("make,year,price\n" + "".join(f"Ford,2015,{7000 + n}\n" for n in range(30)))
    (folder / "flyer.pdf").write_bytes(Press().put(60, 100, ad(30)).pdf())
    (folder / "empty.txt").touch()
    return folder


@pytest.mark.parametrize(("format", "evidence"), [("csv", False), ("turtle", False), ("html", True)])
def test_any_number_of_workers_writes_the_same_bytes(mixed, format, evidence):
    alone, *others = (written("car-ad", mixed, format, evidence=evidence, jobs=jobs) for jobs in (0, 2))
    assert alone[1].records == 48
    for text, report in others:
        assert text == alone[0]
        assert repr(report) == repr(alone[1])


def test_records_from_workers_are_written_as_those_spelt_there(mixed):
    with pytest.warns(ontobase.SourceWarning):
        records = ontobase.extract(ontology := ontobase.load_ontology("car-ad"), mixed, evidence=True, jobs=2)
    assert {one.cls for one in records} == {ontology.record_class()}
    assert all(one.source_text[e.start : e.end] == e.text for one in records for e in one.evidence["price"])
    for format in ("jsonl", "csv", "ntriples", "trig"):
        records.write(target := io.BytesIO(), format)
        assert target.getvalue() == written(ontology, mixed, format, evidence=True, jobs=0)[0]


def test_an_entry_that_several_sources_name_is_labelled_once():
    kinds = "{lexicon: [{name: Oak, iri: 'http://example.org/oak'}]}"
    ontology = ontobase.parse_ontology(f"classes: {{Tree: {{properties: {{kind: {kinds}}}}}}}")
    text, report = written(ontology, [Content("Kind: Oak", f"{n}.txt") for n in range(3)], "ntriples", jobs=0)
    assert (report.records, text.count(b'"Oak"')) == (3, 1)


def test_neither_hash_seed_nor_order_of_files_nor_workers_changes_a_record(mixed, command, monkeypatch):
    names = sorted(path.name for path in mixed.iterdir())
    monkeypatch.chdir(mixed)
    first = written("car-ad", names, "jsonl", jobs=1)[0].decode()
    second = command("extract", "car-ad", *names[::-1], "-j2", cwd=mixed, env=os.environ | {"PYTHONHASHSEED": "2741"})
    in_order = sorted(second.out.splitlines(), key=lambda line: json.loads(line)["_source"])
    assert first.splitlines() == in_order
    assert len({json.loads(line)["_id"] for line in in_order}) == 48
    assert second.err.splitlines()[-1] == "48 records from 19 sources; 1 failed"


def test_a_knowledge_base_gets_the_same_from_workers_and_counts_unchanged_sources_as_done(mixed, tmp_path):
    seen = []
    stored = written("car-ad", mixed, "jsonl", db=tmp_path / "a.db", jobs=2)[0]
    assert stored == written("car-ad", mixed, "jsonl", db=tmp_path / "b.db", jobs=0)[0]
    assert written("car-ad", mixed, "jsonl", db=tmp_path / "a.db", progress=seen.append)[1].unchanged == 19
    assert (seen[-1].done, seen[-1].total) == (20, 20)


def test_a_crash_a_stall_and_a_swelling_each_cost_one_source():
    texts = ["#000", "crash", "#002", "swell", "#004 reserve", "raise", *(f"#{n:03}" for n in range(6, 60)), "crash"]
    codes, failures = things(*texts, jobs=2, memory_limit=100)
    assert codes == [text[:4] for text in texts if "#" in text]
    assert failures == [
        ("1.txt", Cause.CRASHED),
        ("3.txt", Cause.MEMORY_LIMIT),
        ("5.txt", Cause.CRASHED),
        ("60.txt", Cause.CRASHED),
    ]
    assert things("#000", "stall", "#002", jobs=1, time_limit=1.5) == (["#000", "#002"], [("1.txt", Cause.TIME_LIMIT)])
    assert workers_left() == []


def test_a_page_that_crashes_the_learning_is_left_out_of_it():
    page = "<title>Shop</title><nav><a href=/>Home</a> <a href=/a>All</a></nav><h1>Item</h1><p>{}<footer>Shop Inc.</footer>"
    pages = [Content(page.format(text), f"{n}.html") for n, text in enumerate(["#000", "crash", "#002", "#003"])]
    assert things(*pages) == (["#000", "#002", "#003"], [("1.html", Cause.CRASHED)])


@pytest.mark.filterwarnings("ignore::ontobase.SourceWarning")
def test_the_worker_that_has_learnt_goes_on_by_its_lesson(mixed, monkeypatch):
    monkeypatch.setattr("ontobase.pipeline.learning.MAX_PAGES", 3)
    forks, fork = [], os.fork
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    monkeypatch.setattr("threading.active_count", lambda: 1)
    here, there = ([dict(one) for one in ontobase.extract("car-ad", mixed, jobs=jobs)] for jobs in (0, 1))
    assert (there, len(forks)) == (here, 1)


def test_a_worker_that_is_killed_midway_loses_and_repeats_nothing(tmp_path):
    def once(line):
        if line == "#900" and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return code(line)

    rows = [f"#{n % 899:03}" for n in range(3000)] + ["#900"]
    table = Content("code,note\n" + "".join(f"{row},x\n" for row in rows), "t.csv")
    assert things("#999", table, recognizer=once, jobs=1) == (["#999", *rows], [])
    assert (tmp_path / "died").exists()


def test_time_spent_waiting_for_the_reader_does_not_count():
    table = Content("make,year,price\n" + "Ford,2015,7000\n" * 20_000, "t.csv")
    records = iter(ontobase.stream_records("car-ad", table, time_limit=2))
    next(records)
    time.sleep(2.1)
    assert sum(1 for _ in records) == 19_999


def test_a_closure_works_beside_other_threads_and_so_does_what_cannot_be_pickled():
    mark, lock = "#", threading.Lock()
    with another_thread():
        found = things("a#", "b#", recognizer=lambda line: [(0, 1, line[0] + mark + str(os.getpid()))], jobs=1)[0]
        assert [one[:2] for one in found] == ["a#", "b#"]
        assert found[0][2:] != str(os.getpid())
        assert things("#001", "#002", recognizer=lambda line: code(lock and line))[0] == ["#001", "#002"]


def test_a_fresh_interpreter_gives_what_this_process_does(mixed, tmp_path):
    (target := tmp_path / "wanted.csv").write_text("Make,Price\nHonda,5000\nFord,6000\n")
    layouts = EXAMPLES / "layouts"
    for ontology, sources in [(target, mixed), (layouts / "papers.yaml", layouts / "documents")]:
        with another_thread():
            spawned = written(ontology, sources, "jsonl", jobs=1)[0]
        assert spawned == written(ontology, sources, "jsonl", jobs=0)[0] != b""


def test_a_script_needs_no_main_guard(tmp_path):
    script = "import ontobase\nprint('once')\nprint(len(ontobase.extract('car-ad', [b'2012 Honda Civic', b'2015 Ford Focus'], jobs=2)))"
    (tmp_path / "script.py").write_text(script)
    assert subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True).stdout == b"once\n2\n"


def test_an_endless_stream_is_read_only_a_little_ahead_and_leaves_no_worker():
    asked = []
    sources = (asked.append(n) or Content(ad(n % 50), f"{n}.txt") for n in range(10**9))
    records = iter(ontobase.stream_records("car-ad", sources, consensus=False, jobs=2))
    assert [next(records).source for _ in range(50)] == [f"{n}.txt" for n in range(50)]
    assert len(asked) < 11_000
    del records
    gc.collect()
    assert workers_left() == []


@pytest.fixture(scope="module")
def pdfs():
    page, long = (
        pypdfium2.PdfDocument(Press().stack(60, 60, [ad(n) for n in range(20)], 30).pdf()),
        pypdfium2.PdfDocument.new(),
    )
    long.import_pages(page, [0] * 1500)
    long.save(saved := io.BytesIO())
    return Press().put(60, 100, ad(1)).pdf(), saved.getvalue()


def test_a_long_pdf_is_reported_and_the_others_finish_in_level_memory(pdfs, tmp_path):
    for n in range(600):
        (tmp_path / f"{n:04}.pdf").write_bytes(pdfs[0])
    (tmp_path / "0020-long.pdf").write_bytes(pdfs[1])
    memory = {}

    def measure(progress):
        if progress.done in (100, 500):
            memory[progress.done] = max(one.memory_info().rss for own in workers_left() for one in own.children())

    dated = ontobase.parse_ontology("classes: {Car: {properties: {year: year}}}")
    text, report = written(dated, tmp_path, "jsonl", jobs=1, time_limit=1, progress=measure)
    assert (text.count(b"\n"), report.read) == (600, 600)
    assert [(Path(one.source).name, one.cause) for one in report.failures] == [("0020-long.pdf", Cause.TIME_LIMIT)]
    assert memory[500] - memory[100] < 4_000_000


def test_locked_cut_and_empty_files_have_their_own_reasons(pdfs, tmp_path, command):
    locked = Press(encrypt=StandardEncryption("secret")).put(60, 100, ad(2)).pdf()
    for name, content in {"cut": pdfs[0][:600], "empty": b"", "good": pdfs[0], "locked": locked}.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    done = command("extract", "car-ad", ".")
    *reasons, summary = done.err.splitlines()
    assert (done.returncode, len(done.out.splitlines()), summary) == (1, 1, "1 record from 1 source; 3 failed")
    assert len({line.partition(": ")[2] for line in reasons}) == 3
    failures = written("car-ad", tmp_path, "jsonl")[1].failures
    assert [one.cause for one in failures] == [Cause.DAMAGED, Cause.EMPTY, Cause.LOCKED]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_workers_end_with_their_run(pdfs, tmp_path, ending):
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).write_bytes(pdfs[1])
    line = [sys.executable, "-m", "ontobase", "extract", "car-ad", ".", "-j2", "-o", "out.jsonl"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        line, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=restore
    ) as run:
        family = until(lambda: len(found := psutil.Process(run.pid).children(recursive=True)) == 4 and found)
        os.killpg(run.pid, ending)
        until(lambda: all(map(is_gone, family)), 10)
        said = run.stderr.read()
    if ending != signal.SIGKILL:
        assert (run.returncode, said) == (128 + ending, b"interrupted\n" * (ending == signal.SIGINT))
        assert sorted(path.name for path in tmp_path.iterdir()) == ["a.pdf", "b.pdf"]


def test_a_terminal_shows_a_bar_that_is_gone_at_the_end(pdfs, tmp_path):
    (tmp_path / "a.txt").write_text(ad(1))
    (tmp_path / "b\x1b.pdf").write_bytes(pdfs[1])
    screen, terminal = pty.openpty()
    line = [sys.executable, "-m", "ontobase", "extract", "car-ad", ".", "--time-limit", "1", "-o", "out.csv"]
    subprocess.run(line, cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    shown = b""
    while select.select([screen], [], [], 0.1)[0]:
        shown += os.read(screen, 10_000)
    os.close(screen), os.close(terminal)
    *bars, last = shown.decode().split("\r\x1b[K")
    assert any(one.startswith("[##########----------] 1 of 2") for one in bars)
    assert "\x1b" not in "".join(bars)
    assert "./b\\x1b.pdf: it took more than 1 s (--time-limit)" in shown.decode()
    assert last.splitlines()[-1] == "1 record from 1 source; 1 failed"


def test_the_other_commands_share_workers_and_failures(mixed, tmp_path):
    failures = []
    for function in (
        lambda jobs: list(ontobase.classify(mixed, ontologies=["car-ad"], jobs=jobs, on_failure=failures.append)),
        lambda jobs: ontobase.learn("car-ad", mixed, mixed / "gone.csv", jobs=jobs, on_failure=failures.append),
    ):
        assert function(2) == function(0)
    assert [one.cause for one in failures] == [Cause.EMPTY] * 2 + [Cause.EMPTY, Cause.MISSING] * 2
    with pytest.warns(ontobase.SourceWarning):
        assert list(ontobase.tables(mixed, jobs=2)) == list(ontobase.tables(mixed, jobs=0)) != []
    gold = written("car-ad", mixed, "jsonl", jobs=0)[0]
    (tmp_path / "gold.jsonl").write_bytes(gold)
    assert ontobase.evaluate("car-ad", tmp_path / "gold.jsonl", jobs=2).overall.f1 == 1


def test_progress_counts_every_source(mixed):
    seen = []
    written("car-ad", mixed, "jsonl", jobs=0, progress=seen.append)
    assert [(one.done, one.total) for one in seen] == [(n, 20) for n in range(1, 21)]
    assert seen[-1].failed == 1


@pytest.mark.parametrize("options", [{"jobs": -1}, {"time_limit": 0}, {"memory_limit": float("nan")}, {"jobs": 0, "time_limit": 5}])  # fmt: skip
def test_impossible_options_are_refused(options):
    with pytest.raises(ontobase.UsageError):
        ontobase.extract("car-ad", text="2012 Honda", **options)
