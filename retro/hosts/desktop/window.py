"""A play in a window."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyxel

from retro.app.app import Launch
from retro.app.host import News
from retro.formats.player import file_lines
from retro.hosts import engine
from retro.hosts.desktop.files import claimed
from retro.hosts.desktop.folder import Folder, data_folder
from retro.ui.game import Games


class Desktop(engine.PyxelHost):
    def poll(self) -> News:
        dropped = pyxel.dropped_files
        return (os.path.basename(dropped[0]), file_lines(dropped[0])) if dropped else None

    def on_hide(self, act: Callable[[], None]) -> None:
        atexit.register(act)

    def exit(self) -> None:
        pyxel.quit()


def play(games: Games, launch: Launch, record: Path | None = None) -> None:
    folder = Folder(games, data_folder())  # Paths come first, since Pyxel changes the directory.
    with claimed(record) as file:
        if file and record:
            note = f"Recording to {file.path.name}" if file.path.name != record.name else ""
            write = folder.watched(file, "the --record file is not being written")
            launch = launch._replace(record=write, note=note)
        _open_window()
        atexit.register(folder.close)
        engine.run(games, Desktop(folder), launch)


def _open_window() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Or SDL would not take it for a close.
    if (
        sys.platform == "linux"
    ):  # With no display, SDL would fall back on a driver that shows nothing.
        wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland"
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11" if wayland else "x11,wayland,kmsdrm")
    try:
        with _hushed():
            engine.start()
    except BaseException as panic:  # Pyxel's PanicException is no Exception, and has no import.
        if type(panic).__name__ != "PanicException":
            raise
        raise OSError(f"no display to open a window on ({panic})") from None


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
