"""What goes into the input layer, and what comes out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from retro.geometry import Pointer, Rect

FULLSCREEN = "fullscreen"  # Not a key to act on, but news: the window has just changed.
UNDO_KEYS = ("u", "ctrl+z", "pad-y")


class Sample(NamedTuple):
    """Every device, in one frame."""

    x: int = -1
    y: int = -1
    pressed: tuple[str, ...] = ()  # The buttons that went down in this frame.
    held: bool = False  # Whether LEFT, or the finger, is down.
    keys: tuple[str, ...] = ()  # Keys and gamepad buttons, by name: "d", "up", "ctrl+z", "pad-a".
    touch: bool = False
    cancelled: bool = False  # The system has taken the touch for itself.
    frames: int = 1  # Of real time since the last sample.


class Hit(NamedTuple):
    button: str
    target: str


class Surface(NamedTuple):
    """What can be pressed on the screen that is showing."""

    name: object  # Each surface keeps its own focus.
    targets: Mapping[str, Rect]
    keys: Mapping[str, str]
    elsewhere: str  # The target of a click on nothing.
    stops: Sequence[str]  # Where Tab goes, in order.
    default: str | None = None  # What Enter presses before the focus has been moved.
    any_key: str | None = None
    piles: Collection[str] = ()  # Where drags begin and end.
    selected: str | None = None
    landing: Callable[[Pointer], str | None] | None = None  # The legal pile under a dragged card.
    double: Callable[[str, int], str | None] | None = None  # Where a double click sends a card.
    cards: object = None  # What lies on it. A double click does not act on a change in this,
    repeats: Collection[str] = ()  # except on these targets, which are made for quick clicks.
    slider: str | None = None  # A target that is pressed again for as long as it is held.
    spot: Callable[[str], Rect | None] | None = None  # The part of a target to point at.
    areas: Mapping[str, Rect] = {}  # Beneath the targets, and never focused.

    def at(self, x: int, y: int) -> str:
        rects = chain(self.targets.items(), self.areas.items())
        return next((name for name, rect in rects if rect.holds(x, y)), self.elsewhere)
