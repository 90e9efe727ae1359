"""A window of text and boxes, as a plain value."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from textwrap import wrap
from typing import NamedTuple

from retro.machine.hand import FPS
from retro.machine.state import PositionKey
from retro.ui.shell.requests import Action, Request

FULL = 320  # A window this wide fills the screen.
LIST_WIDTH = 312
WIDER = 304
WIDE = 288
MARGIN = 12  # Between a window's edge and its text.
LETTER_W = 8
NOTICE_LENGTH = 400


class Diagram(NamedTuple):
    """A table in miniature."""

    cards: tuple[tuple[int, int, str], ...]  # Each is "down", "up" or "empty".
    labels: tuple[tuple[int, int, str], ...]


class Flag(NamedTuple):
    """A label over one of a chart's values, which can be pressed."""

    at: int
    label: str


class Drop(NamedTuple):
    """A loss that is marked on a chart, from one of its values downward."""

    at: int
    size: int


class Chart(NamedTuple):
    caption: str
    values: tuple[int | None, ...]  # None is not known yet.
    guides: tuple[tuple[int, str], ...]  # Levels and their labels, the highest first.
    unsure: frozenset[int] = frozenset()  # The values that may be too low, by index.
    flags: tuple[Flag, ...] = ()  # One for each of the window's first choices.
    drops: tuple[Drop, ...] = ()
    axis: str = ""  # What the values are counted in, if they are to be numbered.


class Mark(Enum):
    TICK = auto()  # A win.
    STAR = auto()  # A win at the first try.


class DayResult(NamedTuple):
    """How a daily went: in a word or a figure, which a mark replaces where there is one."""

    words: str
    good: bool = False
    mark: Mark | None = None


class Tile(NamedTuple):
    """A day in the calendar."""

    result: DayResult | None  # None if it has not been tried.
    hinted: bool
    in_streak: bool
    is_today: bool
    is_future: bool
    in_month: bool


class Choice(NamedTuple):
    label: str  # With none it is a gap, which keeps the other boxes in their places.
    action: Action = None  # The window closes first, unless it `stays`.
    key: str = ""
    stays: bool = False
    width: int = 0  # If not an even share of its row.
    detail: str = ""  # A line of small print under the label.
    aside: tuple[str, str] | None = None  # A figure and its small print, for a row of a list.
    tile: Tile | None = None  # If it is painted as a day, and not as a button.


Row = tuple[Choice, ...]


class Window(NamedTuple):
    title: str
    text: str
    rows: tuple[Row, ...]
    width: int = WIDE
    picture: str | Diagram = ""  # Cards, as video/illustrations.py reads them.
    chart: Chart | None = None
    default: int = 0  # The choice that Enter makes at first.
    back: Action = None  # What Esc does, and a click outside.
    any_key: bool = False  # Whether every other key and click makes the default choice.
    modal: bool = False  # Whether it stays until it is answered, whatever else happens.
    low: bool = False  # Whether it lies along the bottom, and leaves the table in view.
    headings: tuple[str, ...] = ()  # One for each row, to stand at its left.
    shortcuts: Mapping[str, Action] = {}  # Keys that have no box.
    about: PositionKey | None = None  # If given, it closes once that position has gone.
    on_new_day: Request | None = None  # If given, this makes it anew when the date changes.
    takes_news: bool = False  # Whether its last line is for the host's news.
    mark: Mark | None = None  # It stands on either side of the title.
    least_lines: int = 0  # Room is kept for so many lines of text.
    name: str = ""  # For a window that is still the same one when its title changes.

    @property
    def identity(self) -> str:
        """The name under which the window's focused box is remembered."""
        return self.name or self.title

    @property
    def choices(self) -> list[Choice]:
        return [choice for row in self.rows for choice in row]

    @property
    def lines(self) -> list[str]:
        """Its text, wrapped to its width and padded to `least_lines`. Blank lines are kept."""
        columns = (self.width - 2 * MARGIN) // LETTER_W
        lines = []
        for paragraph in self.text.splitlines():
            lines += [paragraph] if len(paragraph) <= columns else wrap(paragraph, columns)
        return lines + [""] * (self.least_lines - len(lines))


def notice(title: str, text: str) -> Window:
    return Window(title, text[:NOTICE_LENGTH], ((Choice("OK"),),), modal=True)


def question(
    title: str, text: str, yes: Action, no: Action = None, about: PositionKey | None = None
) -> Window:
    """A window with Yes and No. No is the default. If it is `about` a position, it closes once that
    position has gone."""
    choices = Choice("Yes", yes, "y"), Choice("No", no, "n")
    return Window(title, text, (choices,), default=1, back=no, about=about)


def in_rows(choices: Sequence[Choice], across: int) -> tuple[Row, ...]:
    return tuple(tuple(choices[at : at + across]) for at in range(0, len(choices), across))


def counted(count: int, thing: str) -> str:
    """As in "1 move" and "2 moves"."""
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def clock(frames: int) -> str:
    """A length of time as M:SS, or as H:MM:SS from an hour up."""
    minutes, seconds = divmod(frames // FPS, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
