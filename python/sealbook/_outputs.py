"""What a function returns, as the core records it; and that again as a scorer gets it."""

from __future__ import annotations

import base64
import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._tables import cell_text
from ._values import plain

# A number, a list or a dict is recorded as JSON text. It is kept under this field too, so that a scorer gets the value.
_VALUE = "python_value"
_ANSWERS = ("output", "answer")
_MEDIA_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".wav", ".mp3")
_DATA_ADDRESS = re.compile(r"data:[\w/+.-]+;base64,([A-Za-z0-9+/=]+)")


def output_text(returned: Any) -> str:
    """Raises `TypeError` for what is no output."""
    value = plain(Path(returned) if _names_media(returned) else returned)
    if value is None:
        raise TypeError(f"return {returned!r}")
    if isinstance(value, str):
        return value if _native.is_plain_text(value) else _as_text(value, value)
    text = json.dumps(value, ensure_ascii=False)
    if _native.holds_messages(text):
        return text
    for key in _ANSWERS:
        if isinstance(value, dict) and key in value:
            return _with_fields(value, value[key])
    # As a label is written, so that 18.0 matches the label 18.0.
    return _as_text(cell_text(value) or text, value)


def score_text(returned: Any) -> str:
    """Raises `TypeError` for what is no score. The core judges the rest."""
    value = plain(returned)
    if isinstance(value, str) and isinstance(returned, str):
        raise TypeError(repr(returned[:200]))
    return value if isinstance(value, str) else json.dumps(value)


def returned_again(answer: str, content: Any) -> Any:
    """`answer` is the output's final text, and `content` its messages and fields if it has any."""
    if isinstance(content, list):
        return content
    if not isinstance(content, Mapping):
        return _with_bytes(answer)
    if _VALUE in content:
        return _with_bytes(content[_VALUE])
    return _with_bytes(dict.fromkeys(_ANSWERS, answer) | dict(content))


def messages_of(answer: str, content: Any) -> list[Any]:
    """An output's messages. A text is one."""
    if isinstance(content, Mapping):
        return list(content["messages"])
    return content if isinstance(content, list) else [{"role": "assistant", "content": answer}]


def _names_media(returned: Any) -> bool:
    """A text may be a model's, so it must not bring a file from just anywhere into the study."""
    if not isinstance(returned, str) or not returned[-5:].lower().endswith(_MEDIA_ENDINGS):
        return False
    folders = [Path.cwd().resolve(), Path(tempfile.gettempdir()).resolve()]
    return os.path.isfile(returned) and any(map(Path(returned).resolve().is_relative_to, folders))


def _as_text(text: str, value: Any) -> str:
    return json.dumps({"output": text, _VALUE: value}, ensure_ascii=False)


def _with_fields(value: dict[str, Any], answer: Any) -> str:
    """The core takes a printed `answer` for a model's JSON, and an `output` always for the answer."""
    named = {"output": answer} | value
    # Without any field, a scorer would get a list of messages.
    if not isinstance(answer, str) or len(named) == 1:
        named[_VALUE] = value
    return json.dumps(named, ensure_ascii=False)


def _with_bytes(value: Any) -> Any:
    """Images and audio as bytes. Messages keep their data addresses, as a model's API takes them."""
    if isinstance(value, dict):
        return {key: each if key == "messages" else _with_bytes(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_bytes(each) for each in value]
    address = _DATA_ADDRESS.fullmatch(value) if isinstance(value, str) else None
    return base64.b64decode(address[1]) if address else value
