"""The game in a window.

The app is imported only once the window is open, since opening it takes longer for each module
that Python has loaded. Paths are made absolute before that, since Pyxel changes the directory.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pyxel

from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.hosts import screen
from retro.hosts.desktop.files import claimed
from retro.hosts.desktop.folder import Folder, data_folder
from retro.rules.cards import Deal
from retro.ui.game import Games
from retro.ui.video import atlas

if TYPE_CHECKING:
    from retro.app.app import Launch

STANDARD_OUTPUTS = (1, 2)  # The descriptors of stdout and stderr.
ICON_ROWS = range(11, 42)  # The middle of the ace of spades, which is the window's icon.
ICON_SCALE = 2


def play(
    games: Games,
    *,
    game: str | None,
    deal: Deal | date | None,
    rules: str,
    overrides: Mapping[str, object],
    record: Path | None,
    boot: bool,
) -> None:
    """Play until the window is closed. `record` gets a copy of the recording."""
    folder = Folder(games, data_folder())
    with claimed(record) as file:
        _open_window()
        from retro.app.app import Launch  # Only now: each loaded module slows the window's opening.

        launch = Launch(game=game, deal=deal, rules=rules, overrides=overrides, boot=boot)
        if file and record:
            write = folder.reporting_writer(file, "the --record file is not being written")
            launch = launch._replace(record=write)
            name_was_taken = file.path.name != record.name
            if name_was_taken:
                launch = launch._replace(note=f"Recording to {file.path.name}")
        _run(games, folder, launch)


def watch(games: Games, tape: Tape, overrides: Mapping[str, object]) -> None:
    """Play a recording until the window is closed."""
    folder = Folder(games, data_folder())
    _open_window()
    from retro.app.app import Launch  # Only now: each loaded module slows the window's opening.

    _run(games, folder, Launch(overrides=overrides, tape_player=TapePlayer(tape)))


def offer(games: Games, name: str, lines: list[str], overrides: Mapping[str, object]) -> None:
    """Play until the window is closed, starting with the challenge in a file."""
    folder = Folder(games, data_folder())
    _open_window()
    from retro.app.app import Launch  # Only now: each loaded module slows the window's opening.

    _run(games, folder, Launch(overrides=overrides, challenge=(name, lines)))


def _run(games: Games, folder: Folder, launch: "Launch") -> None:
    from retro.hosts import engine
    from retro.hosts.desktop.host import Desktop

    atexit.register(folder.close)
    engine.run(games, Desktop(folder), launch)


def _open_window() -> None:
    """Open Pyxel's window, or raise OSError if there is no display."""
    gc.disable()  # Loading leaves no garbage to look for. `engine.run` turns collection back on.
    # SDL turns SIGTERM into closing the window, but only if the signal has no handler yet.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        # List the real drivers, or with no display SDL would fall back on an invisible one.
        wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland"
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11" if wayland else "x11,wayland,kmsdrm")
    try:
        with _hushed():
            screen.start()
    except BaseException as panic:
        # Pyxel's PanicException cannot be imported, and `except Exception` would miss it.
        if type(panic).__name__ != "PanicException":
            raise
        raise OSError(f"no display to open a window on ({panic})") from None
    _set_icon()


def _set_icon() -> None:
    """Make the window's icon from the ace of spades, as rows of hex digits, one a pixel."""
    bank, left, top, width, _height = atlas.CARDS["AS"]
    inside_border = range(1, width - 1)
    rows = []
    for y in ICON_ROWS:
        colours = [pyxel.images[bank].pget(left + x, top + y) for x in inside_border]
        rows.append("".join(f"{colour:x}" for colour in colours))
    pyxel.icon(rows, ICON_SCALE)


@contextmanager
def _hushed() -> Iterator[None]:
    """Discard all output for a while: with no sound card, ALSA and Pyxel fill the terminal."""
    copies = {stream: os.dup(stream) for stream in STANDARD_OUTPUTS}
    with open(os.devnull, "wb") as nowhere:
        for stream in STANDARD_OUTPUTS:
            os.dup2(nowhere.fileno(), stream)
    try:
        yield
    finally:
        for stream, copy in copies.items():
            os.dup2(copy, stream)
            os.close(copy)
