"""Where the save and the recordings are kept."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

Write = Callable[[str], object]
KEPT_PLAYS = 50
STAMP = "%Y-%m-%d-%H%M%S"
SAVING, RECORDING = "progress is not being saved", "this play is not being recorded"


class Storage(ABC):
    def __init__(self, games: Iterable[str]) -> None:
        self._play = re.compile(
            rf"(\d{{4}}-\d\d-\d\d-\d{{6}})(-\d+)?-({'|'.join(games)})-(\d+|file)"
        )
        self._failing: set[str] = set()
        self._news = ""
        self._frames = 0

    @abstractmethod
    def read(self) -> str | None:
        """The save, if there is one. May raise OSError."""

    @abstractmethod
    def write(self, text: str) -> None:
        """Replace the save, whole or not at all, unless it has `changed`."""

    @abstractmethod
    def changed(self) -> bool:
        """Whether another copy has saved since this one last read or wrote."""

    @abstractmethod
    def set_aside(self) -> str:
        """Move the save out of the way, and return its new name. May raise OSError."""

    def backup(self) -> str | None:
        """A recent good save, if one is kept. May raise OSError."""
        return None

    @abstractmethod
    def new_recording(self, stamp: str, hand: str) -> Write:
        """Start a play's recording, and prune the oldest."""

    @abstractmethod
    def is_spent(self, size: int) -> bool:
        """Whether the play, at this size, should go on in a new recording from the next deal."""

    @abstractmethod
    def keep(self, name: str, text: str) -> str:
        """Store a recording that is never pruned, and say where. May raise OSError."""

    @abstractmethod
    def recordings(self) -> list[str]:
        """Their names, the latest first."""

    @abstractmethod
    def lines(self, name: str) -> Iterable[str]: ...

    @abstractmethod
    def flush(self) -> None:
        """Store whatever is waiting, or has failed before."""

    def news(self) -> str:
        """Called once a frame."""
        self._frames += 1
        if self._frames % 60 == 0:
            self.flush()
        news, self._news = self._news, ""
        return news

    @contextmanager
    def attempt(self, task: str) -> Iterator[None]:
        """The player hears of each spell of failure once."""
        try:
            yield
        except OSError as error:
            if not self._failing & {task, SAVING}:
                self._news = f"{error.strerror}. You can play on, but until that is mended {task}."
            self._failing.add(task)
        else:
            self._failing.discard(task)

    def _plays(self, names: Iterable[str]) -> list[str]:
        """Those that still have the name the game gave them, the latest first."""
        plays = filter(self._play.fullmatch, names)
        return sorted(plays, key=lambda name: (self._serial(name), name), reverse=True)

    def _next_play(self, plays: list[str], stamp: str, hand: str) -> str:
        return f"{stamp}-{max(map(self._serial, plays), default=0) + 1}-{hand}"

    def _serial(self, name: str) -> int:
        """Plays are numbered, since a clock may go back."""
        match = self._play.fullmatch(name)
        return int(match[2][1:]) if match and match[2] else 0


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
