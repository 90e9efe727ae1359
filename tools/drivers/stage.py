"""A host with no window, on which the app does the same every time."""

import datetime
import itertools
import random
from collections.abc import Callable, Iterable, Iterator

from retro.app.host import RANDOM_DEALS, Host, News
from retro.app.records.storage import Storage
from retro.formats.settings import Settings
from retro.hosts.desktop.export import gif_parts
from retro.hosts.desktop.folder import Folder
from retro.hosts.pasting import pasted
from retro.ui.video.picture import Shot

READINGS_A_SECOND = 2000


class Stage(Host):
    """It has seeded dice, a date that stands still, and a clock that counts its own readings."""

    date = datetime.date(2027, 1, 1)
    can_film = True

    def __init__(self, storage: Storage) -> None:
        super().__init__(storage)
        self.sounds: list[str] = []
        self.news: list[News] = []
        self.applied: Settings | None = None
        self.exited = False
        self.copied = ""  # The clipboard.
        self.dice = random.Random(1988)
        self._readings = itertools.count()

    def play(self, sound: str) -> None:
        self.sounds.append(sound)

    def apply(self, settings: Settings) -> None:
        self.applied = settings

    def clock(self) -> float:
        return next(self._readings) / READINGS_A_SECOND

    def today(self) -> datetime.date:
        return self.date

    def stamp(self) -> str:
        return "2027-01-01-120000"

    def random_deal(self) -> int:
        return self.dice.randint(1, RANDOM_DEALS)

    def poll(self) -> News:
        return self.news.pop() if self.news else None

    def deliver(self, name: str, data: bytes) -> str:
        assert isinstance(self.storage, Folder)
        return self.storage.put("exports", name, data)

    def gif(self, shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
        return gif_parts(shots, monitor)

    def copy(self, text: str) -> None:
        self.copied = text

    def paste(self) -> None:
        self.news.append(pasted(self.copied))

    def on_hide(self, act: Callable[[], None]) -> None:
        self.hide = act

    def exit(self) -> None:
        self.exited = True
