"""Tables in memory: pandas, polars, Arrow, and plain Python. None of those libraries is imported to read one."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ._values import shortest_float32
from .errors import misuse

FrameKind = Literal["pandas", "polars", "arrow", "records"]

POSITION = "Unnamed: 0"
"""What pandas calls an unnamed index in a file. The core pairs by it only where nothing contradicts that."""

_FLOAT32 = {"float32", "float", "float[pyarrow]"}


class Frame(NamedTuple):
    """A table's columns, with the values as the user has them."""

    columns: dict[str, list[Any]]
    index_column: str | None = None
    """The column that the index became, if that says more than a row's position."""

    @property
    def length(self) -> int:
        """The number of rows."""
        return len(next(iter(self.columns.values()), []))

    def numbered(self, name: str) -> Frame:
        """With the rows' positions as a first column, unless it has one of that name."""
        return Frame({name: list(range(self.length)), **self.columns}, self.index_column)


def is_column(data: Any) -> bool:
    """Whether it is a list, an array or a series."""
    if isinstance(data, str | bytes | Mapping) or hasattr(type(data), "columns"):
        return False
    return isinstance(data, Sequence) or any(hasattr(type(data), way) for way in ("tolist", "to_list", "to_pylist"))


def read_frame(data: Any, name: str) -> Frame:
    """Reads a frame, a dict of columns, a list of records or one column of scores."""
    library = type(data).__module__.partition(".")[0]
    if library == "polars" and hasattr(data, "collect"):
        data = data.collect()
    if _is_pandas(data):
        return _of_pandas(data.to_frame("score") if data.ndim == 1 else data, name)
    if isinstance(data, Mapping):
        return _of_mapping(data, name)
    if library == "polars" and hasattr(data, "get_columns"):
        return _of_columns([(column.name, column) for column in data.get_columns()], name)
    if library == "pyarrow" and hasattr(data, "column_names"):
        labels = [POSITION if label == "__index_level_0__" else label for label in data.column_names]
        return _of_columns(zip(labels, data.columns, strict=True), name)
    if library == "pyarrow" and hasattr(data, "read_all"):
        return read_frame(data.read_all(), name)
    if isinstance(data, Iterable) and not isinstance(data, str | bytes):
        return _of_rows(_values(data), name)
    raise misuse("not_a_table", name=name, found=type(data).__name__)


def write_frame(columns: list[str], rows: list[list[Any]], kind: FrameKind | None) -> Any:
    """A frame of that kind; by default of the first library that is installed, or else a list of dicts."""
    values = {name: [row[position] for row in rows] for position, name in enumerate(columns)}
    makers = {"pandas": ("pandas", "DataFrame"), "polars": ("polars", "DataFrame"), "arrow": ("pyarrow", "table")}
    if kind not in (None, "records", *makers):
        raise misuse("unknown_name", name=str(kind), known=", ".join([*makers, "records"]))
    for each, (library, maker) in makers.items():
        if kind not in (None, each):
            continue
        try:
            return getattr(importlib.import_module(library), maker)(values)
        except ImportError:
            if kind is not None:
                raise
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _is_pandas(data: Any) -> bool:
    return hasattr(type(data), "iloc")


def _of_pandas(data: Any, name: str) -> Frame:
    columns = [(_header(label), column) for label, column in data.items()]
    headers = {header for header, _ in columns}
    index = data.index
    levels = []
    for level, label in enumerate(index.names):
        values = index.get_level_values(level)
        if label is not None:
            header = str(label)
        elif index.nlevels > 1:
            header = f"level_{level}"
        elif values.dtype.kind not in "iu":
            header = "index"
        elif values.tolist() != list(range(len(values))):
            header = POSITION
        else:
            continue
        if header not in headers:
            levels.append((header, values))
    frame = _of_columns(levels + columns, name)
    return Frame(frame.columns, levels[0][0] if len(levels) == 1 else None)


def _of_mapping(data: Mapping[Any, Any], name: str) -> Frame:
    if data and all(map(_is_pandas, data.values())):
        # Series go together by their index, and not by their order.
        return _of_pandas(importlib.import_module("pandas").DataFrame(data), name)
    for label, column in data.items():
        if not is_column(column):
            raise misuse("not_a_table", name=f"{name}[{label!r}]", found=type(column).__name__)
    return _of_columns([(_header(label), column) for label, column in data.items()], name)


def _of_rows(rows: list[Any], name: str) -> Frame:
    records = [_record(row) for row in rows]
    if all(record is None for record in records):
        return Frame({"score": rows})
    labels: dict[Any, None] = {}
    for number, record in enumerate(records):
        if record is None:
            raise misuse("not_a_table", name=f"{name}[{number}]", found=type(rows[number]).__name__)
        labels.update(dict.fromkeys(record))
    return _of_columns([(str(label), [(record or {}).get(label) for record in records]) for label in labels], name)


def _record(row: Any) -> Mapping[Any, Any] | None:
    if isinstance(row, Mapping):
        return row
    for listing in ("_fields", "__dataclass_fields__", "model_fields"):
        if hasattr(type(row), listing):
            return {field: getattr(row, field) for field in getattr(type(row), listing)}
    return None


def _of_columns(named: Iterable[tuple[str, Any]], name: str) -> Frame:
    columns: dict[str, list[Any]] = {}
    for header, column in named:
        if header in columns:
            raise misuse("column_twice", name=name, column=header)
        columns[header] = _values(column)
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{header}: {len(values)}" for header, values in columns.items())
        raise misuse("unequal_columns", name=name, lengths=lengths)
    return Frame(columns)


def _values(column: Any) -> list[Any]:
    way = next((way for way in ("to_pylist", "to_list", "tolist") if hasattr(type(column), way)), None)
    if way is None:
        return list(column)
    values: list[Any] = getattr(column, way)()
    kind = column.type if way == "to_pylist" else getattr(column, "dtype", "")
    if str(kind).lower() in _FLOAT32:
        return [shortest_float32(value) if isinstance(value, float) else value for value in values]
    return values


def _header(label: Any) -> str:
    if isinstance(label, tuple):
        return "_".join(str(part) for part in label if part != "")
    return str(label)
