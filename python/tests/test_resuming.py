"""Interrupts, failures, and code that changes."""

import asyncio
import importlib
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import create, failures, half_right, means, python, right, stored_bytes, sums, wait_until, write

import sealbook

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")

SCRIPT = """
    import os, time, sealbook

    def system(case):
        with open("calls", "a") as calls:
            print(case["id"], file=calls)
        if os.environ.get("STALL") and len(open("calls").readlines()) == 8:
            open("stalled", "w")
            time.sleep(600)
        return str(case["id"])

    cases = [{"id": number, "input": f"Say {number}", "label": str(number)} for number in range(10)]
    conditions = {"old": lambda: "0", "new": system}
    study = sealbook.Study.create("study", cases=cases, conditions=conditions, metrics={"right": "exact_match"})
    print(study.run().contrasts[0].mean_diff)
"""


@needs_signals
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_script_that_is_stopped_resumes_without_repeating_its_calls(ending, monkeypatch):
    write("script.py", SCRIPT)
    with monkeypatch.context() as patch:
        patch.setenv("STALL", "1")
        script = subprocess.Popen(
            [sys.executable, "script.py"], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
    try:
        wait_until(
            lambda: Path("stalled").exists() and sealbook.Study.open("study").status().to_dict()["outputs"] >= 12
        )
        script.send_signal(getattr(signal, ending))
        assert script.wait(120) != 0
    finally:
        script.kill()
    *finished, stalled = Path("calls").read_text().split()
    Path("calls").unlink()

    assert float(python("script.py")) == 0.9
    calls = Path("calls").read_text().split()
    assert stalled in calls
    # The first call tried the system before the freeze, and the last may not have been stored when it was killed.
    assert not set(finished[1:-1]) & set(calls)
    assert failures(sealbook.Study.open("study")) == {}
    assert sealbook.verify("study")


def test_a_cell_that_is_run_again_resumes_though_its_function_keeps_count():
    calls = []

    def counting(question):
        calls.append(question)
        if len(calls) == 15:
            raise KeyboardInterrupt
        return right(question)

    with pytest.raises(KeyboardInterrupt):
        create(new=counting).run()
    assert sealbook.Study.open("study").status().state == "frozen"
    result = create(new=counting).run()
    assert means(result) == {"old": 0.5, "new": 1.0}
    # One call tried the function before the freeze, and one was interrupted.
    assert len(calls) <= 24 + 3

    count = len(calls)
    assert create(new=counting).run().to_dict() == result.to_dict()
    assert len(calls) == count


def adding(extra):
    return lambda id: str(2 * id + extra)


@pytest.mark.parametrize("changes", [{"new": adding(1)}, {"cases": sums(25)}, {"alpha": 0.01}])
def test_a_change_after_the_freeze_is_refused_or_starts_a_new_run(changes):
    first = create(new=adding(0))
    result = first.run()
    with pytest.raises(sealbook.SealbookError, match="new_run=True"):
        create(**{"new": adding(0)} | changes).run()
    for _ in range(2):
        second = create(**{"new": adding(0)} | changes, new_run=True)
        assert second.run().contrasts != result.contrasts
        assert second.run_id == 2
    assert first.result().contrasts == result.contrasts


def test_changed_code_is_not_mixed_into_an_unfinished_run():
    def stopping_at(last):
        def system(id):
            if id == last:
                raise KeyboardInterrupt
            return "0"

        return system

    with pytest.raises(KeyboardInterrupt):
        create(new=stopping_at(20)).run()
    stored = sealbook.Study.open("study").status().to_dict()["outputs"]
    with pytest.raises(sealbook.SealbookError, match="changed"):
        create(new=stopping_at(None)).run()
    assert sealbook.Study.open("study").status().to_dict()["outputs"] == stored


def test_a_run_stops_when_its_function_is_edited(monkeypatch, tmp_path):
    text = """
        import pathlib, time

        def system(id):
            if id == 12:
                source = pathlib.Path(__file__)
                source.write_text(source.read_text().replace("fir" + "st".lower(), "second"))
                time.sleep(1)
            return "first"
    """
    write("edited_system.py", text)
    monkeypatch.syspath_prepend(tmp_path)
    study = create(new=importlib.import_module("edited_system").system)
    with pytest.raises(sealbook.SealbookError, match="changed"):
        study.run()
    assert study.status().state == "frozen"


def test_a_crash_a_hang_and_garbage_are_recorded_failures():
    def flawed(id):
        ways = {3: lambda: 1 / 0, 4: sys.exit, 5: lambda: time.sleep(600), 6: object, 7: lambda: None, 8: endless}
        return ways.get(id, lambda: str(2 * id))()

    def endless():
        while True:
            pass

    study = create(new={"function": flawed, "timeout_seconds": 1})
    assert means(study.run())["new"] == 18 / 24
    kinds = ["crashed", "crashed", "timed_out", "unreadable", "unreadable", "timed_out"]
    assert failures(study) == {("new", str(case)): kind for case, kind in enumerate(kinds, 3)}
    assert any("ZeroDivisionError" in (row["detail"] or "") for row in study.outputs("records"))


def test_an_async_call_that_blocks_fails_alone():
    async def blocking(id):
        await asyncio.sleep(600 if id == 2 else 0.01)
        if id == 3:
            time.sleep(600)
        return str(2 * id)

    study = create(new={"function": blocking, "timeout_seconds": 1}, cases=sums(8))
    study.run()
    assert failures(study) == {("new", "2"): "timed_out", ("new", "3"): "timed_out"}


def test_a_hang_does_not_keep_python_from_ending():
    script = """if True:
        import concurrent.futures, time, sealbook
        cases = [{"id": number, "input": str(number), "label": "a"} for number in range(3)]
        hanging = {"function": lambda id: time.sleep(3600) if id == 2 else "a", "timeout_seconds": 1}
        study = sealbook.Study.create("study", cases=cases, conditions={"old": lambda: "a", "new": hanging},
                                      metrics={"right": "exact_match"})
        with concurrent.futures.ThreadPoolExecutor(2) as threads:
            study.run(threads)
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
    assert failures(sealbook.Study.open("study")) == {("new", "2"): "timed_out"}


def test_a_typo_in_a_system_leaves_a_draft_that_can_be_mended():
    with pytest.raises(sealbook.SealbookError, match="KeyError: 'qestion'"):
        create(new=lambda case: case["qestion"]).run()
    assert means(create(new=lambda case: right(case["question"])).run())["new"] == 1


def test_a_typo_in_a_scorer_is_mended_on_the_record_without_new_outputs():
    with pytest.raises(sealbook.SealbookError, match="AttributeError"):
        create(metrics={"right": lambda output, label: output.equals(label)}).run()
    mended = create(metrics={"right": lambda output, label: output == label})
    with pytest.raises(sealbook.SealbookError, match="accept_changed_code=True"):
        mended.run()
    assert means(mended.run(accept_changed_code=True)) == {"old": 0.5, "new": 1.0}


def test_a_scorers_garbage_is_no_score():
    def scorer(id):
        return {1: "0.5", 2: float("nan"), 3: float("inf"), 4: [1], 5: {"score": 1, "reason": "fine"}}.get(id, 1)

    study = create(metrics={"right": scorer}, cases=sums(7))
    study.run()
    assert [row["right"] for row in study.scores("records") if row["condition"] == "new"] == [1, *[None] * 4, 1, 1]


def test_no_secret_is_recorded(monkeypatch):
    api_key = "made-up-key-0123456789"
    monkeypatch.setenv("SERVICE_TOKEN", "made-up-token-9876543210")

    def careless(question, id):
        if id == 5:
            raise PermissionError(f"{api_key} or made-up-token-9876543210 was refused")
        return half_right(question)

    study = create(new=careless)
    study.run()
    assert failures(study) == {("new", "5"): "crashed"}
    assert b"was refused" in stored_bytes(".")
    assert b"made-up-" not in stored_bytes(".")


def test_progress_is_shown_unless_it_is_turned_off(capsys):
    def slow(question):
        time.sleep(0.02)
        return right(question)

    create(new=slow).run()
    assert "/48" in capsys.readouterr().err
    create(new=slow, name="quiet").run(progress=False)
    assert "/48" not in capsys.readouterr().err
