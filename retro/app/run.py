"""Pyxel's main loop around the app."""

import gc

import pyxel

from retro.app.app import App, Launch
from retro.geometry import HEIGHT, WIDTH, Pointer
from retro.host.host import Host
from retro.video import atlas, ink
from retro.video.picture import Picture, paint

PARKED = Pointer(WIDTH // 2, HEIGHT // 2)  # Until the mouse is found, as its driver did.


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


def run(host: Host, launch: Launch) -> None:
    pyxel.load(str(atlas.ASSETS))
    app = App(host, launch)
    display = Display(app)
    bank, u, v, w, _ = atlas.CARDS["AS"]
    ace = pyxel.images[bank].pget
    pyxel.icon(
        ["".join(f"{ace(u + x, v + y):x}" for x in range(1, w - 1)) for y in range(11, 42)], 2
    )
    gc.freeze()  # What is here now stays, and a full collection over it would drop a frame.
    gc.enable()
    pyxel.run(lambda: app.update(host.sample()), lambda: display.draw(pyxel.screen))
