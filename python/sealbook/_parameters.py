"""What a function is called with. Its parameters' names say what it wants."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

from ._cases import Cases
from ._functions import PlannedFunction
from ._outputs import messages_of, returned_again
from .errors import misuse

Arguments = tuple[list[Any], dict[str, Any]]

_USUAL_NAMES = {
    "case": ["case", "row", "example", "sample", "item", "record"],
    "input": ["question", "query", "prompt", "q"],
    "output": ["output", "outputs", "out", "prediction", "pred", "response", "completion", "reply", "result"],
    "label": ["label", "reference", "ref", "expected", "target", "gold", "truth"],
}
_MEANINGS = {name: meaning for meaning, names in _USUAL_NAMES.items() for name in names}
_STARRED = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_COLUMN = "column:"


class Parameters:
    """The parameters of a function, each with its meaning. A name that could mean two things is refused."""

    def __init__(self, function: PlannedFunction, cases: Cases) -> None:
        self._function = function
        self._cases = cases
        self._columns = cases.names_for_systems()
        self._wanted = _wanted(function)
        find = self._scorers_meaning if function.is_scorer else self._systems_meaning
        self._meanings = [find(parameter.name) for parameter in self._wanted]
        for parameter, meaning in zip(self._wanted, self._meanings, strict=True):
            if meaning == "label" and parameter.default is parameter.empty and not cases.label_columns:
                raise misuse("no_labels", name=function.owner, parameter=parameter.name)

    def arguments(self, given: Mapping[str, Any]) -> Arguments | None:
        """`given` is what a command would read. None where a scorer needs a label that the case lacks."""
        values = self._scorers_values(given) if self._function.is_scorer else {"case": self._cases.restored(given)}
        positional: list[Any] = []
        named = {}
        for parameter, meaning in zip(self._wanted, self._meanings, strict=True):
            value = self._value(meaning, values)
            if meaning == "label" and value is None and parameter.default is parameter.empty:
                return None
            if parameter.kind == parameter.KEYWORD_ONLY or (positional and parameter.default is not parameter.empty):
                named[parameter.name] = value
            else:
                positional.append(value)
        return positional, named

    def _value(self, meaning: str, values: Mapping[str, Any]) -> Any:
        if not meaning.startswith(_COLUMN):
            return values[meaning]
        column = meaning.removeprefix(_COLUMN)
        if column not in values["case"]:
            raise misuse("column_withheld", name=self._function.owner, column=column)
        return values["case"][column]

    def _scorers_values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        case = self._cases.restored(given["case"])
        answer = given["output"]
        content = given.get("content")
        output = returned_again(answer, content)
        label = self._cases.label_of(given["case"], given["label"])
        labels = dict.fromkeys(["label", *self._cases.label_columns], label)
        return {
            # It can be read as the case's row, and as what a scoring command reads.
            "case": {"case": case, "output": output} | case | labels,
            "output": output,
            "label": label,
            "answer": answer,
            "messages": messages_of(answer, content),
        }

    def _systems_meaning(self, name: str) -> str:
        if name in self._columns and name != "case":
            return _COLUMN + name
        if name in self._cases.label_columns or _MEANINGS.get(name) == "label":
            raise misuse("system_wants_label", name=self._function.owner, parameter=name)
        if _MEANINGS.get(name) == "input" or name in ("text", "messages"):
            return _COLUMN + "input"
        if _MEANINGS.get(name) == "case" or len(self._wanted) == 1:
            return "case"
        raise self._unknown(name, ["case", *self._columns])

    def _scorers_meaning(self, name: str) -> str:
        has_output = any(_MEANINGS.get(each.name) == "output" or each.name == "messages" for each in self._wanted)
        if name in ("answer", "text") and not has_output and (name not in self._columns or len(self._wanted) == 1):
            return "answer"
        if name in self._cases.label_columns:
            return "label"
        if name in ("case", "output", "label", "messages"):
            return name
        if name in self._columns:
            return _COLUMN + name
        if name == "answer":
            return name
        if name in _MEANINGS:
            return _COLUMN + "input" if _MEANINGS[name] == "input" else _MEANINGS[name]
        raise self._unknown(name, ["output", "label", "case", "answer", "messages", *self._columns])

    def _unknown(self, parameter: str, known: list[str]) -> Exception:
        return misuse("unknown_parameter", name=self._function.owner, parameter=parameter, known=", ".join(known))


def _wanted(function: PlannedFunction) -> list[inspect.Parameter]:
    """Those without a default, and else the first. A scorer's `label` is filled though it has one."""
    try:
        parameters = list(inspect.signature(function.call).parameters.values())
    except ValueError:
        parameters = [inspect.Parameter("output" if function.is_scorer else "case", inspect.Parameter.POSITIONAL_ONLY)]
    wanted = []
    for parameter in parameters:
        is_optional_label = function.is_scorer and _MEANINGS.get(parameter.name) == "label" and not parameter.default
        if (parameter.default is parameter.empty or is_optional_label) and parameter.kind not in _STARRED:
            wanted.append(parameter)
    return wanted or [each for each in parameters[:1] if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD)]
