"""The player's settings. None of them changes what an event does."""

from typing import Any, NamedTuple


class Settings(NamedTuple):
    sound: bool = True
    motion: str = "on"
    monitor: str = "cga"
    crt: bool = False
    fullscreen: bool = True
    back: str = "lattice"
    aids: bool = True
    counters: bool = True
    winnable: bool = False

    def next_value(self, name: str) -> Any:
        values: tuple[Any, ...] = OPTIONS.get(name, (False, True))
        return values[(values.index(getattr(self, name)) + 1) % len(values)]


OPTIONS = {
    "motion": ("on", "quick", "off"),
    "monitor": ("cga", "cga4", "magenta", "amber", "green"),
    "back": ("lattice", "tartan", "waves", "night"),
}
