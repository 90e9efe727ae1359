"""A real X display, and the game in a real window on it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from PIL import Image, ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.error import CatchError
from Xlib.protocol.event import ClientMessage

from retro.geometry import HEIGHT, WIDTH
from retro.ui.input.gestures import DOUBLE_CLICK
from tools.drivers.waiting import until

Spot = tuple[int, int]
NEEDS = ("Xvfb", "openbox", "xdotool", "setxkbmap")
MISSING = "" if all(map(shutil.which, NEEDS)) else f"needs {', '.join(NEEDS)}"
RETRO = (sys.executable, "-m", "retro")
FRAME = 1 / 60  # Seconds.
FRAMES_TO_ACT = 3  # The window manager may hold an event back for a moment.
DRAG_STEPS = 4
BLANK_COLOURS = 3  # The most that a screen has before the game has drawn on it.
ALL_COLOURS = 2**24


@contextmanager
def display(size: str = "1280x800", *options: str | Path) -> Iterator[dict[str, str]]:
    """Start a display with a window manager, and yield the variables that lead programs to it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", *options]
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=nowhere, text=True) as server:
        assert server.stdout
        env = {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_VIDEODRIVER": "x11",  # Never the Wayland desktop that the tests run from.
        }
        whole_env = os.environ | env
        with subprocess.Popen("openbox", env=whole_env, stdout=nowhere, stderr=nowhere) as manager:
            try:
                until(lambda: xdotool(whole_env, "get_num_desktops"))
                yield env
            finally:
                manager.kill()
                server.terminate()


def xdotool(env: Mapping[str, str], *words: object) -> str:
    command = ["xdotool", *map(str, words)]
    return subprocess.run(command, env=env, capture_output=True, text=True).stdout


class Game:
    """The game, started with these words on the display that `env` names."""

    def __init__(
        self,
        env: Mapping[str, str],
        *words: object,
        command: Sequence[str | Path] = RETRO,
        cwd: Path | None = None,
        stdout: int | None = None,
        stderr: int | None = None,
    ) -> None:
        self.env = {**os.environ, **env}
        whole_command = [*command, *map(str, words)]
        self.process = subprocess.Popen(
            whole_command, env=self.env, cwd=cwd, stdout=stdout, stderr=stderr, text=True
        )
        found = until(lambda: self.xdotool("search", "--onlyvisible", "--pid", self.process.pid))
        self._server = Display(self.env["DISPLAY"])
        self._server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._window = self._server.create_resource_object("window", int(found.split()[-1]))
        until(lambda: len(self.screen().getcolors(ALL_COLOURS) or ()) > BLANK_COLOURS)
        self.frames()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
        self._server.close()

    def xdotool(self, *words: object) -> str:
        return xdotool(self.env, *words)

    def frames(self, count: int = FRAMES_TO_ACT) -> None:
        """Wait until the game has read its input so many times, or has ended.

        SDL answers a window manager's ping as it reads input, which Pyxel does once a frame.
        """
        for _ in range(count):
            self._ping()
            until(self._has_answered_or_ended, pause=FRAME)

    def size(self) -> tuple[int, int]:
        geometry = self._window.get_geometry()
        return geometry.width, geometry.height

    def screen(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"]).convert("RGB")

    def move(self, x: int, y: int) -> None:
        """Put the mouse on an emulated pixel. The picture lies in the middle of the window."""
        width, height = self.size()
        across = width / 2 + (x + 0.5 - WIDTH / 2) * self._scale()
        down = height / 2 + (y + 0.5 - HEIGHT / 2) * self._scale()
        self.act("mousemove", "--window", self._window.id, int(across), int(down))

    def click(self, spot: Spot, button: int = 1) -> None:
        """Click, and wait so long that the next click is no double one."""
        self.move(*spot)
        self.act("click", button)
        self.frames(DOUBLE_CLICK)

    def drag(self, start: Spot, end: Spot) -> None:
        """By relative steps, since Pyxel follows no absolute jump while a button is down."""
        self.move(*start)
        self.act("mousedown", 1)
        scale = self._scale() / DRAG_STEPS
        step = [round((to - at) * scale) for at, to in zip(start, end, strict=True)]
        for _ in range(DRAG_STEPS):
            self.act("mousemove_relative", "--", *step)
        self.act("mouseup", 1)

    def key(self, *keys: str | int) -> None:
        for key in keys:
            self.act("key", key)

    def chord(self, *keys: str | int) -> None:
        """Press the keys in order, and let them go in the reverse order."""
        for key in keys:
            self.act("keydown", key)
        for key in reversed(keys):
            self.act("keyup", key)

    def act(self, *words: object) -> None:
        """Give xdotool a command, and wait until the game has seen what it did."""
        self.xdotool(*words)
        self.frames()

    def _scale(self) -> float:
        width, height = self.size()
        return min(width / WIDTH, height / HEIGHT)

    def _ping(self) -> None:
        bits = 32
        fields = [self._server.get_atom("_NET_WM_PING"), X.CurrentTime, self._window.id, 0, 0]
        protocols = self._server.get_atom("WM_PROTOCOLS")
        ping = ClientMessage(window=self._window, client_type=protocols, data=(bits, fields))
        self._window.send_event(ping, onerror=CatchError())  # The window may have closed.
        self._server.flush()

    def _has_answered_or_ended(self) -> bool:
        protocols = self._server.get_atom("WM_PROTOCOLS")
        while self._server.pending_events():
            event = self._server.next_event()
            if event.type == X.ClientMessage and event.client_type == protocols:
                return True
        return self.process.poll() is not None
