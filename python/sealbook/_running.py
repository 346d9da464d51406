"""Seeing a run through: its calls, its progress, and an interrupt."""

from __future__ import annotations

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._dispatch import Callee, Dispatcher
from ._executors import Workers
from ._functions import PlannedFunction, SourceWatch
from ._jobs import Answer, Job
from ._parameters import Parameters
from ._progress import Progress

_WATCH_SECONDS = 0.05


def advance(
    folder: Path,
    run: int,
    options: Mapping[str, Any],
    functions: Mapping[str, tuple[PlannedFunction, Parameters]],
    workers: Workers,
    progress: Progress,
) -> Answer:
    """Does an `Advance` of requests.rs. However it ends, the replies that have come in are stored."""
    callees = {name: Callee(function, wants, function.fingerprint()) for name, (function, wants) in functions.items()}
    watch = SourceWatch({name: callee.fingerprint for name, callee in callees.items()})
    fingerprints = {name: callee.fingerprint.hash for name, callee in callees.items()}
    step = {"action": "advance", "options": options, "fingerprints": fingerprints}
    job = Job({"action": "study", "dir": folder, "run": run, "step": step})
    dispatcher = Dispatcher(job, callees, workers)
    try:
        _serve(job, dispatcher, watch, progress)
    finally:
        job.native.stop()
        dispatcher.stop()
        progress.clear()
        workers.close()
        for callee in callees.values():
            callee.function.note_run_ended(callee.fingerprint)
        # A second interrupt ends this wait, which is for the replies of models.
        while not job.has_ended:
            job.wait()
    return job.answer()


def _serve(job: Job, dispatcher: Dispatcher, watch: SourceWatch, progress: Progress) -> None:
    watched_at = time.monotonic()
    while not job.has_ended:
        for event in job.wait():
            if event["kind"] == "call":
                dispatcher.take(event)
            elif event["kind"] == "progress":
                progress.show(event)
            else:
                progress.clear()
                job.note(event["text"])
        if dispatcher.is_interrupted:
            raise KeyboardInterrupt
        if time.monotonic() - watched_at > _WATCH_SECONDS:
            watched_at = time.monotonic()
            for name in watch.edited():
                job.native.set_fingerprint(name, "edited")
        dispatcher.start_calls()
