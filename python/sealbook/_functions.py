"""The functions that a plan names, and whether they are still the ones that were frozen."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Collection, Mapping, Set
from pathlib import Path
from typing import Any

from ._fingerprints import Fingerprint, code_hash, nested_code

# A function may fill a cache or count its calls. What a run itself did to its values is no change of the function, so
# the hash that a run left behind stands for the one that it began with.
_HASH_BEFORE_RUN: dict[str, str] = {}


class PlannedFunction:
    """A condition's or a metric's function. `owner` is the name of that."""

    def __init__(self, call: Callable[..., Any], owner: str, is_scorer: bool, ignored: Collection[str]) -> None:
        self.call = call
        self.owner = owner
        self.is_scorer = is_scorer
        self.ignored = tuple(ignored)
        inner = _unwrapped(call)
        self.is_async = inspect.iscoroutinefunction(inner) or inspect.iscoroutinefunction(type(inner).__call__)

    @property
    def name(self) -> str:
        """What it is called in its module."""
        inner = _unwrapped(self.call)
        named = inner if hasattr(inner, "__qualname__") else type(inner)
        return f"{getattr(named, '__module__', None) or 'builtins'}:{named.__qualname__}"

    def fingerprint(self) -> Fingerprint:
        """Its identity now."""
        fingerprint = Fingerprint(self.call, self.ignored)
        fingerprint.hash = _HASH_BEFORE_RUN.get(fingerprint.hash, fingerprint.hash)
        return fingerprint

    def note_run_ended(self, before: Fingerprint) -> None:
        """Lets the same function resume in this process, whatever its calls have done to its values."""
        _HASH_BEFORE_RUN[Fingerprint(self.call, self.ignored).hash] = before.hash


class SourceWatch:
    """Notices when a function is edited in its file, which another process would then import."""

    def __init__(self, fingerprints: Mapping[str, Fingerprint]) -> None:
        self._fingerprints = fingerprints
        files = {file for fingerprint in fingerprints.values() for file in fingerprint.files}
        self._stamps = {file: _stamp(file) for file in files if os.path.isfile(file)}
        self._texts = {file: Path(file).read_bytes() for file in self._stamps}

    def edited(self) -> list[str]:
        """The plan's names for the functions that were edited since the last look."""
        names = []
        for file, stamp in self._stamps.items():
            now = _stamp(file)
            if now is None or now == stamp:
                continue
            self._stamps[file] = now
            gone = self._gone_from(file)
            names += [name for name, found in self._fingerprints.items() if gone & found.files.get(file, set())]
        return names

    def _gone_from(self, file: str) -> Set[str]:
        try:
            text = Path(file).read_bytes()
            # An editor may be halfway through saving it.
            return _code_in(self._texts[file]) - _code_in(text) if text else set()
        except (SyntaxError, ValueError, OSError):
            return set()


def _code_in(text: bytes) -> set[str]:
    return set(map(code_hash, nested_code(compile(text, "", "exec", dont_inherit=True))))


def _stamp(file: str) -> tuple[int, int] | None:
    try:
        found = os.stat(file)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def _unwrapped(call: Any) -> Any:
    while isinstance(call, functools.partial):
        call = call.func
    return call
