"""Asking the core for something. It works on a thread of its own, so Python stays free to hear Ctrl+C."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _native
from ._remedies import in_python
from .errors import SealbookError, error_of

VERSION = _native.version()
_native.carry_site(os.path.join(os.path.dirname(__file__), "site"))

_LOG = logging.getLogger("sealbook")
_WAIT_SECONDS = 0.05
# Of the notes on one call, these many are logged.
_MOST_NOTES = 20


class Answer(NamedTuple):
    """What a job gave, and what it had to tell on the way."""

    value: Any
    notes: list[str]


class Job:
    """One request, under way. `request` is a variant of `PackageRequest` in requests.rs."""

    def __init__(self, request: Mapping[str, Any]) -> None:
        self.native = _native.Job(json.dumps(request, default=os.fspath))
        self.notes: list[str] = []
        self.has_ended = False
        self._folder = os.fspath(request["dir"]) if "dir" in request else None
        self._value: Any = None
        self._error: SealbookError | None = None

    def wait(self) -> list[dict[str, Any]]:
        """Waits a moment, and gives the events that are for the caller to handle."""
        events = []
        for event in json.loads(self.native.wait(_WAIT_SECONDS)):
            if event["kind"] == "done":
                self._value = event["value"]
                self.has_ended = True
            elif event["kind"] == "failed":
                self._error = error_of(event["problem"], self._folder)
                self.has_ended = True
            else:
                events.append(event)
        return events

    def note(self, text: str) -> None:
        """Keeps a note for the result, and logs it."""
        self.notes.append(in_python(text, self._folder))
        if len(self.notes) <= _MOST_NOTES:
            _LOG.warning("%s", self.notes[-1])

    def answer(self) -> Answer:
        """What the job gave once it has ended, or else its error."""
        if self._error is not None:
            raise self._error
        return Answer(self._value, self.notes)


def ask(action: str, **arguments: Any) -> Answer:
    """Does a request that calls nothing of the user's."""
    job = Job({"action": action, **arguments})
    while not job.has_ended:
        for event in job.wait():
            job.note(event["text"])
    return job.answer()
