"""Python's values as JSON."""

from __future__ import annotations

import base64
import datetime
import enum
import io
import math
import numbers
import os
import struct
from collections.abc import Mapping, Sequence, Set
from typing import Any

_LARGEST_EXACT = 2**53
_MISSING_TYPES = {"NAType", "NaTType", "MaskedConstant"}


def plain(value: Any) -> Any:
    """A value made of JSON's types, with media as data addresses. Raises `TypeError` where there is none."""
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int):
        return value if abs(value) <= _LARGEST_EXACT else str(value)
    if isinstance(value, float):
        return plain_float(float(value))
    if isinstance(value, bytes | bytearray | memoryview):
        return data_address(bytes(value))
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, Set):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Sequence):
        return [plain(each) for each in value]
    return plain(_simpler(value))


def plain_float(number: float) -> float | str | None:
    """NaN is missing. An infinity becomes text, which is refused as a score."""
    if math.isfinite(number):
        return number
    return None if math.isnan(number) else str(number)


def shortest_float32(number: float) -> float:
    """A 32-bit float as its shortest decimal, which is how a file of it is read: 0.1, and not 0.100000001."""
    if not math.isfinite(number):
        return number
    for digits in (6, 7, 8):
        shorter = float(f"{number:.{digits}g}")
        if struct.pack("f", shorter) == struct.pack("f", number):
            return shorter
    return float(f"{number:.9g}")


def data_address(content: bytes) -> str:
    """The core tells an image or a clip by its content, so the address names no type."""
    return "data:application/octet-stream;base64," + base64.b64encode(content).decode()


def _simpler(value: Any) -> Any:
    """Knows other libraries' types by what they can do, so that none has to be imported."""
    kind = type(value)
    if kind.__name__ in _MISSING_TYPES:
        return None
    if isinstance(value, os.PathLike):
        with open(value, "rb") as file:
            return file.read()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if hasattr(kind, "tolist"):
        return _from_array(value)
    if kind.__name__ == "UUID":
        return str(value)
    if isinstance(value, numbers.Number) and hasattr(kind, "__float__"):
        return float(value)  # type: ignore[arg-type]
    if hasattr(kind, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(kind, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in kind.__dataclass_fields__}
    if hasattr(kind, "getbands") and hasattr(kind, "save"):
        image = io.BytesIO()
        value.save(image, format="PNG")
        return image.getvalue()
    raise TypeError(kind.__name__)


def _from_array(array: Any) -> Any:
    values = array.tolist()
    if type(values) is type(array):
        return float(array)
    if isinstance(values, float) and str(getattr(array, "dtype", "")) == "float32":
        return shortest_float32(values)
    return values
