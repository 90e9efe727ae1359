"""The browser's host: the address bar, the clipboard, the look, and files in and out."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

import js
from pyodide.ffi import JsProxy

from retro.app.app import Launch
from retro.app.host import News
from retro.formats import links
from retro.formats.recording import FILE_LIMIT
from retro.formats.settings import Settings
from retro.formats.text import lines_of
from retro.games import GAMES
from retro.geometry import HEIGHT, WIDTH
from retro.hosts import engine, screen
from retro.hosts.browser.controls import Controls, listen
from retro.hosts.browser.local import Local
from retro.hosts.browser.preload import Preloader
from retro.hosts.browser.store import Store
from retro.hosts.pasting import pasted
from retro.machine.state import State
from retro.ui.input.sample import FULLSCREEN, Sample
from retro.ui.shell.share import COPIED

OURS = "retro"  # Marks an address that the game wrote, so that a reload is not taken for a link.
MOST_SCALE = 4  # Beyond this, the browser enlarges the canvas.
MB = 2**20
NOT_COPIED = "The browser would not copy it"


class Browser(engine.PyxelHost):
    FRESH = Settings(fullscreen=False)
    can_exit = False
    can_pick = True

    def __init__(self) -> None:
        super().__init__(Local(GAMES, Store()))
        self.can_fullscreen = bool(getattr(js.document, "fullscreenEnabled", False))
        self.starts_by_touch = js.matchMedia("(pointer: coarse)").matches
        self._news: deque[News] = deque()
        self._preloader = Preloader()
        self._fullscreen_is_out_of_step = False
        self._query_shown: str | None = None
        self._picker = js.document.getElementById("picker")
        listen(js, "drop", lambda event: self._open_first(event.dataTransfer.files))
        listen(js, "paste", lambda event: self._open_text(event.clipboardData.getData("text")))
        listen(js, "hashchange", lambda _: self.open_linked_challenge())
        listen(js, "fullscreenchange", self._check_fullscreen)
        listen(self._picker, "change", lambda _: self._open_first(self._picker.files))

    def attach(self, update: Callable[[Sample], None]) -> None:
        self._controls = Controls(update, self.starts_by_touch)

    def sample(self) -> Sample:
        """This frame's input: the page's pointer, and Pyxel's gamepad.

        If the browser has changed fullscreen by itself, fake that key, so that our setting follows.
        """
        gamepad = self._devices.sample()
        if self._fullscreen_is_out_of_step:
            keys: tuple[str, ...] = (FULLSCREEN,)
            self._fullscreen_is_out_of_step = False
        else:
            keys = gamepad.keys
        return self._controls.pointer._replace(keys=keys, frames=gamepad.frames)

    def poll(self) -> News:
        return self._news.popleft() if self._news else None

    def spare_work(self) -> Iterator[None] | None:
        return self._preloader.work()

    def on_hide(self, act: Callable[[], None]) -> None:
        """Whenever the page is hidden or shown, call `act` and then store what is waiting."""
        for kind in ("pagehide", "visibilitychange"):  # A phone may send only the second.
            listen(js, kind, lambda _: act())
            listen(js, kind, lambda _: self.storage.flush())

    def set_crt(self, on: bool) -> None:
        js.document.body.classList.toggle("crt", on)

    def set_fullscreen(self, on: bool) -> None:
        if on != _is_fullscreen():
            js.quirks.fullscreen(on).catch(self._check_fullscreen)

    def exit(self) -> None:
        """A page stays at its launcher: quitting Pyxel would leave a dead canvas."""

    def show(self, state: State) -> None:
        """Make the address bar name the hand on the table, and ask for lasting storage."""
        query = _query_for(state)
        if query == self._query_shown:
            return
        address = _page_address() + query
        is_first_address = self._query_shown is None
        if is_first_address and not state.hand:
            address += js.location.hash  # A challenge's link stays until a game is entered.
        self._query_shown = query
        js.quirks.setAddress(OURS, address)  # OURS becomes `history.state`, to spot a reload.
        if state.hand:
            js.quirks.keepStorage()  # Asks the browser, once, never to clear our storage.

    def deliver(self, name: str, data: bytes) -> str:
        """Have the browser download the data, and return words that say where it went."""
        path = Path("/tmp", name)  # In Pyodide's own file system, from which Pyxel downloads.
        path.write_bytes(data)
        js.quirks.download(str(path))
        return f"{name} in your downloads."

    def share(self, name: str, text: str) -> str:
        return self.deliver(f"{name}.jsonl", text.encode())

    def address(self) -> str:
        return _page_address()

    def copy(self, text: str) -> None:
        js.quirks.copy(text).then(lambda done: self._news.append(COPIED if done else NOT_COPIED))

    def paste(self) -> None:
        js.quirks.paste().then(self._open_text)

    def pick_file(self) -> None:
        self._picker.value = ""  # Or picking the same file again would fire no "change" event.
        self._picker.click()

    def open_linked_challenge(self) -> None:
        """If the address holds a challenge, hand it to the app as news."""
        fragment = str(js.location.hash)
        if fragment.lower().startswith(("#retro", links.REPLAY)):
            self._news.append(("This link", [fragment]))

    def _open_text(self, text: str | None) -> None:
        """Hand pasted text to the app as news. There is none if the player has backed out."""
        if text is not None:
            self._news.append(pasted(text))

    def _open_first(self, files: JsProxy) -> None:
        """Read the first file of a FileList, which then reaches the app as news."""
        if not files.length:
            return
        file = files.item(0)
        if file.size > FILE_LIMIT:
            self._news.append(f"That file is over the limit of {FILE_LIMIT // MB} MB")
            return
        file.arrayBuffer().then(
            lambda data: self._news.append((file.name, lines_of(data.to_bytes()))),
            lambda _: self._news.append("That file cannot be read"),
        )

    def _check_fullscreen(self, _: object) -> None:
        """Note if the browser differs from our setting: it may leave or refuse fullscreen."""
        self._fullscreen_is_out_of_step = _is_fullscreen() != self._fullscreen


def main() -> None:
    screen.start(_canvas_scale())
    js.document.body.classList.add("playing")
    host = Browser()
    launch = _launch_from_address(host.today())
    host.open_linked_challenge()
    engine.run(GAMES, host, launch)


def _canvas_scale() -> int:
    """Device pixels for each game pixel, with the picture along the window's longer side."""
    short_side, long_side = sorted((js.innerWidth, js.innerHeight))
    fit = min(long_side / WIDTH, short_side / HEIGHT) * js.devicePixelRatio
    return max(1, min(MOST_SCALE, math.ceil(fit)))


def _launch_from_address(today: date) -> Launch:
    """What the address asks for: a link opens its deal, but a reload only comes back."""
    query = js.URLSearchParams.new(js.location.search).entries()
    try:
        game, deal, rules = links.read_deal(GAMES, query, today)
    except ValueError as error:
        return Launch(trouble=f"This link cannot be followed: {error}.")
    is_reload = js.history.state == OURS  # `show` sets this, and a followed link lacks it.
    return Launch(game, is_reload=True) if is_reload else Launch(game, deal, rules)


def _query_for(state: State) -> str:
    """The query that names the hand on the table, with its rules unless they are the default."""
    hand = state.hand
    if not hand:
        return ""
    is_default = hand.rules == GAMES[state.screen].table.rules
    return links.to_deal(state.screen, hand.day or hand.deal, "" if is_default else hand.rules)


def _page_address() -> str:
    """The page's address, without its query or fragment."""
    without_fragment, _, _ = str(js.location.href).partition("#")
    without_query, _, _ = without_fragment.partition("?")
    return without_query


def _is_fullscreen() -> bool:
    return bool(getattr(js.document, "fullscreenElement", None))
