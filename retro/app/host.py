"""What the app needs of the outside world."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from retro.app.storage import Storage
from retro.formats.plays import STAMP
from retro.formats.settings import Settings
from retro.machine.state import State
from retro.ui.video.picture import Shot

RANDOM_DEALS = 999_999  # Short enough to tell a friend, and clear of the deals of the day.
News = str | tuple[str, Iterable[str]] | None  # A note, or a recording's name and lines.


class Host(ABC):
    FRESH = Settings()
    can_exit = can_fullscreen = True
    can_pick = can_film = starts_by_touch = False

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    @abstractmethod
    def poll(self) -> News: ...

    @abstractmethod
    def play(self, sound: str) -> None: ...

    @abstractmethod
    def apply(self, settings: Settings) -> None: ...

    @abstractmethod
    def deliver(self, name: str, data: bytes) -> str:
        """Hand the player a file, and say where it is. May raise OSError."""

    @abstractmethod
    def copy(self, text: str) -> None:
        """To the clipboard. How it went comes back as news."""

    @abstractmethod
    def exit(self) -> None: ...

    @abstractmethod
    def on_hide(self, act: Callable[[], None]) -> None:
        """For the last moment at which the game is sure to be running."""

    def clock(self) -> float:
        return time.perf_counter()

    def today(self) -> date:
        return date.today()

    def stamp(self) -> str:
        return time.strftime(STAMP)

    def random_deal(self) -> int:
        return int.from_bytes(os.urandom(8)) % RANDOM_DEALS + 1

    def share(self, name: str, text: str) -> str:
        return self.storage.keep(name, text)

    def gif(self, shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
        """Its parts, and how much is done. Only a host that `can_film` is asked."""
        raise NotImplementedError

    def links(self, state: State, recording: str) -> dict[str, str]:
        """To the deal and to the replay, where there is a page to link to."""
        return {}

    def show(self, state: State) -> None:
        """Name the hand on the table, where there is an address to do it in."""
        return

    def pick_file(self) -> None:
        """Only a host that `can_pick` is asked."""
        raise NotImplementedError
