"""Exceptions, with the command's messages and hints."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._remedies import in_python

if TYPE_CHECKING:
    from .results import Status


class SealbookError(Exception):
    """Why something was not done, and what to do next."""

    code: str = ""
    """A stable id of the cause, such as `duplicate-row`."""
    message: str = ""
    """What went wrong."""
    hint: str | None = None
    """What to do about it."""


class InputError(SealbookError, ValueError):
    """A table, a plan or an option cannot be used as given."""


class RefusedError(SealbookError):
    """The study's rules do not allow it."""


class WaitingError(SealbookError):
    """The run has gone as far as it can without a person."""

    status: Status
    """What it waits for."""


def error_of(problem: Mapping[str, Any], folder: str | None = None) -> SealbookError:
    """The exception for one of the core's problems."""
    if problem["code"] == "code-needs-host":
        # Only `create` is given the functions.
        problem = {**problem, "command": "Study.create(…).run()"}
    problems = [problem, *problem["others"]]
    message = "\n".join(each["message"] for each in problems)
    hints = [_with_command(each) for each in problems if each["hint"]]
    if problem["code"] in ("code-changed", "code-differs"):
        hints.append(misuse("values_count").message)
    hint = in_python("\n".join(dict.fromkeys(hints)), folder) or None

    kind = RefusedError if problem["kind"] == "refused" else InputError
    error = kind(f"{message}\n{hint}" if hint else message)
    error.code = problem["code"]
    error.message = message
    error.hint = hint
    return error


def misuse(kind: str, **details: str) -> SealbookError:
    """The exception for a mistake that only Python can see. `kind` is a variant of `Misuse` in misuse.rs."""
    return error_of(json.loads(_native.problem(json.dumps({"kind": kind, **details}))))


def _with_command(problem: Mapping[str, Any]) -> str:
    if not problem["command"]:
        return str(problem["hint"])
    return f"{problem['hint']} ({' | '.join(problem['command'].splitlines())})"
