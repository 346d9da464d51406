"""Sending a function to another process, and making sure that it is the same function there."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Callable
from typing import Any

from ._fingerprints import Fingerprint
from .errors import misuse


class Parcel:
    """A function for an executor. It is pickled once, and only if the executor needs that."""

    def __init__(self, function: Callable[..., Any], is_scorer: bool, fingerprint: Fingerprint | None = None) -> None:
        self.function = function
        self.is_scorer = is_scorer
        self._code = dict(fingerprint.code) if fingerprint else {}
        self._packed: bytes | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self._packed = _pack((self.function, self.is_scorer, self._code))
        return _Packed, (self._packed,)


class _Packed(Parcel):
    """It is opened by the call, so that a failure to import it is that call's error, and not the worker's death."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def __getattr__(self, name: str) -> Any:
        if name not in ("function", "is_scorer") or self._packed is None:
            raise AttributeError(name)
        return getattr(_unpack(self._packed), name)


def _pack(content: object) -> bytes:
    """cloudpickle, which Dask and Ray bring, also packs lambdas and what a notebook defines."""
    try:
        import cloudpickle

        return bytes(cloudpickle.dumps(content))
    except (ImportError, TypeError, pickle.PicklingError):
        return pickle.dumps(content)


@functools.lru_cache(maxsize=64)
def _unpack(packed: bytes) -> Parcel:
    function, is_scorer, frozen_code = pickle.loads(packed)
    # A module's function is sent by name, and the worker's copy of that module may be another version.
    for name, hashes in Fingerprint(function).code.items():
        if hashes.isdisjoint(frozen_code.get(name, hashes)):
            raise misuse("worker_has_other_code", name=name)
    return Parcel(function, is_scorer)
