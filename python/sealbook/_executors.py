"""Where functions run: on an executor of the user's, or on threads of our own."""

from __future__ import annotations

import contextvars
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

from ._calls import Call, Ending, make_call
from .errors import misuse

_ASYNC_CALLS = 4
_CALLS_ON_A_CLUSTER = 64
# Dask's and Ray's, by name, since neither has to be installed.
_WORKER_LOSSES = {"KilledWorker", "WorkerCrashedError", "RayActorError", "NodeDiedError", "ObjectLostError"}


class Workers:
    """Takes calls to an executor. Without one, plain functions run one at a time, as threads may not suit them."""

    def __init__(self, executor: Any, concurrency: int | None) -> None:
        if hasattr(executor, "get_executor"):
            executor = executor.get_executor()
        if executor is not None and not hasattr(executor, "submit"):
            raise misuse("not_an_executor", found=type(executor).__name__)
        self._own: list[Executor] = []
        self._context = contextvars.copy_context()
        self._plain: Executor = executor or self._threads(concurrency or 1)
        self._async: Executor = executor or self._threads(concurrency or _ASYNC_CALLS)
        self.concurrency = concurrency or _capacity(executor)
        """How many calls should be out at once, so that no worker waits for its next."""
        if isinstance(executor, ProcessPoolExecutor):
            # Its workers are forked now, and not while the study's lock is held, which they would inherit.
            executor.submit(int).result()

    def submit(self, call: Call, is_async: bool) -> Future[Ending]:
        """A pool of processes that has lost one takes no more work, so another like it takes its place."""
        try:
            return self._submit(self._async if is_async else self._plain, call)
        except BrokenExecutor:
            if not isinstance(self._plain, ProcessPoolExecutor):
                raise
            self._plain = self._async = _pool_like(self._plain)
            self._own.append(self._plain)
            return self._submit(self._plain, call)

    def close(self) -> None:
        """The user's executor stays open."""
        for executor in self._own:
            executor.shutdown(wait=isinstance(executor, ThreadPoolExecutor), cancel_futures=True)

    def _submit(self, executor: Executor, call: Call) -> Future[Ending]:
        if isinstance(executor, ThreadPoolExecutor):
            # Libraries keep settings and traces in context variables, which a new thread would lack.
            return executor.submit(self._context.copy().run, make_call, call)
        return executor.submit(make_call, call)

    def _threads(self, count: int) -> Executor:
        self._own.append(ThreadPoolExecutor(count, thread_name_prefix="sealbook"))
        return self._own[-1]


def is_worker_lost(error: BaseException) -> bool:
    """Whether an executor's error says that a worker died."""
    return isinstance(error, BrokenExecutor) or any(kind.__name__ in _WORKER_LOSSES for kind in type(error).__mro__)


def _capacity(executor: Any) -> int:
    workers = getattr(executor, "_max_workers", None)
    return 2 * workers if isinstance(workers, int) else _CALLS_ON_A_CLUSTER


def _pool_like(pool: ProcessPoolExecutor) -> ProcessPoolExecutor:
    """Python has no public way to ask for a pool's settings."""
    settings = ("max_workers", "mp_context", "initializer", "initargs")
    return ProcessPoolExecutor(**{name: vars(pool)[f"_{name}"] for name in settings if f"_{name}" in vars(pool)})
