"""Turns samples into hits: clicks, drags (K19), touches, hotkeys and the focus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import dist

from retro.geometry import HEIGHT, WIDTH, Pointer
from retro.machine.hand import LEFT, RIGHT
from retro.ui.input.focus import WAYS, neighbour
from retro.ui.input.sample import Hit, Sample, Surface

MOUSE_SLOP, FINGER_SLOP = 4, 12  # Pixels that a press may wander before it is a drag.
NUDGE = 24  # A finger that drags no further, and stays on its own pile, meant a tap.
LONG_PRESS, DOUBLE_CLICK = 24, 24  # Frames.
CLICKS = {"enter": LEFT, "space": LEFT, "pad-a": LEFT, "s": RIGHT, "pad-x": RIGHT}
TABS = {"tab": 1, "shift+tab": -1, "pad-left": 1}


@dataclass(eq=False)
class Grip:
    """A button or a finger that is still down."""

    surface: Surface  # As it was at the press.
    target: str
    x: int
    y: int
    slop: int
    frames: int = 0
    reach: float = 0  # The furthest that it has been from there.
    dragging: bool = False
    drags_only: bool = False
    second: bool = False  # Whether it is the second half of a double click.

    def distance(self, x: int, y: int) -> float:
        return dist((x, y), (self.x, self.y))


class Reader:
    def __init__(self, surface: Callable[[], Surface], touch: bool) -> None:
        """The surface is asked for again after each hit, which may have changed the screen."""
        self.pointer: Pointer | None = None
        self.hover: str | None = None
        self.keyed = False  # Whether the focus leads, and not the mouse.
        self.touch = touch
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
            self.pointer = Pointer(x, y) if inside else self.pointer and Pointer(-40, -40)
        self._age += sample.frames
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
            x, y, w, h = (surface.spot and surface.spot(focus)) or surface.targets[focus]
            self.hover, self.pointer = focus, Pointer(x + w * 3 // 4, y + h - 7)
        elif self.touch:  # A finger points only at what lifting it would press.
            grip = self._grip
            self.hover = grip.target if grip and _still_on(grip, sample.x, sample.y) else None
        else:
            self.hover = surface.at(sample.x, sample.y)

    def _press(self, button: str, sample: Sample) -> Iterator[Hit]:
        surface = self._surface()
        target = surface.at(sample.x, sample.y)
        grip = Grip(
            surface, target, sample.x, sample.y, FINGER_SLOP if sample.touch else MOUSE_SLOP
        )
        first, quick, self._last, self._age = self._last, self._age < DOUBLE_CLICK, grip, 0
        if first and quick and first.distance(sample.x, sample.y) <= 1.5 * grip.slop:
            before = first.surface
            if before.name != surface.name or (
                before.cards != surface.cards and target not in surface.repeats
            ):
                # The rest of a double click must not fall on what its first half put there.
                self._last, grip.drags_only, grip.slop = None, True, FINGER_SLOP
            grip.second = first.target == target and button == LEFT
        self._grip = grip if button == LEFT and self.pointer else None
        if not (sample.touch or grip.drags_only):
            yield from self._click(button, grip)

    def _click(self, button: str, grip: Grip) -> Iterator[Hit]:
        """A double click is ordinary presses, so the machine knows no timing (H6)."""
        surface = self._surface()
        place = grip.second and surface.double and surface.double(grip.target, grip.y)
        if not place or surface.selected != grip.target:
            yield Hit(button, grip.target)
        if place:
            self._grip = None
            yield Hit(LEFT, place)

    def _hold(self, grip: Grip, sample: Sample) -> Iterator[Hit]:
        surface = self._surface()
        assert self.pointer
        x, y, _ = self.pointer
        grip.frames += min(sample.frames, 1)  # A stalled game must not make a tap a hold.
        grip.reach = max(grip.reach, grip.distance(x, y))
        lifted = not sample.held or LEFT in sample.pressed
        gone = grip.target not in surface.piles and surface.at(grip.x, grip.y) != grip.target
        lost = gone or surface.name != grip.surface.name or self.keyed
        if lifted or lost:
            self._grip, self.pointer = None, Pointer(x, y)
        if lost:
            return
        if sample.cancelled:
            self._last = None
            if grip.dragging:
                yield Hit(LEFT, surface.elsewhere)
        elif grip.target == surface.slider:
            yield Hit(LEFT, grip.target)
        elif grip.reach > grip.slop and grip.target in surface.piles:
            yield from self._drag(grip, Pointer(x, y, (x - grip.x, y - grip.y)), lifted)
        elif grip.drags_only:
            return
        elif self.touch and lifted and _still_on(grip, x, y):
            self._age = 0
            yield from self._click(LEFT, grip)
        elif self.touch and grip.target in surface.piles and grip.frames >= LONG_PRESS:
            self._grip = None
            yield Hit(RIGHT, grip.target)

    def _drag(self, grip: Grip, pointer: Pointer, lifted: bool) -> Iterator[Hit]:
        surface, was_selected = self._surface(), grip.surface.selected == grip.target
        # A finger has pressed nothing yet, and a mouse's press may have put the card down.
        unpressed = self.touch or grip.drags_only or was_selected
        if unpressed and not grip.dragging and surface.selected != grip.target:
            if surface.selected:
                yield Hit(LEFT, surface.elsewhere)
            yield Hit(LEFT, grip.target)
        grip.dragging, surface = True, self._surface()
        if surface.selected != grip.target:
            self._grip = None
            return
        if not lifted:
            self.pointer = pointer
            return
        self._last = None
        under = surface.at(pointer.x, pointer.y)
        returned = under == grip.target and grip.distance(pointer.x, pointer.y) <= FINGER_SLOP
        if not returned and surface.landing and (pile := surface.landing(pointer)):
            yield Hit(LEFT, pile)
        elif under != grip.target:
            yield Hit(LEFT, under if under in surface.piles else surface.elsewhere)
        elif was_selected or not self.touch or grip.reach > NUDGE:
            yield Hit(LEFT, surface.elsewhere)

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


def _still_on(grip: Grip, x: int, y: int) -> bool:
    return grip.distance(x, y) <= grip.slop or grip.surface.at(x, y) == grip.target
