"""A real Dask scheduler and two worker processes, on loopback.

Its name puts it after the other tests of workers: a client leaves threads behind, after which no worker is forked.
"""

import io
import json
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import suppress

import psutil
import pytest

import ontobase
from ontobase import Cause

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    told, local = (
        folder / "scheduler.json",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    start = lambda name, *more: subprocess.Popen(  # noqa: E731
        [sys.executable, "-m", f"distributed.cli.dask_{name}", "--scheduler-file", told, *local, *more],
        cwd=folder,
        **QUIET,
    )
    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", folder) for _ in range(2)]
    try:
        for _ in range(1200):
            with suppress(OSError, ValueError):
                address = json.loads(told.read_text())["address"]
                break
            time.sleep(0.05)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def written(*sources, **options):
    stream = ontobase.stream_records("car-ad", *sources, **options)
    stream.write(target := io.BytesIO())
    return target.getvalue(), repr(stream.report)


def test_a_cluster_that_loses_a_worker_gives_the_same_result(cluster, tmp_path, monkeypatch):
    from distributed import Client

    address, workers = cluster
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, 60)
    monkeypatch.chdir(tmp_path)
    for folder in ("ads", "far"):
        (tmp_path / folder).mkdir()
        for n in range(150):
            (tmp_path / folder / f"{n}.txt").write_text(f"{2000 + n % 20} Honda Civic, ${5000 + n:,}" * bool(n))
    with zipfile.ZipFile("more.zip", "w") as archive:
        archive.writestr("stock.csv", "make,year,price\n" + "Ford,2015,7000\n" * 100)
    sources, orphans = ("ads", f"file://{tmp_path}/far", "more.zip"), []

    def kill_one(progress):
        busy = [one for one in workers if one.poll() is None and psutil.Process(one.pid).children()]
        if progress.done >= 20 and not orphans and busy:
            orphans.extend(psutil.Process(busy[0].pid).children(recursive=True))
            busy[0].kill()

    assert written(*sources, scheduler=address, progress=kill_one) == written(*sources, jobs=0)
    assert [one.poll() for one in workers].count(None) == 1
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(orphans, 1)[1])


def test_on_a_cluster_a_crash_costs_one_source_and_no_worker(cluster):
    def code(line):
        import os

        return os.abort() if line == "crash" else [(0, len(line), line)]

    alive = [one.poll() for one in cluster[1]]
    ontology = ontobase.parse_ontology("classes: {Thing: {properties: {code: code}}}", recognizers={"code": code})
    with pytest.warns(ontobase.SourceWarning):
        records = ontobase.extract(ontology, [b"a1", b"crash", b"b2"], scheduler=cluster[0])
    assert [one["code"] for one in records] == ["a1", "b2"]
    assert [one.cause for one in records.report.failures] == [Cause.CRASHED]
    assert [one.poll() for one in cluster[1]] == alive


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("ontobase.pipeline.processes.cluster._CONNECT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        with pytest.raises(ontobase.UsageError, match="no Dask scheduler answers"):
            ontobase.extract("car-ad", text="2012 Honda", scheduler=f"tcp://127.0.0.1:{own.getsockname()[1]}")
