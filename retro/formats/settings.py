"""The player's settings. None of them changes what an event does."""

from typing import NamedTuple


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
    one_tap: bool = False

    def next_value(self, name: str) -> str | bool:
        """The value that follows a setting's present one: its next option, or its opposite."""
        value: str | bool = getattr(self, name)
        if isinstance(value, bool):
            return not value
        options = OPTIONS[name]
        return options[(options.index(value) + 1) % len(options)]


OPTIONS = {
    "motion": ("on", "quick", "off"),
    "monitor": ("cga", "cga4", "magenta", "amber", "green"),
    "back": ("lattice", "tartan", "waves", "night"),
}
