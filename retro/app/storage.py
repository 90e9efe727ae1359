"""Where the save and the recordings are kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

Write = Callable[[str], object]
KEPT_PLAYS = 50
SAVING, RECORDING = "progress is not being saved", "this play is not being recorded"


class Storage(ABC):
    def __init__(self, games: Iterable[str]) -> None:
        self._games = games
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


def numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
