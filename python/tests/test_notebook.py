"""The manual's notebook, with llama.cpp's real server as its judge. That model is too small to judge well."""

import os
import shutil
import socket
import subprocess
import urllib.request
from pathlib import Path

import nbclient
import nbformat
import pytest
from harness import wait_until

import sealbook

GUIDES = Path(__file__).parents[2] / "docs" / "guides"
# Threads wait for each other by spinning, which wastes minutes when other tests share the cores.
SERVER_FLAGS = "--host 127.0.0.1 --ctx-size 2048 --threads 1 --parallel 1 --seed 1 --temp 0"


@pytest.fixture
def notebook():
    return nbformat.read(GUIDES / "retrieval.ipynb", as_version=4)


@pytest.fixture
def endpoint():
    if not {"LLAMA_SERVER", "LLAMA_MODEL"} <= set(os.environ):
        pytest.skip("LLAMA_SERVER and LLAMA_MODEL do not name a server and a model")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = [os.environ["LLAMA_SERVER"], "--model", os.environ["LLAMA_MODEL"], "--port", str(port)]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    server = subprocess.Popen(words + SERVER_FLAGS.split(), stderr=subprocess.DEVNULL, env=environment)
    try:
        wait_until(lambda: answers(f"http://127.0.0.1:{port}/health"))
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def answers(address):
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).close()
    except OSError:
        return False
    return True


def test_it_is_short_and_stores_no_outputs(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in cells) < 25
    assert not any(cell.outputs for cell in cells)


def test_it_runs_and_running_it_again_adds_nothing(notebook, endpoint, monkeypatch):
    monkeypatch.setenv("JUDGE_ENDPOINT", endpoint)
    shutil.copy(GUIDES / "retrieval.csv", ".")
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells += [nbformat.v4.new_code_cell(cell.source) for cell in cells]
    nbclient.NotebookClient(notebook, timeout=600).execute()

    study = sealbook.Study.open("retrieval")
    result = study.result()
    shown = notebook.cells[-1].outputs[-1].data
    assert result.headline in shown["text/plain"]
    assert "<img" in shown["text/html"]
    assert [(contrast.metric, contrast.n) for contrast in result.contrasts] == [("mrr", 12), ("relevant", 12)]
    assert result.contrasts[0].mean_diff > 0
    assert (study.run_id, len(study.ratings())) == (1, 24)
    assert study.verify()
