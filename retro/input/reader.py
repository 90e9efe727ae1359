"""Turns samples into hits: clicks, drags (K19), touches, hotkeys and the focus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from retro.geometry import HEIGHT, WIDTH, Pointer
from retro.input.focus import WAYS, neighbour
from retro.input.sample import Hit, Sample, Surface
from retro.machine.hand import LEFT, RIGHT

SLOP = 4  # Pixels that a press may wander before it is a drag.
LONG_PRESS, DOUBLE_CLICK = 24, 30  # Frames.
CLICKS = {"enter": LEFT, "space": LEFT, "pad-a": LEFT, "s": RIGHT, "pad-x": RIGHT}
TABS = {"tab": 1, "shift+tab": -1, "pad-left": 1}


@dataclass
class Grip:
    """A button or a finger that is still down."""

    surface: object
    target: str
    x: int
    y: int
    was_selected: bool
    frames: int = 0
    dragging: bool = False

    def far_from(self, x: int, y: int) -> bool:
        return (x - self.x) ** 2 + (y - self.y) ** 2 > SLOP**2


class Reader:
    def __init__(self, surface: Callable[[], Surface]) -> None:
        """The surface is asked for again after each hit, which may have changed the screen."""
        self.pointer: Pointer | None = None
        self.hover: str | None = None
        self.keyed = False  # Whether the focus leads, and not the mouse.
        self.touch = False
        self._surface = surface
        self._seen: Surface | None = None
        self._mouse: tuple[int, int] | None = None
        self._grip: Grip | None = None
        self._last: Grip | None = None
        self._age = 0  # Frames since that press.
        self._focus: dict[object, str] = {}

    def read(self, sample: Sample) -> Iterator[Hit]:
        moved = sample[:2] != self._mouse
        if moved or sample.pressed:
            self._mouse, self.keyed, self.touch = sample[:2], False, sample.touch
            # Clamped, so that a mouse at work in another window fills no recording.
            inside = self._grip or (0 <= sample.x < WIDTH and 0 <= sample.y < HEIGHT)
            x, y = max(-40, min(sample.x, WIDTH + 40)), max(-40, min(sample.y, HEIGHT + 40))
            self.pointer = Pointer(x, y) if inside else Pointer(-40, -40)
        self._age += 1
        if self._grip:
            yield from self._hold(self._grip, sample)
        for button in sample.pressed:
            yield from self._press(button, sample)
        for key in sample.keys:
            self._last = None
            yield from self._key(key)
        surface = self._surface()
        if moved or sample.pressed or sample.keys or self.touch or surface is not self._seen:
            self._seen = surface
            self._point(surface, sample)

    def _point(self, surface: Surface, sample: Sample) -> None:
        if self.keyed and (focus := self._focused(surface)):
            x, y, w, h = surface.spots.get(focus) or surface.targets[focus]
            self.hover, self.pointer = focus, Pointer(x + w * 3 // 4, y + h - 7)
        elif self.touch:  # A finger points only at what lifting it would press.
            under = surface.at(sample.x, sample.y)
            self.hover = under if self._grip and self._grip.target == under else None
        else:
            self.hover = surface.at(sample.x, sample.y)

    def _press(self, button: str, sample: Sample) -> Iterator[Hit]:
        surface = self._surface()
        target = surface.at(sample.x, sample.y)
        grip = Grip(surface.name, target, sample.x, sample.y, surface.selected == target)
        last, quick, self._last, self._age = self._last, self._age < DOUBLE_CLICK, grip, 0
        if (
            last
            and quick
            and last.surface != surface.name
            and not last.far_from(sample.x, sample.y)
        ):
            self._last = None
            return  # The rest of a double click must not fall on the screen that it opened.
        self._grip = grip if button == LEFT else None
        if not sample.touch:
            yield Hit(button, target)

    def _hold(self, grip: Grip, sample: Sample) -> Iterator[Hit]:
        surface = self._surface()
        grip.frames += 1
        assert self.pointer
        x, y, _ = self.pointer
        under, lifted = surface.at(x, y), not sample.held or LEFT in sample.pressed
        if lifted or surface.name != grip.surface or self.keyed:
            self._grip, self.pointer = None, Pointer(x, y)
        if surface.name != grip.surface or self.keyed:
            return
        if sample.cancelled:
            if grip.dragging:
                yield Hit(LEFT, surface.elsewhere)
            return
        if grip.target == surface.slider:
            yield Hit(LEFT, grip.target)
            return
        wandered = grip.far_from(x, y)
        if wandered and not grip.dragging and grip.target in surface.piles:
            grip.dragging = True
            yield from self._pick_up(grip, surface)
        if grip.dragging:
            if self._surface().selected != grip.target:
                self._grip, self.pointer = None, Pointer(x, y)
            elif not lifted:
                self.pointer = Pointer(x, y, (x - grip.x, y - grip.y))
            else:
                dropped = under in surface.piles and under != grip.target
                yield Hit(LEFT, under if dropped else surface.elsewhere)
        elif self.touch and lifted:
            if not wandered or under == grip.target:
                yield Hit(LEFT, grip.target)
        elif self.touch and surface.piles and grip.frames >= LONG_PRESS and not wandered:
            self._grip = None
            yield Hit(RIGHT, grip.target)

    def _pick_up(self, grip: Grip, surface: Surface) -> Iterator[Hit]:
        """A finger has pressed nothing yet, and a mouse's press may have put the card down."""
        if surface.selected != grip.target and (self.touch or grip.was_selected):
            if surface.selected:
                yield Hit(LEFT, surface.elsewhere)
            yield Hit(LEFT, grip.target)

    def _key(self, key: str) -> Iterator[Hit]:
        surface = self._surface()
        if key in surface.keys:
            target = surface.keys[key]
            if target in surface.piles:
                self._focus[surface.name], self.keyed = target, True
            yield self._keyed(LEFT, target)
        elif key in CLICKS:
            hovered = self.hover if self.hover in surface.targets else None
            aim: str | None = surface.default or hovered
            self.keyed = self.keyed or not aim
            aim = self._focused(surface) if self.keyed else aim
            yield self._keyed(CLICKS[key], aim or surface.elsewhere)
        elif (key in WAYS or key in TABS) and not surface.any_key:
            self._move_focus(surface, key)
        elif surface.any_key:
            yield Hit(LEFT, surface.any_key)

    def _keyed(self, button: str, target: str) -> Hit:
        if self.keyed:
            self._point(self._surface(), Sample())
        return Hit(button, target)

    def _move_focus(self, surface: Surface, key: str) -> None:
        if not self.keyed and self.hover and self.hover in surface.targets:
            self._focus[surface.name], self.keyed = self.hover, True
        focus = self._focused(surface)
        if focus and self.keyed and key in WAYS:
            self._focus[surface.name] = neighbour(surface.targets, focus, key)
        elif focus and self.keyed:
            stops = list(surface.stops)[:: TABS[key]]
            self._focus[surface.name] = (stops * 2)[stops.index(focus) + 1 if focus in stops else 0]
        self.keyed = True

    def _focused(self, surface: Surface) -> str | None:
        focus = self._focus.get(surface.name)
        if focus not in surface.targets:
            focus = surface.default or next(iter(surface.stops), None)
        return focus

    def forget(self, name: object) -> None:
        """Put a surface's focus back on its default."""
        self._focus.pop(name, None)
