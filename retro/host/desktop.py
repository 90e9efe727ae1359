"""Starts a play in a window."""

import atexit
from pathlib import Path

from retro.app.app import Launch
from retro.app.run import run
from retro.host import drivers, engine
from retro.host.files import claimed
from retro.host.folder import Folder, data_folder
from retro.host.host import Host


def play(launch: Launch, record: Path | None = None) -> None:
    folder = Folder(data_folder())  # Paths come first, since Pyxel changes the directory.
    with claimed(record) as file:
        if file and record:
            note = f"Recording to {file.path.name}" if file.path.name != record.name else ""
            write = folder.watched(file, "the --record file is not being written")
            launch = launch._replace(record=write, note=note)
        _open_window()
        atexit.register(folder.close)
        run(Host(folder), launch)


def _open_window() -> None:
    try:
        with drivers.hushed():
            engine.start()
    except BaseException as panic:  # Pyxel's PanicException is no Exception, and has no import.
        if type(panic).__name__ != "PanicException":
            raise
        raise OSError(f"no display to open a window on ({panic})") from None
    if drivers.invisible():
        raise OSError("no display to open a window on")
