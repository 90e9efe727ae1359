"""Starts Pyxel with a screen or without one."""

import os
import signal

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.machine.hand import FPS

TITLE = "Retro Solitaire"


def start(scale: int | None = None) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Or SDL would not take it for a close.
    # Esc is ours, and the capture buffer would cost 37 MB.
    pyxel.init(
        WIDTH,
        HEIGHT,
        title=TITLE,
        fps=FPS,
        quit_key=pyxel.KEY_NONE,
        display_scale=scale,
        capture_sec=0,
    )


def start_headless() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder, on_interrupt = os.getcwd(), signal.getsignal(signal.SIGINT)
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    os.chdir(folder)  # Pyxel has moved to ours, and has taken Ctrl+C for a loop that never runs.
    signal.signal(signal.SIGINT, on_interrupt)
