"""Where the save, the recordings and the list of hands are kept: in a folder, or a browser."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from retro.formats import sitting_names

Write = Callable[[str], object]
KEPT_SITTINGS = 50

# What goes undone while the storage fails.
SAVING = "progress is not being saved"
RECORDING = "this play is not being recorded"
LISTING = "hands are not being listed"


class Storage(ABC):
    """It only holds text. What to do about a bad save is for `SaveFile` to decide."""

    def __init__(self, games: Iterable[str]) -> None:
        self._games = games
        self._failing: set[str] = set()
        self._news = ""
        self.may_make_room = True  # Whether a storage that is full may delete what matters less.
        self.prunable_entries: Callable[[], list[str]] = list  # The newest first. The list sets it.

    @abstractmethod
    def read_save(self) -> str | None:
        """The save, if there is one. May raise OSError."""

    @abstractmethod
    def read_backup(self) -> str | None:
        """A copy of a recent save, if there is one. May raise OSError."""

    @abstractmethod
    def write_save(self, text: str) -> None:
        """Replace the save, whole or not at all, and back it up. May raise OSError."""

    @abstractmethod
    def set_save_aside(self) -> str:
        """Move the save out of the way, and return its new name. May raise OSError."""

    @abstractmethod
    def sitting_names(self) -> Iterable[str]:
        """The names of the recorded sittings, in any order. May raise OSError."""

    @abstractmethod
    def start_sitting(self, name: str) -> Write:
        """Return the function that adds text to a new sitting's recording."""

    @abstractmethod
    def delete_sitting(self, name: str) -> None:
        """May raise OSError."""

    @abstractmethod
    def is_full(self, size: int) -> bool:
        """Whether the sitting, at this size, should go on in a new recording from the next deal."""

    @abstractmethod
    def keep(self, name: str, text: str) -> str:
        """Store a file that is never pruned, and say where it is. May raise OSError.

        The same text is stored only once under a name. Other text gets a number after the name.
        """

    @abstractmethod
    def kept_names(self) -> Iterable[str]:
        """The names of the kept files, in any order. May raise OSError."""

    @abstractmethod
    def time_kept(self, name: str) -> str:
        """When a kept file was written, in the form of `sitting_names.STAMP`. May raise OSError."""

    @abstractmethod
    def recordings(self) -> list[str]:
        """The names of the sittings and the kept files, the latest first."""

    @abstractmethod
    def lines(self, name: str) -> Iterable[str]:
        """The lines of a sitting or a kept file."""

    @abstractmethod
    def entry_names(self) -> Iterable[str]:
        """The names of the entries in the list of hands, in any order. May raise OSError."""

    @abstractmethod
    def read_entry(self, name: str) -> str | None:
        """The text of an entry, if there is one of that name. May raise OSError or Malformed."""

    @abstractmethod
    def write_entry(self, name: str, text: str) -> None:
        """Store an entry, whole or not at all. May raise OSError."""

    @abstractmethod
    def delete_entry(self, name: str) -> None:
        """Delete an entry, if it is there. May raise OSError."""

    @abstractmethod
    def flush(self) -> None:
        """Store whatever is waiting, or has failed before."""

    def sittings(self) -> list[str]:
        """The sittings that still have the name that the game gave them, the latest first."""
        try:
            return sitting_names.latest_first(self._games, self.sitting_names())
        except OSError:
            return []

    def new_recording(self, stamp: str, hand: str) -> Write:
        """Prune the oldest sittings, and start one named for its time and its first hand."""
        earlier = self.sittings()
        for name in earlier[KEPT_SITTINGS - 1 :]:
            with suppress(OSError):  # Another copy may have it open.
                self.delete_sitting(name)
        return self.start_sitting(sitting_names.next_name(earlier, stamp, hand))

    @contextmanager
    def deleting_nothing(self) -> Iterator[None]:
        """Within the block, what does not fit is refused."""
        self.may_make_room = False
        try:
            yield
        finally:
            self.may_make_room = True

    @contextmanager
    def attempt(self, task: str) -> Iterator[None]:
        """Run a block for a task, and catch and report an OSError. Success clears its failure."""
        try:
            yield
        except BlockingIOError:
            pass  # The file is only busy, and will be tried again.
        except OSError as error:
            self.report(task, error)
        else:
            self._failing.discard(task)

    def report(self, task: str, error: OSError) -> None:
        """Note a task's failure for `news` to give, unless it or saving was failing already."""
        if task not in self._failing and SAVING not in self._failing:
            self._news = f"{error.strerror}. You can play on, but until that is mended {task}."
        self._failing.add(task)

    def news(self) -> str:
        """The latest failure that the player has not been told of, or ''. Each is given once."""
        news = self._news
        self._news = ""
        return news


def numbered(name: str) -> Iterator[str]:
    """The name, then name-2, name-3 and so on without end."""
    yield name
    for number in count(2):
        yield f"{name}-{number}"
