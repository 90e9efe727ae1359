"""A line of progress on the terminal, for work that takes long."""

import sys
import time

QUIET_START = 0.5  # Seconds before the first line, so that quick work shows none.
INTERVAL = 0.1  # Seconds between lines.


class Meter:
    def __init__(self) -> None:
        self._due = time.monotonic() + QUIET_START
        self._width = 0  # Of the line that is showing.

    def show(self, text: str) -> None:
        """Write the text over the last, if it is time for that and stderr is a terminal."""
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self._due = time.monotonic() + INTERVAL
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(text)

    def close(self) -> None:
        """Clear the line. A later `show` brings it back at once."""
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
            self._width = 0
            self._due = time.monotonic()
