"""Made-up data, and ways to run the command and scripts."""

import json
import os
import random
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

import sealbook


def command(*words, code=0):
    if "SEALBOOK_BIN" not in os.environ:
        pytest.skip("SEALBOOK_BIN does not name the command")
    done = subprocess.run([os.environ["SEALBOOK_BIN"], *map(str, words)], capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done.stdout


def command_json(*words, code=0):
    return json.loads(command(*words, "--json", code=code))


def python(*words, **environment):
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def write(name, text):
    Path(name).write_text(textwrap.dedent(text), encoding="utf-8")
    return name


def wait_until(holds):
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def bits(value):
    """JSON in which two numbers are equal only if their bits are."""
    return json.dumps(value, sort_keys=True)


def score_rows(cases=40, seed=1, gain=0.2):
    draw = random.Random(seed)
    return [
        {"case": f"q{case}", "model": model, "accuracy": min(1.0, draw.random() * 0.8 + lift), "cost": draw.random()}
        for model, lift in (("v1", 0.0), ("v2", gain))
        for case in range(cases)
    ]


def sums(count=24):
    return [{"id": number, "question": f"{number} + {number}", "answer": str(2 * number)} for number in range(count)]


def right(question):
    return str(2 * int(question.split()[0]))


def half_right(question):
    return right(question) if int(question.split()[0]) % 2 else "no idea"


def is_right(output, label):
    return output == label


def create(old=half_right, new=right, name="study", **changes):
    plan = {"cases": sums(), "conditions": {"old": old, "new": new}, "metrics": {"right": is_right}}
    return sealbook.Study.create(name, **plan | changes)


def means(result, metric="right"):
    return {row.name: row.mean for row in result.conditions if row.metric == metric}


def failures(study):
    """By condition and case."""
    return {(row["condition"], row["case"]): row["failure"] for row in study.outputs("records") if row["failure"]}


def stored_bytes(folder="study"):
    return b"".join(path.read_bytes() for path in Path(folder).rglob("*") if path.is_file())
