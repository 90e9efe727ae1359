"""Moves the focus by the keyboard and the gamepad. A key shows it, and the mouse hides it."""

from collections.abc import Mapping, Sequence

from retro.geometry import Rect
from retro.ui.input.keys import ARROWS
from retro.ui.input.sample import Surface

TABS = ("tab", "pad-left")
BACK_TAB = "shift+tab"
FOCUS_KEYS = (*ARROWS, *TABS, BACK_TAB)

# How `neighbour` weighs a target, against a distance in pixels straight ahead.
LEEWAY = 4  # A target that begins no further back than this still counts as ahead.
OFF_CENTRE_PENALTY = 0.1  # For each pixel between the two centres, sideways.
OUT_OF_LINE_PENALTY = 1000  # For lying wholly to one side,
GAP_PENALTY = 4  # and for each pixel of the gap.


class Focus:
    """Remembers where the focus is on each surface."""

    def __init__(self) -> None:
        self.showing = False  # Whether the player is pointing with it, and not with the mouse.
        self._targets: dict[object, str] = {}  # By the name of the surface.

    def on(self, surface: Surface) -> str | None:
        """The focused target: the one last chosen, or else the default, or else the first."""
        target = self._targets.get(surface.name)
        if target in surface.targets:
            return target
        return surface.default or next(iter(surface.stops), None)

    def show_at(self, surface: Surface, target: str) -> None:
        """Move the focus to a target, and show it."""
        self._targets[surface.name] = target
        self.showing = True

    def move(self, surface: Surface, key: str, hover: str | None) -> None:
        """Move the focus by an arrow key or Tab. If it was hidden, it moves from the target under
        the mouse, `hover`. If there is none, the key only shows it."""
        if not self.showing and hover and hover in surface.targets:
            self.show_at(surface, hover)
        start = self.on(surface)
        if not self.showing or not start:
            self.showing = True
        elif key in ARROWS:
            self.show_at(surface, neighbour(surface.targets, start, key))
        elif key == BACK_TAB:
            self.show_at(surface, next_stop(surface.stops[::-1], after=start))
        else:
            self.show_at(surface, next_stop(surface.stops, after=start))

    def forget(self, name: object) -> None:
        """Put the named surface's focus back on its default."""
        self._targets.pop(name, None)


def next_stop(stops: Sequence[str], after: str) -> str:
    """The next stop in the list, wrapping round. If `after` is not a stop, the first."""
    if after not in stops:
        return stops[0]
    return stops[(stops.index(after) + 1) % len(stops)]


def neighbour(targets: Mapping[str, Rect], start: str, way: str) -> str:
    """The nearest target to `start` in the direction `way`, such as "up". If there is none that
    way, it wraps round to the far side of the screen."""
    here = _facing_right(targets[start], way)
    others = [target for target in targets if target != start]
    return min(
        others,
        key=lambda target: _remoteness(here, _facing_right(targets[target], way)),
        default=start,
    )


def _facing_right(rect: Rect, way: str) -> Rect:
    """A rectangle as it lies once the screen is flipped so that `way` points to the right."""
    if way in ("up", "down"):
        rect = Rect(rect.y, rect.x, rect.h, rect.w)
    if way in ("up", "left"):
        rect = rect._replace(x=-rect.right)
    return rect


def _remoteness(here: Rect, there: Rect) -> tuple[bool, float]:
    """A sort key for moving right from `here` to `there`: whether `there` is behind, and then its
    distance, with a penalty for being out of line."""
    ahead = there.x - here.right
    _, here_y = here.centre
    _, there_y = there.centre
    distance = ahead + OFF_CENTRE_PENALTY * abs(here_y - there_y)
    vertical_gap = max(here.y - there.bottom, there.y - here.bottom)  # Negative if they overlap.
    if vertical_gap >= 0:
        distance += OUT_OF_LINE_PENALTY + GAP_PENALTY * vertical_gap
    is_behind = ahead < -LEEWAY
    return is_behind, distance
