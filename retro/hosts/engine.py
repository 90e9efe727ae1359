"""What both hosts take from Pyxel: the picture, the speaker, the devices and the main loop."""

import gc
from collections.abc import Callable

import pyxel

from retro.app.app import App, Launch
from retro.app.host import Host
from retro.app.records.storage import Storage
from retro.formats.settings import Settings
from retro.geometry import HEIGHT, WIDTH, Pointer
from retro.hosts.devices import Devices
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
        self._fullscreen = False

    def attach(self, update: Callable[[Sample], None]) -> None:
        """Do nothing. A host that gives the app input between frames keeps `update` for that."""

    def sample(self) -> Sample:
        return self._devices.sample()

    def play(self, sound: str) -> None:
        pyxel.play(0, atlas.SOUNDS.index(sound))  # One channel, as the PC had.

    def apply(self, settings: Settings) -> None:
        self.set_look(MONITORS[settings.monitor], settings.crt)
        if settings.fullscreen != self._fullscreen:
            self._fullscreen = settings.fullscreen
            self.set_fullscreen(settings.fullscreen)

    def set_look(self, colours: tuple[int, ...], crt: bool) -> None:
        for number, rgb in enumerate(colours):
            pyxel.colors[number] = rgb
        self.set_crt(crt)

    def set_crt(self, on: bool) -> None:
        """Do nothing. A host that can lay the CRT look over the picture does it here."""

    def present(self, image: pyxel.Image) -> None:
        pyxel.blt(0, 0, image, 0, 0, WIDTH, HEIGHT)

    def set_fullscreen(self, on: bool) -> None:
        pyxel.fullscreen(on)


class Display:
    """Paints only what has changed. Pyxel's screen keeps its pixels from frame to frame."""

    def __init__(self, app: App, present: Callable[[pyxel.Image], None]) -> None:
        self._app = app
        self._present = present
        self._still = pyxel.Image(WIDTH, HEIGHT)  # The picture alone,
        self._frame = pyxel.Image(WIDTH, HEIGHT)  # and with the arrow on it.
        self._picture: Picture | None = None
        self._arrow: tuple[int, int] | None = None

    def draw(self) -> None:
        """Present a new frame if the picture has changed or the arrow has moved."""
        picture = self._app.picture
        arrow = self._find_arrow()
        is_new_picture = picture != self._picture
        if not is_new_picture and arrow == self._arrow:
            return
        if is_new_picture:
            paint(self._still, picture)
        self._picture = picture
        self._arrow = arrow
        self._frame.blt(0, 0, self._still, 0, 0, WIDTH, HEIGHT)
        if arrow:
            ink.sprite(self._frame, *arrow, atlas.ICONS["arrow"])
        self._present(self._frame)

    def _find_arrow(self) -> tuple[int, int] | None:
        """Where to paint the arrow. None in play by touch, or in a scene such as the boot."""
        reader = self._app.reader
        points_with_keys = reader.keyed
        is_by_finger = reader.touch and not points_with_keys
        if self._app.picture.scene or is_by_finger:
            return None
        pointer = reader.pointer or PARKED
        return pointer.x, pointer.y


def run(games: Games, host: PyxelHost, launch: Launch) -> None:
    """Start the app, and hand it to Pyxel's main loop."""
    gc.freeze()  # The modules stay for good, and a frame has no time to scan them for garbage.
    app = App(games, host, launch)
    display = Display(app, host.present)
    host.attach(app.update)  # For input that a host sends between frames, as a browser does.
    gc.enable()
    pyxel.run(lambda: app.update(host.sample()), display.draw)
