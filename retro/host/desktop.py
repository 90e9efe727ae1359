"""Starts a play in a window."""

from pathlib import Path

from retro.app.app import Launch
from retro.app.run import run
from retro.host.engine import start_window
from retro.host.files import claimed
from retro.host.folder import Folder, data_folder
from retro.host.host import Host


def play(launch: Launch, record: Path | None = None) -> None:
    folder = Folder(data_folder())  # Paths come first, since Pyxel changes the directory.
    with claimed(record) as file:
        if file and record:
            name = Path(str(file.name)).name
            note = f"Recording to {name}" if name != record.name else ""
            launch = launch._replace(record=folder.appender(file), note=note)
        start_window()
        run(Host(folder), launch)
