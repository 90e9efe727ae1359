"""The browser's host: the address bar, the clipboard, the look, and files in and out."""

import math
from collections import deque
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

import js

import retro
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
from retro.hosts.browser.store import Store
from retro.machine.state import State
from retro.ui.input.sample import FULLSCREEN, Sample

OURS = "retro"  # Marks an address that the game wrote, so that a reload is not taken for a link.


class Browser(engine.PyxelHost):
    FRESH = Settings(fullscreen=False)
    can_exit, can_pick = False, True

    def __init__(self) -> None:
        super().__init__(Local(GAMES, Store()))
        self.can_fullscreen = bool(getattr(js.document, "fullscreenEnabled", False))
        self.starts_by_touch = js.matchMedia("(pointer: coarse)").matches
        self._news: deque[News] = deque()
        self._flipped = False
        self._address: str | None = None
        self._picker = js.document.getElementById("picker")
        listen(js, "drop", self._dropped)
        listen(js, "hashchange", lambda _: self.open_link())
        listen(js, "fullscreenchange", self._check_fullscreen)
        listen(self._picker, "change", lambda _: self._open(self._picker.files))

    def attach(self, update: Callable[[Sample], None]) -> None:
        self._controls = Controls(update, self.starts_by_touch)

    def sample(self) -> Sample:
        pad = self._devices.sample()  # Only the gamepad is left to Pyxel.
        keys, self._flipped = (FULLSCREEN,) if self._flipped else pad.keys, False
        return self._controls.pointer._replace(keys=keys, frames=pad.frames)

    def poll(self) -> News:
        return self._news.popleft() if self._news else None

    def on_hide(self, act: Callable[[], None]) -> None:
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
        address = ""
        if hand := state.hand:
            rules = "" if hand.rules == GAMES[state.screen].table.rules else hand.rules
            address = links.to_deal(state.screen, hand.deal, rules)
        if address != self._address:
            # A replay's link stays in the address until a game is entered.
            fragment = js.location.hash if self._address is None and not hand else ""
            self._address = address
            js.quirks.setAddress(OURS, _page() + address + fragment)
            if hand:
                js.quirks.keepStorage()

    def deliver(self, name: str, data: bytes) -> str:
        (path := Path("/tmp", name)).write_bytes(data)
        js.quirks.download(str(path))
        return f"{name} in your downloads."

    def share(self, name: str, text: str) -> str:
        with self.storage.attempt("shared hands are not listed in Recordings"):
            self.storage.keep(name, text)
        return self.deliver(f"{name}.jsonl", text.encode())

    def links(self, state: State, recording: str) -> dict[str, str]:
        hand, replay = state.table.shown, {"replay": _page() + links.REPLAY + links.pack(recording)}
        deal = {"deal": _page() + links.to_deal(state.screen, hand.deal, hand.rules)}
        return deal | replay if isinstance(hand.deal, int) else replay

    def copy(self, text: str) -> None:
        js.quirks.copy(text).then(lambda done: self._news.append("Copied" if done else ""))

    def pick_file(self) -> None:
        self._picker.value = ""
        self._picker.click()

    def open_link(self) -> None:
        if js.location.hash.startswith(links.REPLAY):
            self._news.append(("The replay in this link", links.replay_lines(js.location.hash)))

    def _dropped(self, event: Any) -> None:
        event.preventDefault()
        self._open(event.dataTransfer.files)

    def _open(self, files: Any) -> None:
        if not files.length:
            return
        file = files.item(0)
        if file.size > FILE_LIMIT:
            self._news.append(f"That file is over the limit of {FILE_LIMIT >> 20} MB")
            return
        file.arrayBuffer().then(
            lambda data: self._news.append((file.name, lines_of(data.to_bytes()))),
            lambda _: self._news.append("That file cannot be read"),
        )

    def _check_fullscreen(self, _: object) -> None:
        self._flipped = _is_fullscreen() != self._fullscreen


def import_all() -> None:
    """Compiling a module at its first use would drop frames."""
    for module in walk_packages(retro.__path__, "retro."):
        import_module(module.name)


def main() -> None:
    short, long = sorted((js.innerWidth, js.innerHeight))  # The picture may be turned.
    fit = min(long / WIDTH, short / HEIGHT) * js.devicePixelRatio
    screen.start(max(1, min(4, math.ceil(fit))))
    js.document.body.classList.add("playing")
    host = Browser()
    try:
        query = js.URLSearchParams.new(js.location.search).entries()
        game, deal, rules = links.read_deal(GAMES, query)
        launch = Launch(game) if js.history.state == OURS else Launch(game, deal, rules)
    except ValueError as error:
        launch = Launch(trouble=f"This link cannot be followed: {error}.")
    host.open_link()
    engine.run(GAMES, host, launch)


def _page() -> str:
    return str(js.location.href).partition("#")[0].partition("?")[0]


def _is_fullscreen() -> bool:
    return bool(getattr(js.document, "fullscreenElement", None))
