"""SDL's video drivers, which can be reached on Linux only: elsewhere Pyxel has SDL built in."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread

import pyxel  # noqa: F401  # It loads SDL into the process.

SDL_INIT_VIDEO = 0x20


def load_while_importing(module: str) -> None:
    """Do most of `pyxel.init`'s work ahead of it: it holds the interpreter's lock, ctypes does not.

    SDL stays on the main thread. Whatever fails here fails again in its turn, and is told then.
    """
    if sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1:  # One core would only lose.
        sdl = ctypes.CDLL(None)
        importer = Thread(target=import_module, args=(module,))
        with hushed():
            importer.start()
            if os.environ.get("XDG_SESSION_TYPE") == "wayland":  # Pyxel's own preference.
                sdl.SDL_SetHint(b"SDL_VIDEODRIVER", b"wayland,x11")
            if sdl.SDL_InitSubSystem(SDL_INIT_VIDEO) == 0:
                sdl.SDL_GL_LoadLibrary(None)
            importer.join()


def invisible() -> bool:
    """With no display, SDL falls back on a driver that shows nothing."""
    if sys.platform == "linux":
        driver = ctypes.CDLL(None).SDL_GetCurrentVideoDriver
        driver.restype = ctypes.c_char_p
        return driver() in (b"offscreen", b"dummy")
    return False


@contextmanager
def hushed() -> Iterator[None]:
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
