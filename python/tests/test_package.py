"""The package as it is installed: its import and its command."""

import json
import os
import signal
import subprocess
import sys
import threading

import pandas as pd
import pytest
from harness import command, command_json, python, score_rows

import sealbook
from sealbook.options import AgreeOptions, CompareOptions


def test_importing_it_loads_no_heavy_library():
    loaded = python("-c", "import sys, sealbook; print(*sys.modules)").split()
    assert not {"pandas", "polars", "pyarrow", "numpy", "asyncio", "multiprocessing"} & set(loaded)


def test_its_command_is_the_command():
    pd.DataFrame(score_rows()).to_csv("scores.csv", index=False)
    printed = python("-m", "sealbook", "compare", "scores.csv", "--json")
    assert json.loads(printed) == command_json("compare", "scores.csv")
    assert python("-m", "sealbook", "--version") == f"sealbook {sealbook.__version__}\n"
    assert subprocess.run([sys.executable, "-m", "sealbook", "compare", "absent.csv"]).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_ends_its_command():
    os.mkfifo("scores.csv")
    process = subprocess.Popen(
        [sys.executable, "-m", "sealbook", "compare", "scores.csv"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # This returns once the command has begun to read.
    with open("scores.csv", "w"):
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no named pipes among its files")
def test_other_threads_run_while_the_core_works():
    os.mkfifo("scores.csv")
    threading.Thread(target=pd.DataFrame(score_rows()).to_csv, args=["scores.csv"], daemon=True).start()
    assert sealbook.compare("scores.csv").contrasts[0].n == 40


@pytest.mark.parametrize(("name", "options"), [("compare", CompareOptions), ("agree", AgreeOptions)])
def test_every_flag_that_changes_a_result_is_a_keyword(name, options):
    lines = [line.split() for line in command(name, "--help").splitlines()]
    flags = {words[0][2:].replace("-", "_") for words in lines if words and words[0].startswith("--")}
    methods = {"json", "format", "csv", "chart", "pareto_chart"}
    assert flags - methods == {keyword.rstrip("_") for keyword in options.__annotations__}
