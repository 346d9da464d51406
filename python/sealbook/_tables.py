"""What the user passes as data, made into files for the core's one importer."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _native
from ._frames import Frame, is_column, read_frame
from ._values import plain
from .errors import misuse


class Table(NamedTuple):
    """A frame, a nested dict or a path."""

    name: str
    content: Frame | Mapping[Any, Any] | None = None
    """None for a file, whose path is the name."""
    condition: str | None = None
    """The key that it stood under in a dict of tables."""

    def as_file(self) -> dict[str, str]:
        """A `GivenFile` of tables.rs."""
        if self.content is None:
            return {"name": self.name}
        if isinstance(self.content, Frame):
            columns = {header: cells(values, self.name, header) for header, values in self.content.columns.items()}
            return file_of(self.name, columns)
        return {"name": self.name, "text": json.dumps(cells([self.content], self.name, "")[0])}


def is_path(data: Any) -> bool:
    """Whether it names a file."""
    return isinstance(data, str | os.PathLike)


def tables_of(data: Any, name: str) -> list[Table]:
    """Reads one table, a list of paths or frames, or a dict with a table for each condition."""
    if is_path(data):
        return [Table(os.path.expanduser(data))]
    if isinstance(data, list | tuple) and data and all(is_path(each) or _is_frame(each) for each in data):
        return [table for number, each in enumerate(data, 1) for table in tables_of(each, f"{name}{number}")]
    if isinstance(data, Mapping) and data:
        if _holds_tables(data):
            return _by_condition(data)
        if not any(map(is_column, data.values())):
            return [Table(name, data)]
    return [Table(name, read_frame(data, name))]


def as_request(tables: list[Table], flags: list[str]) -> dict[str, Any]:
    """`GivenTables` of tables.rs. Flags name each table's condition, as a file's name cannot be any name."""
    conditions = [f"--as={table.name}={table.condition}" for table in tables if table.condition is not None]
    return {"files": [table.as_file() for table in tables], "flags": flags + conditions}


def file_of(name: str, columns: Mapping[str, list[Any]]) -> dict[str, str]:
    """Columns of plain values as a file. Only JSON can hold a dict, whose members then become columns."""
    if all(map(_are_scalars, columns.values())):
        try:
            return {"name": name, "text": _native.frame_content(list(columns), list(columns.values()))}
        except UnicodeEncodeError:
            # Half of a surrogate pair. The reader of JSON says what becomes of it.
            pass
    rows = zip(*([_as_json(value) for value in values] for values in columns.values()), strict=True)
    return {"name": name, "text": json.dumps({"columns": list(columns), "data": list(rows)})}


def cells(values: list[Any], name: str, header: str) -> list[Any]:
    """A column as plain values."""
    if _are_scalars(values):
        return values
    converted = []
    for row, value in enumerate(values, 1):
        try:
            converted.append(plain(value))
        except (TypeError, OSError) as error:
            raise misuse("unusable_cell", name=name, row=str(row), column=header, found=str(error)) from None
    return converted


def cell_text(value: Any) -> str | None:
    """A plain value as one cell, or None if it is missing."""
    value = _as_json(value)
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _as_json(value: Any) -> Any:
    """pandas makes floats of whole numbers when one is missing, and the id 7.0 would not pair with 7."""
    is_whole = isinstance(value, float) and value.is_integer()
    return plain(int(value) if is_whole else value)


def _are_scalars(values: list[Any]) -> bool:
    return set(map(type, values)) <= {str, float, int, bool, type(None)}


def _is_frame(data: Any) -> bool:
    return hasattr(type(data), "columns") or hasattr(type(data), "iloc")


def _holds_tables(data: Mapping[Any, Any]) -> bool:
    """Series are the columns of one table, which pandas lines up by their index."""
    if all(hasattr(type(each), "iloc") and each.ndim == 1 for each in data.values()):
        return False
    return all(map(_is_table, data.values()))


def _is_table(data: Any) -> bool:
    if is_path(data) or _is_frame(data):
        return True
    if isinstance(data, Mapping):
        return bool(data) and all(map(is_column, data.values()))
    return isinstance(data, list | tuple) and bool(data) and all(isinstance(row, Mapping) for row in data)


def _by_condition(data: Mapping[Any, Any]) -> list[Table]:
    tables: list[Table] = []
    for key, each in data.items():
        condition = str(key)
        if is_path(each):
            tables.append(Table(os.path.expanduser(each), None, condition))
            continue
        name = re.sub(r"[=/\\.]", "_", condition)
        while any(table.name == name for table in tables):
            name += "_"
        tables.append(Table(name, read_frame(each, name), condition))
    return tables
