"""What the app needs of the outside world."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from retro.app.records.storage import Storage
from retro.formats import identity
from retro.formats.settings import Settings
from retro.formats.sitting_names import STAMP
from retro.machine.state import State
from retro.ui.video.picture import Shot

RANDOM_DEALS = 999_999  # Short enough to tell a friend, and clear of the deals of the day.
News = str | tuple[str, Iterable[str]] | None  # A note, or a file's name and lines.


class Host(ABC):
    FRESH = Settings()  # A new player's.
    can_exit = True
    can_fullscreen = True
    can_pick = False  # Whether it has a way to choose a file, besides a drop.
    can_film = False
    starts_by_touch = False

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    @abstractmethod
    def poll(self) -> News:
        """The next thing that has come from outside, if any. It is asked in every frame."""

    @abstractmethod
    def play(self, sound: str) -> None: ...

    @abstractmethod
    def apply(self, settings: Settings) -> None: ...

    @abstractmethod
    def deliver(self, name: str, data: bytes) -> str:
        """Hand the player a file, and say where it is. May raise OSError."""

    @abstractmethod
    def copy(self, text: str) -> None:
        """Put text on the clipboard. How that went comes back as news."""

    @abstractmethod
    def paste(self) -> None:
        """Ask for the text on the clipboard, which comes back as news."""

    @abstractmethod
    def exit(self) -> None: ...

    @abstractmethod
    def on_hide(self, act: Callable[[], None]) -> None:
        """Have a function called when the window closes or hides, while the game still runs."""

    def spare_work(self) -> Iterator[None] | None:
        """Work of its own, for frames that have time to spare."""
        return None

    def clock(self) -> float:
        return time.perf_counter()

    def today(self) -> date:
        return date.today()

    def stamp(self) -> str:
        """The time now, as it is written in file names."""
        return time.strftime(STAMP)

    def random_deal(self) -> int:
        return int.from_bytes(os.urandom(8)) % RANDOM_DEALS + 1

    def random_id(self) -> int:
        """The identity of a sitting's first hand."""
        return identity.chosen_by(int.from_bytes(os.urandom(8)))

    def share(self, name: str, text: str) -> str:
        """Give the player a recording to pass on, and say where it is. May raise OSError."""
        return self.storage.keep(name, text)

    def gif(self, shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
        """Yield a GIF's bytes in parts, each with the fraction done so far. It needs `can_film`."""
        raise NotImplementedError

    def address(self) -> str:
        """Where a link can open this game. Only a page has an address."""
        return ""

    def show(self, state: State) -> None:
        """Put the showing hand in the browser's address bar. Other hosts do nothing."""
        return

    def pick_file(self) -> None:
        """Let the player choose a file, which comes back as news. It needs `can_pick`."""
        raise NotImplementedError
