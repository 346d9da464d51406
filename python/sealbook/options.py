"""The command's flags as keywords: `--metric-from` is `metric_from`, and `--as` is `as_`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from .errors import misuse

FilePath = str | os.PathLike[str]
Names = str | Sequence[str]


class ColumnOptions(TypedDict, total=False):
    """What a table's columns are. Usual names need none of these."""

    case: str
    condition: str
    cluster: str
    replicate: str
    input: str
    output: str
    label: str
    metric: Names
    ignore: Names
    as_text: Names
    metric_from: Mapping[str, str] | Names
    as_: Mapping[str, str] | Names
    sheet: str
    encoding: str


class CompareOptions(ColumnOptions, total=False):
    """The options of `sealbook compare`."""

    baseline: str
    candidate: Names
    primary: str
    gate: bool
    tolerance: str | float
    guardrail: Mapping[str, str | float] | Names
    minimize: Names
    maximize: Names
    range: Mapping[str, tuple[float, float]] | Names
    interval: Literal["bayesian", "percentile"]
    score: Names
    rater: str
    raters: Literal["sample", "panel"]
    seed: int
    seeds: Sequence[int]
    resamples: int
    alpha: float
    sides: tuple[str, str] | str
    winner: str
    vote: Mapping[Any, str] | Names
    slice: Names
    leaderboard: bool
    ppi: tuple[str, str] | str
    all: bool


class AgreeOptions(TypedDict, total=False):
    """The options of `sealbook agree`."""

    scale: Sequence[str | float] | str
    item: str
    rater: str
    value: str
    question: Names
    ignore: Names
    as_text: Names
    sheet: str
    encoding: str


# The flags that take several values as one word.
_SEPARATORS = {"seeds": ",", "sides": ",", "scale": ",", "ppi": "="}


def flags_of(options: Mapping[str, Any], known: Iterable[str]) -> list[str]:
    """The flags for some keywords, which must be among those `known`."""
    check_names(options, known)
    flags = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if value is True:
            flags.append(flag)
        elif value is not None and value is not False:
            flags.extend(f"{flag}={word}" for word in _words(name, value))
    return flags


def check_names(names: Iterable[str], known: Iterable[str]) -> None:
    """Refuses a name that is not known, and offers the nearest that are."""
    known = list(known)
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            raise misuse("unknown_name", name=name, known=", ".join(get_close_matches(name, known) or known))


def _words(name: str, value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={_word(each, ':')}" for key, each in value.items()]
    if name in _SEPARATORS or not _is_several(value):
        return [_word(value, _SEPARATORS.get(name, ""))]
    return [str(each) for each in value]


def _word(value: Any, separator: str) -> str:
    return separator.join(map(str, value)) if _is_several(value) else str(value)


def _is_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)
