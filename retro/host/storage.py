"""Where the save and the recordings are kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import ClassVar

Write = Callable[[str], object]
KEPT_PLAYS = 50
STAMP = "%Y-%m-%d-%H%M%S"  # Plays and shared hands are sorted together by it.


class Storage(ABC):
    REEL: ClassVar[int]  # A recording this long ends at the next deal, and another begins.

    def __init__(self) -> None:
        self._failed = False
        self._news = ""

    @abstractmethod
    def read(self) -> str | None:
        """The save, if there is one. May raise OSError."""

    @abstractmethod
    def write(self, text: str) -> None:
        """Replace the save, whole or not at all, unless it has `changed`."""

    @abstractmethod
    def changed(self) -> bool:
        """Whether the save is no longer what this copy last read or wrote."""

    @abstractmethod
    def set_aside(self) -> str:
        """Move the save out of the way, and return its new name. May raise OSError."""

    @abstractmethod
    def new_recording(self, name: str) -> Write:
        """Start a play's recording, and prune the oldest."""

    @abstractmethod
    def keep(self, name: str, text: str) -> str:
        """Store a recording that is never pruned, and say where. May raise OSError."""

    @abstractmethod
    def recordings(self) -> list[str]:
        """Their names, the latest first."""

    @abstractmethod
    def lines(self, name: str) -> Iterable[str]: ...

    def fail(self, error: OSError) -> None:
        """The player hears of the first failure only."""
        if not self._failed:
            self._failed = True
            self._news = (
                f"{error.strerror}. You can play on, but progress and recordings may not be kept."
            )

    def news(self) -> str:
        """Called once a frame."""
        if news := self._news:
            self._news = ""
        return news


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
