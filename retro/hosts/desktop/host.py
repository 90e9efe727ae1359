"""The desktop's host: dropped files, the clipboard, the CRT look, and files out."""

import atexit
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import pyxel

from retro.app.host import News
from retro.formats.playback import file_lines
from retro.geometry import HEIGHT, WIDTH
from retro.hosts import engine
from retro.hosts.desktop.folder import Folder
from retro.hosts.desktop.tube import Tube
from retro.machine.hand import FPS
from retro.ui.input.sample import Sample
from retro.ui.video.picture import Shot

SETTLED = FPS // 2  # Frames by which a window has left fullscreen.


class Desktop(engine.PyxelHost):
    can_film = True

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self._folder, self._note = folder, ""
        self._tube: Tube | None = None
        self._fullscreen_at = 0
        self._mouse = self._spot = (0, 0)

    def poll(self) -> News:
        if dropped := pyxel.dropped_files:
            return os.path.basename(dropped[0]), file_lines(dropped[0])
        note, self._note = self._note, ""
        return note

    def deliver(self, name: str, data: bytes) -> str:
        return self._folder.put("exports", name, data)

    def copy(self, text: str) -> None:
        import pyperclip

        try:
            pyperclip.copy(text)
            self._note = "Copied"
        except pyperclip.PyperclipException:  # Linux needs xclip or wl-clipboard.
            self._note = "No clipboard here"
            with suppress(OSError):
                self._note += (
                    f"\nIt is in exports/{Path(self.deliver('result.txt', text.encode())).name}"
                )

    def gif(self, shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
        from retro.hosts.desktop.export import gif_parts

        return gif_parts(shots, monitor)

    def sample(self) -> Sample:
        sample = super().sample()
        if pyxel.btn(pyxel.KEY_RALT) and sample.keys:  # Pyxel takes AltGr+8 and 9 for its own.
            pyxel.integer_scale(False)
            pyxel.screen_mode(0)
        if (
            self._tube
            and not self._fullscreen
            and pyxel.frame_count == self._fullscreen_at + SETTLED
        ):
            pyxel.resize(pyxel.width, pyxel.height)  # The window may be too small for it.
        if sample[:2] != self._mouse:  # Until then it is in the units of the screen as it was.
            self._mouse = sample[:2]
            self._spot = sample.x * WIDTH // pyxel.width, sample.y * HEIGHT // pyxel.height
        return sample._replace(x=self._spot[0], y=self._spot[1])

    def set_fullscreen(self, on: bool) -> None:
        super().set_fullscreen(on)
        self._fullscreen_at = pyxel.frame_count

    def set_look(self, colours: tuple[int, ...], crt: bool) -> None:
        super().set_look(colours, crt)
        if crt or self._tube:
            self._tube = Tube(colours, crt)

    def present(self, image: pyxel.Image) -> None:
        if self._tube:
            self._tube.show(image)
        else:
            super().present(image)

    def on_hide(self, act: Callable[[], None]) -> None:
        atexit.register(act)

    def exit(self) -> None:
        pyxel.quit()
