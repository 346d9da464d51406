"""Each test has a folder of its own, which is also where Sealbook keeps its spare copies."""

import os
from pathlib import Path

import pytest

import sealbook


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
    monkeypatch.delenv("SEALBOOK_LANG", raising=False)
    # Scripts, workers and kernels import the package that is under test.
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(Path(sealbook.__file__).parents[1]), str(tmp_path)]))
