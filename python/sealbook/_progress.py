"""A run's progress, on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Mapping
from typing import Any

_BAR_WIDTH = 24
_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 10.0


class Progress:
    """A bar in a terminal or a notebook. Elsewhere a line for each step, and one every ten seconds."""

    def __init__(self, is_shown: bool) -> None:
        self._is_shown = is_shown and sys.stderr is not None
        self._redraws = self._is_shown and (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__)
        self._step = ""
        self._shown_at = 0.0
        self._width = 0

    def show(self, event: Mapping[str, Any]) -> None:
        """Shows a `Progress` event of events.rs, unless one was just shown."""
        pause = _REDRAW_SECONDS if self._redraws else _LOG_SECONDS
        is_recent = event["step"] == self._step and time.monotonic() - self._shown_at < pause
        if not self._is_shown or is_recent or not (event["done"] or self._redraws):
            return
        self._step = event["step"]
        self._shown_at = time.monotonic()

        waiting = "".join(letter for letter in event["waiting"] or "" if letter.isprintable())[:60]
        count = f"{event['done']}/{event['total']} {waiting}".rstrip()
        if not self._redraws:
            self._write(f"{self._step}: {count}\n")
            return
        bar = "█" * (_BAR_WIDTH * event["done"] // event["total"])
        line = f"{self._step} {bar.ljust(_BAR_WIDTH, '░')} {count}"
        self._write("\r" + line.ljust(self._width))
        # A Hangul letter takes two columns.
        self._width = len(line) + sum(not letter.isascii() for letter in self._step + waiting)

    def clear(self) -> None:
        """Takes the bar away, before something else is written."""
        if self._width:
            self._write("\r" + " " * self._width + "\r")
            self._width = 0

    def _write(self, text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()
