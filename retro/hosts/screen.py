"""Opens Pyxel's window, or its canvas, with the assets."""

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.machine.hand import FPS
from retro.ui.video.atlas import ASSETS


def start(scale: int | None = None) -> None:
    # Esc is ours, and the capture buffer would cost 37 MB.
    pyxel.init(
        WIDTH,
        HEIGHT,
        title="Retro Solitaire",
        fps=FPS,
        quit_key=pyxel.KEY_NONE,
        display_scale=scale,
        capture_sec=0,
    )
    pyxel.load(str(ASSETS))
