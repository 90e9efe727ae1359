"""What both hosts take from Pyxel: the screen, the speaker, the devices and the main loop."""

from collections.abc import Callable

import pyxel

from retro.app.app import App, Launch
from retro.app.host import Host
from retro.app.storage import Storage
from retro.formats.settings import Settings
from retro.geometry import HEIGHT, WIDTH, Pointer
from retro.hosts.devices import Devices
from retro.machine.hand import FPS
from retro.ui.game import Games
from retro.ui.input.sample import Sample
from retro.ui.video import atlas, ink
from retro.ui.video.palette import MONITORS
from retro.ui.video.picture import Picture, paint

PARKED = Pointer(WIDTH // 2, HEIGHT // 2)  # Until the mouse is found, as its driver did.


class PyxelHost(Host):
    def __init__(self, storage: Storage) -> None:
        super().__init__(storage)
        self._devices = Devices()
        self._fullscreen = self._crt = False

    def attach(self, update: Callable[[Sample], None]) -> None:
        """For a host that hands input to the app between frames."""

    def sample(self) -> Sample:
        sample = self._devices.sample()
        if pyxel.btn(pyxel.KEY_RALT) and sample.keys:  # Pyxel takes AltGr+8 and 9 for its own.
            pyxel.integer_scale(False)
            pyxel.screen_mode(2 if self._crt else 0)
        return sample

    def play(self, sound: str) -> None:
        pyxel.play(0, atlas.SOUNDS.index(sound))  # One channel, as the PC had.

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


class Display:
    """Paints only what has changed. Pyxel's screen keeps its pixels from frame to frame."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._still = pyxel.Image(WIDTH, HEIGHT)
        self._picture: Picture | None = None
        self._arrow: tuple[int, int] | None = None

    def draw(self, screen: pyxel.Image) -> None:
        picture, reader = self._app.picture, self._app.reader
        hidden = (reader.touch and not reader.keyed) or picture.boot is not None
        arrow = None if hidden else (reader.pointer or PARKED)[:2]
        if picture != self._picture:
            paint(self._still, picture)
        elif arrow == self._arrow:
            return
        self._picture, self._arrow = picture, arrow
        screen.blt(0, 0, self._still, 0, 0, WIDTH, HEIGHT)
        if arrow:
            ink.sprite(screen, *arrow, atlas.ICONS["arrow"])


def start(scale: int | None = None) -> None:
    # Esc is ours, and the capture buffer would cost 37 MB.
    pyxel.init(WIDTH, HEIGHT, "Retro Solitaire", FPS, pyxel.KEY_NONE, scale, capture_sec=0)


def run(games: Games, host: PyxelHost, launch: Launch) -> None:
    pyxel.load(str(atlas.ASSETS))
    display = Display(app := App(games, host, launch))
    host.attach(app.update)
    bank, u, v, w, _ = atlas.CARDS["AS"]
    ace = pyxel.images[bank].pget
    rows = ["".join(f"{ace(u + x, v + y):x}" for x in range(1, w - 1)) for y in range(11, 42)]
    pyxel.icon(rows, 2)
    pyxel.run(lambda: app.update(host.sample()), lambda: display.draw(pyxel.screen))
