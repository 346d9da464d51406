"""One call of a user's function, wherever an executor runs it. Its time is kept here, where it is known to begin."""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import contextvars
import ctypes
import functools
import inspect
import os
import queue
import threading
import time
import traceback
import weakref
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from ._outputs import output_text, score_text
from ._parameters import Arguments
from ._shipping import Parcel

_LOOK_SECONDS = 0.05
# An event loop that does not answer within this time is held by a call that blocks.
_STUCK_SECONDS = 1.0

stopped_runs: set[str] = set()
"""The runs of this process that wait for no more replies."""


class Call(NamedTuple):
    """What a worker needs. `run` and `id` also keep an executor from taking two calls for one."""

    run: str
    id: int
    parcel: Parcel
    arguments: Arguments
    timeout: float


class Ending(NamedTuple):
    """How a call ended. `kind` is `interrupted`, or one of those that `Job.reply` knows."""

    kind: str
    text: str = ""
    seconds: float = 0.0


def make_call(call: Call) -> Ending:
    """Returns when the call's time is up, whatever the function does, so that a hang holds no worker."""
    if call.run in stopped_runs:
        return Ending("cancelled")
    start = time.perf_counter()
    deadline = start + call.timeout
    try:
        value = _helper().result(call, deadline)
        if inspect.isawaitable(value):
            value = _event_loop().result(value, call, deadline)
        ending = _replied(value, call.parcel.is_scorer)
    except _EndedError as ended:
        ending = ended.ending
    return ending._replace(seconds=time.perf_counter() - start)


class _EndedError(Exception):
    """The call gave no value."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def _replied(value: Any, is_scorer: bool) -> Ending:
    try:
        text = score_text(value) if is_scorer else output_text(value)
        text.encode()
    except Exception as error:
        return Ending("unusable", f"{type(error).__name__}: {error}")
    return Ending("replied", text)


def _raised(error: BaseException) -> _EndedError:
    if isinstance(error, KeyboardInterrupt):
        return _EndedError(Ending("interrupted"))
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    return _EndedError(Ending("crashed", "".join(traceback.format_exception(type(error), error, frames))))


def _wait(take: Callable[[float], Any], call: Call, deadline: float) -> Any:
    while call.run not in stopped_runs:
        left = deadline - time.perf_counter()
        try:
            return take(max(0.0, min(left, _LOOK_SECONDS)))
        except (queue.Empty, concurrent.futures.TimeoutError):
            if left <= 0:
                return _EndedError(Ending("timed_out"))
    return _EndedError(Ending("cancelled"))


class _Helper:
    """A thread that calls functions for one worker. It is a daemon, so it can be left behind."""

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self._values: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._calls, self._values), daemon=True)
        self._thread.start()
        weakref.finalize(self, self._calls.put, None)
        self.is_busy = False

    def result(self, call: Call, deadline: float) -> Any:
        positional, named = call.arguments
        context = contextvars.copy_context()
        self.is_busy = True
        self._calls.put(functools.partial(context.run, call.parcel.function, *positional, **named))
        value = _wait(self._take, call, deadline)
        if self.is_busy:
            _end_thread(self._thread)
        if isinstance(value, _EndedError):
            raise value
        return value

    def _take(self, seconds: float) -> Any:
        value = self._values.get(timeout=seconds)
        self.is_busy = False
        return value


def _serve(calls: queue.SimpleQueue[Callable[[], Any] | None], values: queue.SimpleQueue[Any]) -> None:
    # What ends a call that was given up may arrive just after it.
    with contextlib.suppress(SystemExit):
        while (call := calls.get()) is not None:
            try:
                values.put(call())
            except BaseException as error:
                values.put(_raised(error))


def _end_thread(thread: threading.Thread) -> None:
    """Raises `SystemExit` in it once it runs Python again, so that an endless loop does not slow every later call."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))


class _EventLoop:
    """The loop of all async calls. It has its own thread, since a notebook's loop waits for the run."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self.is_stuck = False
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def result(self, awaitable: Awaitable[Any], call: Call, deadline: float) -> Any:
        tasks: list[asyncio.Task[Any] | None] = []

        async def guarded() -> Any:
            tasks.append(asyncio.current_task())
            try:
                return await awaitable
            except BaseException as error:
                return _raised(error)

        future = asyncio.run_coroutine_threadsafe(guarded(), self._loop)
        value = _wait(future.result, call, deadline)
        if not future.done():
            future.cancel()
            if call.run not in stopped_runs and self._is_held_by_another(tasks):
                raise _EndedError(Ending("lost"))
        if isinstance(value, _EndedError):
            raise value
        return value

    def _is_held_by_another(self, tasks: list[asyncio.Task[Any] | None]) -> bool:
        """A call that blocks the loop makes the others late, which is no failure of theirs."""
        answered = threading.Event()
        self._loop.call_soon_threadsafe(answered.set)
        if answered.wait(_STUCK_SECONDS):
            return False
        self.is_stuck = True
        return asyncio.current_task(self._loop) not in tasks


class _Threads:
    """Those of this process. A fork has none of its parent's."""

    def __init__(self) -> None:
        self.of_worker = threading.local()
        self.lock = threading.Lock()
        self.event_loop: _EventLoop | None = None


_threads = _Threads()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Threads.__init__(_threads))


def _helper() -> _Helper:
    helper: _Helper | None = getattr(_threads.of_worker, "helper", None)
    if helper is None or helper.is_busy:
        helper = _threads.of_worker.helper = _Helper()
    return helper


def _event_loop() -> _EventLoop:
    with _threads.lock:
        if _threads.event_loop is None or _threads.event_loop.is_stuck:
            _threads.event_loop = _EventLoop()
        return _threads.event_loop
