"""The same study on threads, processes and a cluster, with workers that die."""

import importlib
import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import bits, create, failures, means, sums, write

import sealbook


def study_of(name, dies_at=None, dies_always=False):
    """A worker that gets the case `dies_at` ends at once, as if it were killed. Its functions are sent by value."""
    mark = os.path.abspath(f"{name}-died")

    def new(id):
        if id == dies_at and (dies_always or not os.path.exists(mark)):
            Path(mark).touch()
            os._exit(1)
        return str(2 * id)

    metrics = {"right": lambda output, label: output == label}
    return create(old=lambda id: str(2 * id if id % 3 else -1), new=new, name=name, metrics=metrics)


def test_a_dask_cluster_with_a_worker_killed_midway_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    expected = study_of("here").run().to_dict()
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings) as cluster, distributed.Client(cluster) as client:
        study = study_of("cluster", dies_at=17)
        result = study.run(client.get_executor())
    assert Path("cluster-died").exists()
    assert bits(result.to_dict()) == bits(expected)
    assert study.verify()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_that_loses_a_process_gives_the_same_results(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        result = study_of("pool", dies_at=17).run(pool)
    assert Path("pool-died").exists()
    assert bits(result.to_dict()) == bits(study_of("here").run().to_dict())


def test_a_case_that_kills_every_worker_is_the_only_failure():
    study = study_of("pool", dies_at=17, dies_always=True)
    with ProcessPoolExecutor(2) as pool:
        study.run(pool)
    assert failures(study) == {("new", "17"): "crashed"}


def test_time_in_an_executors_queue_is_not_the_functions():
    def slow(id):
        time.sleep(0.2)
        return str(2 * id)

    study = create(new={"function": slow, "timeout_seconds": 1.5}, cases=sums(12))
    with ThreadPoolExecutor(1) as threads:
        assert means(study.run(threads, concurrency=24), "right")["new"] == 1


@pytest.mark.parametrize(("options", "is_shared"), [({}, False), ({"concurrency": 4}, True)])
def test_functions_run_one_at_a_time_unless_more_are_asked_for(options, is_shared):
    threads = set()

    def system():
        threads.add(threading.get_ident())
        time.sleep(0.05)
        return "?"

    create(new=system, cases=sums(8)).run(**options)
    assert (len(threads) > 1) == is_shared


def test_an_executor_that_cannot_work_records_nothing():
    threads = ThreadPoolExecutor(1)
    threads.shutdown()
    study = create()
    with pytest.raises(sealbook.SealbookError, match="shutdown"):
        study.run(threads)
    assert means(study.run()) == {"old": 0.5, "new": 1.0}


def test_a_worker_with_another_version_of_the_code_is_refused(monkeypatch, tmp_path):
    write("deployed_system.py", "def system(case): return 'first'")
    monkeypatch.syspath_prepend(tmp_path)
    study = create(old=lambda: "?", new=importlib.import_module("deployed_system").system)
    write("deployed_system.py", "def system(case): return 'the second'")
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as pool, pytest.raises(sealbook.SealbookError, match="another version"):
        study.run(pool)


def test_a_script_that_its_workers_would_run_again_is_told_so():
    script = """
        import concurrent.futures, multiprocessing, sealbook
        conditions = {"old": lambda: "a", "new": lambda: "b"}
        study = sealbook.Study.create("study", cases={"input": ["a"]}, conditions=conditions, metrics={"n": "length"})
        study.run(concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
    """
    done = subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True, timeout=120)
    assert 'if __name__ == "__main__"' in done.stderr
