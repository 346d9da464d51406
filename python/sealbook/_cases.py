"""A study's cases. The ledger keeps their texts, and a function gets the values that those were made from."""

from __future__ import annotations

import copy
import os
import re
from collections.abc import Mapping
from typing import Any

from ._frames import POSITION, Frame, is_column
from ._jobs import ask
from ._tables import cell_text, cells, file_of, tables_of


class Cases:
    """Some tables of cases, with the roles that the core gives their columns."""

    def __init__(self, data: Any, flags: list[str]) -> None:
        tables = tables_of({"input": data} if _are_inputs(data) else data, "cases")
        frame = tables[0].content if len(tables) == 1 else None
        self._rows: dict[str, dict[str, Any]] = {}
        if isinstance(frame, Frame):
            self._read_frame(frame, flags)
        else:
            self._read([table.as_file() for table in tables], flags)

    def names_for_systems(self) -> list[str]:
        """The keys that a case can have."""
        usual = ["id", "replicate", "input"] if "input" in self._columns else ["id", "replicate"]
        return list(dict.fromkeys([*usual, *self.id_columns, *self._fields]))

    def restored(self, case: Mapping[str, Any]) -> dict[str, Any]:
        """The case that the core gave, with the user's values. It gains no column but that of its id."""
        row = self._rows.get(case["id"], {})
        restored = {**dict.fromkeys(self.id_columns, case["id"]), **case}
        for key in restored:
            column = self._columns.get(key, key)
            if column in row and key != "replicate":
                restored[key] = _own_copy(row[column])
        return restored

    def label_of(self, case: Mapping[str, Any], recorded: Any) -> Any:
        """For a scorer only. `recorded` is the label that the core revealed."""
        row = self._rows.get(case["id"], {})
        if recorded is None or self._columns.get("label") not in row:
            return recorded
        return _own_copy(row[self._columns["label"]])

    def _read_frame(self, frame: Frame, flags: list[str]) -> None:
        columns = {header.strip(): values for header, values in frame.columns.items()}
        position = columns.pop(POSITION, [])
        # Frames that were joined repeat their rows' numbers.
        if len(set(position)) < frame.length:
            position = list(range(frame.length))
        texts = _texts(columns)
        self._read([file_of("cases", texts)], flags)
        if not self.id_columns and "id" not in columns:
            has_index = frame.index_column is not None and frame.index_column in columns
            ids = columns.pop(str(frame.index_column)) if has_index else position
            columns = {"id": ids, **columns}
            texts = _texts(columns)
            self._read([file_of("cases", texts)], flags)
        for row, text in enumerate(texts.get(self._columns.get("id", ""), [])):
            values = {header: _own_copy(column[row]) for header, column in columns.items()}
            missing = {header: None for header, column in texts.items() if column[row] is None}
            self._rows[(text or "").strip()] = values | missing

    def _read(self, files: list[dict[str, str]], flags: list[str]) -> None:
        self.tables = {"files": files, "flags": flags}
        """`GivenTables` of tables.rs."""
        roles = ask("columns", cases=self.tables).value
        self.id_columns: list[str] = roles["id"]
        self.label_columns: list[str] = roles["label"]
        self._fields: list[str] = roles["input"] + roles["others"]
        self._columns = {key: roles[key][0] for key in ("id", "input", "label") if roles[key]}


def _are_inputs(data: Any) -> bool:
    """Whether it is a list of texts, none of which could be a file's name."""
    return is_column(data) and all(isinstance(text, str) and not _could_name_file(text) for text in data)


def _could_name_file(text: str) -> bool:
    return re.search(r"\.(csv|tsv|jsonl?|parquet|xlsx|zip)$", text, re.IGNORECASE) is not None or os.path.isfile(text)


def _texts(columns: Mapping[str, list[Any]]) -> dict[str, list[str | None]]:
    """As text, so that a dict stays one cell and does not become columns."""
    return {header: list(map(cell_text, cells(values, "cases", header))) for header, values in columns.items()}


def _own_copy(value: Any) -> Any:
    """A function that appends to a case's messages must not change what the next one gets."""
    return value if isinstance(value, str | bytes | int | float | os.PathLike) else copy.deepcopy(value)
