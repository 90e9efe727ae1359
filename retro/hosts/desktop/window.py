"""A play in a window."""

import atexit
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyxel

from retro.hosts import screen
from retro.hosts.desktop.files import claimed
from retro.hosts.desktop.folder import Folder, data_folder
from retro.ui.game import Games
from retro.ui.video import atlas


def play(games: Games, record: Path | None, **launch: Any) -> None:
    folder = Folder(games, data_folder())  # Paths come first, since Pyxel changes the directory.
    with claimed(record) as file:
        if file and record:
            note = f"Recording to {file.path.name}" if file.path.name != record.name else ""
            write = folder.watched(file, "the --record file is not being written")
            launch |= {"record": write, "note": note}
        _open_window()
        # Only now, since opening it takes longer for each module that Python has loaded.
        from retro.app.app import Launch
        from retro.hosts import engine
        from retro.hosts.desktop.host import Desktop

        atexit.register(folder.close)
        engine.run(games, Desktop(folder), Launch(**launch))


def _open_window() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Or SDL would not take it for a close.
    if sys.platform == "linux":  # With no display, SDL would use a driver that shows nothing.
        wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland"
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11" if wayland else "x11,wayland,kmsdrm")
    try:
        with _hushed():
            screen.start()
    except BaseException as panic:  # Pyxel's PanicException is no Exception, and has no import.
        if type(panic).__name__ != "PanicException":
            raise
        raise OSError(f"no display to open a window on ({panic})") from None
    _set_icon()


def _set_icon() -> None:
    bank, u, v, w, _ = atlas.CARDS["AS"]
    ace = pyxel.images[bank].pget
    rows = ["".join(f"{ace(u + x, v + y):x}" for x in range(1, w - 1)) for y in range(11, 42)]
    pyxel.icon(rows, 2)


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
