"""A window of text and boxes, and the things that a box can do."""

from collections.abc import Callable
from enum import StrEnum, auto
from itertools import chain
from typing import NamedTuple

from retro.formats.save import Save
from retro.machine.events import Event
from retro.machine.hand import FPS
from retro.rules.cards import Deal

FULL, WIDE = 320, 288


class Command(StrEnum):
    """Each is also the name of the target that gives it."""

    MENU = auto()
    KEYS = auto()
    RULES = auto()
    SETTINGS = auto()
    STATISTICS = auto()
    RECORDINGS = auto()
    OPEN = auto()  # Pick a file.
    SHARE = auto()
    GIF = auto()
    EXPORT = auto()
    IMPORT = auto()
    REWIND = auto()
    HINT = auto()
    PAID_HINT = auto()  # A hint whose price has been accepted.
    PEEK = auto()  # A hint that looks at the face-down cards.
    VERDICT = auto()
    REVIEW = auto()
    EXIT = auto()


class Confirmed(NamedTuple):
    """An event that the player has confirmed."""

    event: Event


class NextValue(NamedTuple):
    setting: str


class Watch(NamedTuple):
    """Put a hand on the tape player, with its first presses already made."""

    deal: Deal
    presses: tuple[tuple[int, str, str], ...]
    played: int
    solved: bool = False  # Whether the presses after those are the solver's, which makes it a hint.
    marked: tuple[str, ...] = ()  # Their first step.
    caption: str = ""


class Load(NamedTuple):
    recording: str


class Keep(NamedTuple):
    recording: str


class Copy(NamedTuple):
    text: str


class Today(NamedTuple):
    """Show a game's deal of the day."""

    game: str


class StatisticsPage(NamedTuple):
    number: int | None


class RecordingsPage(NamedTuple):
    first: int


class Import(NamedTuple):
    save: Save


Request = NextValue | Watch | Load | Keep | Copy | Today | StatisticsPage | RecordingsPage | Import
Action = Event | Confirmed | Command | Request | Callable[[], "Window"] | None


class Diagram(NamedTuple):
    """A table in miniature."""

    cards: tuple[tuple[int, int, str], ...]  # Each is "down", "up" or "empty".
    labels: tuple[tuple[int, int, str], ...]


class Chart(NamedTuple):
    caption: str
    values: tuple[int | None, ...]  # None is not known yet.
    guides: tuple[tuple[int, str], ...]  # Levels and their labels, the highest first.
    unsure: frozenset[int] = frozenset()  # The values that may be too low, by index.
    flags: tuple[int, ...] = ()  # Each stands at a value, for one of the window's first choices.


class Choice(NamedTuple):
    label: str
    action: Action = None  # The window closes first, unless it `stays`.
    key: str = ""
    stays: bool = False
    width: int = 0  # If not an even share of its row.


class Window(NamedTuple):
    title: str
    text: str
    rows: tuple[tuple[Choice, ...], ...]
    width: int = WIDE
    picture: str | Diagram = ""  # Cards, as video/windows.py reads them.
    chart: Chart | None = None
    default: int = 0  # The choice that Enter makes at first.
    back: Action = None  # What Esc does, and a click outside.
    any_key: bool = False  # Whether every other key and click makes the default choice.
    modal: bool = False  # Whether a click outside does nothing.
    live: bool = False  # Whether a job is still filling it in.
    low: bool = False  # Whether it lies along the bottom, and leaves the table in view.

    @property
    def choices(self) -> list[Choice]:
        return [choice for row in self.rows for choice in row]

    @property
    def lines(self) -> list[str]:
        from textwrap import wrap  # Not at launch.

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
