"""What goes into the input layer, and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from retro.geometry import Rect
from retro.rules.cards import Card
from retro.ui.input.spread import Spread

FULLSCREEN = "fullscreen"  # Not a key to act on, but news: the window has just changed.
UNDO_KEYS = ("u", "ctrl+z", "pad-y")


class Sample(NamedTuple):
    """What the mouse, finger, keyboard and gamepad did in one frame."""

    x: int = -1
    y: int = -1
    pressed: tuple[str, ...] = ()  # The buttons that went down in this frame.
    held: bool = False  # Whether LEFT, or the finger, is down.
    keys: tuple[str, ...] = ()  # Keys and gamepad buttons, by name: "d", "up", "ctrl+z", "pad-a".
    touch: bool = False
    cancelled: bool = False  # The gesture so far is called off, as when the system takes a touch.
    frames: int = 1  # Of real time since the last sample.


class Hit(NamedTuple):
    """A press of one button on one target."""

    button: str
    target: str
    card: Card | None = None  # For a drop that must move exactly this card and those on it (H2).


class Surface(NamedTuple):
    """What can be pressed on the screen that is showing."""

    name: object  # Each surface keeps its own focus.
    targets: Mapping[str, Rect]
    keys: Mapping[str, str]
    elsewhere: str  # The target of a click on nothing.
    stops: Sequence[str]  # Where Tab goes, in order.
    default: str | None = None  # What Enter presses before the focus has been moved.
    any_key: str | None = None  # What a key presses if it has no other use.
    spread: Spread | None = None  # The cards, if this is a table.
    one_tap: bool = False  # Whether a single click plays a card, as a double click does (H8).
    quick_click_targets: Collection[str] = ()  # The targets on which every quick click counts.
    slider: str | None = None  # A target that is pressed again for as long as it is held.
    areas: Mapping[str, Rect] = {}  # Beneath the targets, and never focused.

    @property
    def piles(self) -> Collection[str]:
        """The targets whose cards are selected, and then sent to another."""
        return self.spread.board.piles if self.spread else ()

    @property
    def selected(self) -> str | None:
        """The pile whose cards are picked up, if any."""
        return self.spread.hand.selected if self.spread else None

    def at(self, x: int, y: int) -> str:
        """The target that a click on this pixel presses."""
        for target, rect in chain(self.targets.items(), self.areas.items()):
            if rect.holds(x, y):
                return target
        return self.elsewhere
