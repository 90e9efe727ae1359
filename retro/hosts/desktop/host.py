"""The desktop's host: dropped files, the clipboard, the CRT look, and files out."""

import atexit
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import pyxel

from retro.app.host import News
from retro.formats.text import file_lines
from retro.geometry import HEIGHT, WIDTH
from retro.hosts import engine
from retro.hosts.desktop.folder import Folder
from retro.hosts.desktop.tube import Tube
from retro.hosts.pasting import pasted
from retro.machine.hand import FPS
from retro.ui.input.keys import PASTE
from retro.ui.input.sample import Sample
from retro.ui.shell.share import COPIED
from retro.ui.video.picture import Shot

SETTLED = FPS // 2  # Frames by which a window has left fullscreen.
NO_CLIPBOARD = "No clipboard here"
PATH_LENGTH = 100  # Of a longer path, only the end fits in the Share window.


class Desktop(engine.PyxelHost):
    can_film = True

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self._folder = folder
        self._news: News = None  # What `poll` has yet to give.
        self._tube: Tube | None = None
        self._fullscreen_at = 0  # The frame in which fullscreen was last turned on or off.
        self._mouse = (0, 0)  # Where Pyxel last had the mouse, on a screen of whatever size.
        self._mouse_in_picture = (0, 0)  # The same place in the 320x200 picture.

    def poll(self) -> News:
        """The name and lines of a file that was dropped, or else any waiting news, given once."""
        dropped = pyxel.dropped_files
        if dropped:
            return os.path.basename(dropped[0]), file_lines(dropped[0])
        news = self._news
        self._news = None
        return news

    def deliver(self, name: str, data: bytes) -> str:
        return self._folder.put("exports", name, data)

    def copy(self, text: str) -> None:
        """Copy the text to the clipboard or, with none, to a file. Leave a note of which."""
        import pyperclip

        try:
            pyperclip.copy(text)
            self._news = COPIED
        except pyperclip.PyperclipException:  # Linux needs xclip or wl-clipboard.
            self._news = NO_CLIPBOARD
            with suppress(OSError):
                path = self.deliver("challenge.txt", text.encode())
                self._news = f"{NO_CLIPBOARD}\nIt is in {path[-PATH_LENGTH:]}"

    def paste(self) -> None:
        import pyperclip

        try:
            text = pyperclip.paste()
        except pyperclip.PyperclipException:
            self._news = f"{NO_CLIPBOARD}\nDrop a text file here instead"
        except UnicodeDecodeError:  # It holds a picture, say.
            self._news = pasted("")
        else:
            self._news = pasted(text or "")  # An empty one is None on a Mac.

    def gif(self, shots: Iterable[Shot], monitor: str) -> Iterator[tuple[bytes, float]]:
        from retro.hosts.desktop.export import gif_parts

        return gif_parts(shots, monitor)

    def sample(self) -> Sample:
        """Put right any upset to the display, paste if asked to, and return this frame's input.

        The mouse's place is given in the 320x200 picture.
        """
        sample = super().sample()
        if pyxel.btn(pyxel.KEY_RALT) and sample.keys:
            # AltGr+8 and AltGr+9 type signs, but also make Pyxel change its display. Reset it.
            pyxel.integer_scale(False)
            pyxel.screen_mode(0)
        self._refit_window_after_fullscreen()
        x, y = self._in_picture(sample.x, sample.y)
        if PASTE in sample.keys:
            self.paste()
        keys = tuple(key for key in sample.keys if key != PASTE)
        return sample._replace(x=x, y=y, keys=keys)

    def _refit_window_after_fullscreen(self) -> None:
        """Shortly after leaving fullscreen, fit the window to a screen that a Tube has enlarged."""
        is_enlarged = self._tube is not None
        has_just_settled = pyxel.frame_count == self._fullscreen_at + SETTLED
        if is_enlarged and has_just_settled and not self._fullscreen:
            pyxel.resize(pyxel.width, pyxel.height)  # Any resize makes Pyxel refit the window.

    def _in_picture(self, x: int, y: int) -> tuple[int, int]:
        """The mouse's place in the 320x200 picture, given its place on Pyxel's screen."""
        # After a resize, x and y refer to the old screen size until the mouse moves.
        has_moved = (x, y) != self._mouse
        if has_moved:
            self._mouse = (x, y)
            self._mouse_in_picture = (x * WIDTH // pyxel.width, y * HEIGHT // pyxel.height)
        return self._mouse_in_picture

    def set_fullscreen(self, on: bool) -> None:
        super().set_fullscreen(on)
        self._fullscreen_at = pyxel.frame_count

    def set_look(self, colours: tuple[int, ...], crt: bool) -> None:
        super().set_look(colours, crt)
        is_enlarged = self._tube is not None
        if crt or is_enlarged:  # The screen stays large after the look is off, and a Tube fills it.
            self._tube = Tube(colours, on=crt)

    def present(self, image: pyxel.Image) -> None:
        if self._tube:
            self._tube.show(image)
        else:
            super().present(image)

    def on_hide(self, act: Callable[[], None]) -> None:
        atexit.register(act)

    def exit(self) -> None:
        pyxel.quit()
