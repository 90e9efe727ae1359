"""Starts a play in a window."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from retro.app.app import Launch
from retro.app.run import run
from retro.host.engine import NoDisplay, start_window
from retro.host.folder import Folder, create, data_folder
from retro.host.host import Host


def play(launch: Launch, record: Path | None, fail: Callable[[object], NoReturn]) -> None:
    folder = Folder(data_folder())
    if record and record.exists() and not record.is_file():
        fail(f"{record}: --record needs an ordinary file")
    file = create(record.absolute()) if record else None  # Before Pyxel changes the directory.
    try:
        start_window()
    except NoDisplay as error:
        if file:
            file.close()
            Path(str(file.name)).unlink()
        fail(error)
    if file and record:
        launch = launch._replace(record=folder.appender(file))
        if (name := Path(str(file.name)).name) != record.name:
            print(f"retro: {record} exists, so recording to {file.name}", file=sys.stderr)
            launch = launch._replace(note=f"Recording to {name}")
    run(Host(folder), launch)
