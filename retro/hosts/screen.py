"""Opens Pyxel's window, or its canvas, with the assets."""

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.machine.hand import FPS
from retro.ui.video.atlas import ASSETS


def start(scale: int | None = None) -> None:
    """Start Pyxel with its window, and load the game's assets."""
    pyxel.init(
        WIDTH,
        HEIGHT,
        title="Retro Solitaire",
        fps=FPS,
        quit_key=pyxel.KEY_NONE,  # By default Esc would quit, but the game uses it.
        display_scale=scale,
        capture_sec=0,  # Pyxel's buffer for screen videos would cost 37 MB.
    )
    pyxel.load(str(ASSETS))
