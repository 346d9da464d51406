"""Assertions, for pytest or any other runner."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .options import CompareOptions
from .quick import compare
from .results import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def assert_no_regression(data: Any, **options: Unpack[CompareOptions]) -> Result:
    """Fails unless the gate of `sealbook compare --gate` holds. Takes what `compare` does, such as `tolerance`."""
    __tracebackhide__ = True
    options["gate"] = True
    result = compare(data, **options)
    if not result.passed:
        raise AssertionError(repr(result))
    return result


def assert_adopted(result: Result) -> None:
    """Fails unless a study's verdict, by the rule that was frozen with its plan, is `adopt`."""
    __tracebackhide__ = True
    if result.verdict != "adopt":
        raise AssertionError(repr(result))
