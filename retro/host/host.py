"""The desktop's host, whose window, speaker, clock and dice the browser's host shares."""

import atexit
import os
import time
from collections.abc import Callable, Iterable

import pyxel

from retro.host.devices import Devices
from retro.host.storage import STAMP, Storage
from retro.input.sample import Sample
from retro.recording.player import file_lines
from retro.shell.settings import Settings
from retro.video.atlas import SOUNDS
from retro.video.palette import MONITORS

RANDOM_DEALS = 999_999  # Short enough to tell a friend, and clear of the deals of the day.
News = str | tuple[str, Iterable[str]] | None  # A note, or a recording's name and lines.


class Host:
    FRESH = Settings()
    can_exit = can_fullscreen = True
    can_pick = False

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._devices = Devices()
        self._fullscreen = self._crt = False

    def sample(self) -> Sample:
        sample = self._devices.sample()
        if pyxel.btn(pyxel.KEY_RALT) and sample.keys:  # Pyxel takes AltGr+8 and 9 for its own.
            pyxel.integer_scale(False)
            pyxel.screen_mode(2 if self._crt else 0)
        return sample

    def poll(self) -> News:
        dropped = pyxel.dropped_files
        return (os.path.basename(dropped[0]), file_lines(dropped[0])) if dropped else None

    def play(self, sound: str) -> None:
        pyxel.play(0, SOUNDS.index(sound))  # One channel, as the PC had.

    def apply(self, settings: Settings) -> None:
        for number, rgb in enumerate(MONITORS[settings.monitor]):
            pyxel.colors[number] = rgb
        self._crt = settings.crt
        pyxel.screen_mode(2 if settings.crt else 0)
        if settings.fullscreen != self._fullscreen:
            self._fullscreen = settings.fullscreen
            self.set_fullscreen(settings.fullscreen)

    def set_fullscreen(self, on: bool) -> None:
        pyxel.fullscreen(on)

    def clock(self) -> float:
        return time.perf_counter()

    def today(self) -> int:
        return int(time.strftime("%Y%m%d"))

    def stamp(self) -> str:
        return time.strftime(STAMP)

    def random_deal(self) -> int:
        return int.from_bytes(os.urandom(8)) % RANDOM_DEALS + 1

    def on_hide(self, act: Callable[[], None]) -> None:
        """For the last moment at which the game is sure to be running."""
        atexit.register(act)

    def exit(self) -> None:
        pyxel.quit()

    def share(self, name: str, text: str) -> str:
        return self.storage.keep(name, text)

    def links(self, game: str, deal: int, recording: str) -> tuple[str, str] | None:
        """To the deal and to the replay, where there is a page to link to."""
        return None

    def show(self, screen: str, deal: int | None) -> None:
        """Name the hand on the table, where there is an address to do it in."""

    def copy(self, link: str) -> None:
        """Only a host that gives `links` is asked."""

    def pick_recording(self) -> None:
        """Only a host that `can_pick` is asked."""
