"""Starts Pyxel on the desktop, with a window or without one."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pyxel

from retro.geometry import HEIGHT, WIDTH
from retro.machine.hand import FPS

TITLE = "Retro Solitaire"


def start(scale: int | None = None) -> None:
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


def start_window() -> None:
    try:
        with _hushed():
            start()
    except BaseException as panic:  # Pyxel's PanicException is no Exception, and has no import.
        if type(panic).__name__ != "PanicException":
            raise
        raise OSError(f"no display to open a window on ({panic})") from None
    if sys.platform == "linux":  # There SDL falls back on a driver that shows nothing.
        driver = ctypes.CDLL(None).SDL_GetCurrentVideoDriver
        driver.restype = ctypes.c_char_p
        if driver() in (b"offscreen", b"dummy"):
            raise OSError("no display to open a window on")


def start_headless() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    folder = os.getcwd()
    pyxel.init(WIDTH, HEIGHT, headless=True, capture_sec=0)
    os.chdir(folder)  # Pyxel has moved to ours.


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA and Pyxel would fill the terminal with complaints."""
    kept = {stream: os.dup(stream) for stream in (1, 2)}
    with open(os.devnull, "wb") as nowhere:
        for stream in kept:
            os.dup2(nowhere.fileno(), stream)
    try:
        yield
    finally:
        for stream, copy in kept.items():
            os.dup2(copy, stream)
            os.close(copy)
