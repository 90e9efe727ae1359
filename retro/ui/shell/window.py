"""A window of text and boxes, and the things that a box can do."""

from collections.abc import Callable
from enum import StrEnum, auto
from itertools import chain
from textwrap import wrap
from typing import NamedTuple

from retro.machine.events import Event
from retro.machine.hand import FPS
from retro.rules.cards import Deal

FULL, WIDE, NARROW = 320, 288, 184


class Command(StrEnum):
    """Each is also the name of the target that gives it."""

    MENU = auto()
    KEYS = auto()
    RULES = auto()
    SETTINGS = auto()
    STATISTICS = auto()
    RECORDINGS = auto()
    OPEN = auto()  # Pick a recording's file.
    SHARE = auto()
    REWIND = auto()
    HINT = auto()
    PAID_HINT = auto()  # A hint whose price has been accepted.
    VERDICT = auto()
    REVIEW = auto()
    EXIT = auto()


class Confirmed(NamedTuple):
    """An event that the player has confirmed."""

    event: Event


class NextValue(NamedTuple):
    setting: str


class Watch(NamedTuple):
    """Put a hand on the tape deck, with its first presses already made."""

    deal: Deal
    presses: tuple[tuple[int, str, str], ...]
    played: int
    solved: bool = False  # The presses after those are the solver's.
    practice: bool = False


class Load(NamedTuple):
    recording: str


class Copy(NamedTuple):
    link: str


Action = (
    Event | Confirmed | Command | NextValue | Watch | Load | Copy | Callable[[], "Window"] | None
)


class Chart(NamedTuple):
    caption: str
    values: tuple[int, ...]
    guides: tuple[tuple[int, str], ...]  # Levels and their labels, the highest first.


class Choice(NamedTuple):
    label: str
    action: Action = None  # The window closes first, whatever this is.
    key: str = ""


class Window(NamedTuple):
    title: str
    text: str
    rows: tuple[tuple[Choice, ...], ...]
    width: int = WIDE
    picture: str = ""  # Cards, as video/windows.py reads them.
    chart: Chart | None = None
    default: int = 0  # The choice that Enter makes at first.
    back: Action = None  # What Esc does, and a click outside.
    any_key: bool = False  # Whether every other key and click makes the default choice.
    modal: bool = False  # Whether a click outside does nothing.

    @property
    def choices(self) -> list[Choice]:
        return [choice for row in self.rows for choice in row]

    @property
    def lines(self) -> list[str]:
        columns = (self.width - 24) // 8
        folded = ([p] if len(p) <= columns else wrap(p, columns) for p in self.text.splitlines())
        return list(chain(*folded))


def notice(title: str, text: str) -> Window:
    return Window(title, text[:400], ((Choice("OK"),),), modal=True)


def question(title: str, text: str, yes: Action, no: Action = None) -> Window:
    choices = Choice("Yes", yes, "y"), Choice("No", no, "n")
    return Window(title, text, (choices,), default=1, back=no)


def in_rows(choices: list[Choice], across: int) -> tuple[tuple[Choice, ...], ...]:
    return tuple(tuple(choices[at : at + across]) for at in range(0, len(choices), across))


def ruled(figures: dict[str, object], columns: int) -> list[str]:
    """Labels on the left and figures on the right. It is the label that gives way."""
    return [
        f"{label:{columns}}"[: columns - len(str(figure)) - 1] + f" {figure}"
        for label, figure in figures.items()
    ]


def clock(frames: int) -> str:
    minutes, seconds = divmod(frames // FPS, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
