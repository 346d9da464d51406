"""Making the function calls that a run asks for. The core decides which, and records what comes of them."""

from __future__ import annotations

import collections
import functools
import json
import threading
import uuid
from collections.abc import Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple

from ._calls import Call, Ending, stopped_runs
from ._executors import Workers, is_worker_lost
from ._fingerprints import Fingerprint
from ._functions import PlannedFunction
from ._jobs import Job
from ._parameters import Parameters
from ._shipping import Parcel


class Callee(NamedTuple):
    """A plan's function, ready to be called."""

    function: PlannedFunction
    parameters: Parameters
    fingerprint: Fingerprint


class _Order(NamedTuple):
    call: Call
    is_async: bool
    subject: tuple[str, str]
    """The function and its input, which a second attempt has too."""


class Dispatcher:
    """Hands calls to the workers, and their endings to the job.

    When a worker dies, every call on it is lost, and only one may be the cause. So lost calls are made again one at a
    time, and the core hears of a loss only where the call was alone.
    """

    def __init__(self, job: Job, callees: Mapping[str, Callee], workers: Workers) -> None:
        self._job = job
        self._callees = callees
        self._workers = workers
        self._run = uuid.uuid4().hex
        self._parcels = {
            name: Parcel(callee.function.call, callee.function.is_scorer, callee.fingerprint)
            for name, callee in callees.items()
        }
        self._secrets = {secret for callee in callees.values() for secret in callee.fingerprint.secrets}
        self._waiting: collections.deque[_Order] = collections.deque()
        self._suspects: collections.deque[_Order] = collections.deque()
        self._lost_before: set[tuple[str, str]] = set()
        self._alone: Future[Ending] | None = None
        self._out: set[Future[Ending]] = set()
        self._lock = threading.Lock()
        self.is_interrupted = False
        """Whether a function or a worker got a `KeyboardInterrupt`."""

    def take(self, event: Mapping[str, Any]) -> None:
        """Queues a call that the core has asked for."""
        name = event["function"]
        callee = self._callees[name]
        arguments = callee.parameters.arguments(json.loads(event["input"]))
        if arguments is None:
            self._reply(event["id"], Ending("replied", "null"))
            return
        call = Call(self._run, event["id"], self._parcels[name], arguments, event["timeout_ms"] / 1000)
        order = _Order(call, callee.function.is_async, (name, event["input"]))
        (self._suspects if order.subject in self._lost_before else self._waiting).append(order)

    def start_calls(self) -> None:
        """Starts those that can start now."""
        if self._alone in self._out:
            return
        if self._suspects and not self._out:
            self._start(self._suspects.popleft(), is_alone=True)
            return
        while self._waiting and not self._suspects:
            self._start(self._waiting.popleft(), is_alone=False)

    def stop(self) -> None:
        """Gives up the calls that are out. Their cells stay open."""
        stopped_runs.add(self._run)
        with self._lock:
            futures = list(self._out)
        for future in futures:
            future.cancel()

    def _start(self, order: _Order, is_alone: bool) -> None:
        try:
            future = self._workers.submit(order.call, order.is_async)
        except Exception as error:
            self._reply(order.call.id, Ending("cannot_start", _described(error)))
            return
        with self._lock:
            self._out.add(future)
        self._alone = future if is_alone else None
        future.add_done_callback(functools.partial(self._finish, order, is_alone))

    def _finish(self, order: _Order, was_alone: bool, future: Future[Ending]) -> None:
        """Runs on whichever thread the executor likes."""
        ending = _ending_of(future)
        if ending.kind == "interrupted":
            self.is_interrupted = True
            stopped_runs.add(self._run)
        elif ending.kind == "lost" and not was_alone:
            self._lost_before.add(order.subject)
            self._suspects.append(order)
        elif ending.kind == "replied" or self._run not in stopped_runs:
            self._reply(order.call.id, ending)
        with self._lock:
            self._out.discard(future)

    def _reply(self, call: int, ending: Ending) -> None:
        text = ending.text
        if ending.kind != "replied":
            text = text.encode(errors="replace").decode()
            for secret in self._secrets:
                text = text.replace(secret, "[key]")
        self._job.native.reply(call, ending.kind, text, ending.seconds)


def _ending_of(future: Future[Ending]) -> Ending:
    """The function's own errors are in its ending, so any other is the executor's."""
    try:
        return future.result()
    except KeyboardInterrupt:
        return Ending("interrupted")
    except BaseException as error:
        return Ending("lost" if is_worker_lost(error) else "cannot_start", _described(error))


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
