"""A line of progress on the terminal, for work that takes long."""

import sys
import time


class Meter:
    def __init__(self) -> None:
        self._next = time.monotonic() + 0.5
        self._width = 0

    def show(self, text: str) -> None:
        if time.monotonic() >= self._next and sys.stderr.isatty():
            self._next = time.monotonic() + 0.1
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(text)

    def close(self) -> None:
        """Clear the line."""
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = self._next = 0
