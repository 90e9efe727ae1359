"""Turns samples into hits, and keeps track of what the player is pointing at."""

from collections.abc import Callable, Iterator

from retro.geometry import SCREEN, Pointer, clamp
from retro.machine.hand import LEFT, RIGHT
from retro.rules.cards import Card
from retro.ui.input.focus import FOCUS_KEYS, Focus
from retro.ui.input.gestures import Gestures, Phase
from retro.ui.input.sample import Hit, Sample, Surface

CLICK_KEYS = {"enter": LEFT, "space": LEFT, "pad-a": LEFT, "s": RIGHT, "pad-x": RIGHT}
RANGE = SCREEN.grown(40)  # How far off the screen a gesture is followed.
AWAY = (RANGE.x, RANGE.y)  # Stands for anywhere off it, so an idle mouse fills no recording.
ARROW_ABOVE_FOOT = 7  # Pixels. The focus's arrow points low on a target, clear of its label.
LIFT_TO_SEND = "Lift to send it home, or drag it"
NOTHING_TO_SEND = "A hold only sends a top card home"


class Reader:
    def __init__(self, surface: Callable[[], Surface], touch: bool) -> None:
        """`surface` returns the present surface. It is a function, since any hit may change it."""
        self.hover: str | None = None  # The target that is being pointed at.
        self.touch = touch  # Whether the player last used a finger.
        self._surface = surface
        self._gestures = Gestures(surface)
        self._focus = Focus()
        self._seen: Surface | None = None  # The surface that `hover` was found on.
        self._mouse: tuple[int, int] | None = None  # Where the last sample was.
        self._arrow: tuple[int, int] | None = None  # None until it first comes onto the screen.

    @property
    def pointer(self) -> Pointer | None:
        """Where the arrow is, and how far it has dragged any cards."""
        if not self._arrow:
            return None
        return Pointer(*self._arrow, self._gestures.carried)

    @property
    def keyed(self) -> bool:
        """Whether the player is pointing with the focus, and not with a mouse or a finger."""
        return self._focus.showing

    @property
    def holding(self) -> bool:
        """Whether a finger has rested on a pile for so long that lifting it is no tap."""
        grip = self._gestures.grip
        return grip is not None and grip.phase is Phase.HELD

    @property
    def held_card(self) -> Card | None:
        """The card that a finger is holding, if it will go home when the finger lifts (K22)."""
        grip = self._gestures.grip
        if not (self.holding and grip and grip.on_top_card and grip.surface.spread):
            return None
        return grip.card if grip.surface.spread.sends_home(grip.target) else None

    @property
    def hold_note(self) -> str:
        """What to say while a finger is held. A top card that cannot go is refused as it lifts."""
        grip = self._gestures.grip
        if grip and self.holding and not grip.on_top_card:
            return NOTHING_TO_SEND
        return LIFT_TO_SEND if self.held_card else ""

    def read(self, sample: Sample) -> Iterator[Hit]:
        """Yield the hits that a sample makes, the mouse's and then the keys', and update `hover`.
        The caller must carry out each hit before asking for the next."""
        was_gripping = self._gestures.grip is not None
        mouse_used = bool(sample.pressed) or (sample.x, sample.y) != self._mouse
        if mouse_used:
            self._follow_mouse(sample)
        if mouse_used or was_gripping:  # Only then does the position matter.
            sample = _clamped_to_range(sample)
        yield from self._gestures.read(sample)
        for key in sample.keys:
            yield from self._read_key(key)
        surface = self._surface()
        screen_changed = surface is not self._seen
        if mouse_used or was_gripping or sample.keys or self.touch or screen_changed:
            self._point_at(surface)

    def forget(self, name: object) -> None:
        """Put the named surface's focus back on its default."""
        self._focus.forget(name)

    def _follow_mouse(self, sample: Sample) -> None:
        """Hide the focus, and move the arrow to the mouse or finger. If that has left the screen
        with nothing pressed, the arrow is parked at AWAY."""
        self._mouse = (sample.x, sample.y)
        self._focus.showing = False
        self.touch = sample.touch
        if self._gestures.grip or SCREEN.holds(sample.x, sample.y):
            clamped = _clamped_to_range(sample)
            self._arrow = (clamped.x, clamped.y)
        elif self._arrow:  # There is no arrow to park until the mouse has been on the screen.
            self._arrow = AWAY

    def _read_key(self, key: str) -> Iterator[Hit]:
        """Yield the hit that a key makes, if any. A key breaks off a double click and, if the focus
        is showing, any drag."""
        surface = self._surface()
        hit = self._hit_of_key(surface, key)
        self._gestures.forget_click()
        if self.keyed:
            self._gestures.abandon()
            self._point_at(surface)  # Before the hit, which is recorded with the pointer.
        if hit:
            yield hit

    def _hit_of_key(self, surface: Surface, key: str) -> Hit | None:
        """What a key presses, if anything. It may also move the focus."""
        if key in surface.keys:
            target = surface.keys[key]
            if target in surface.piles:
                self._focus.show_at(surface, target)
            return Hit(LEFT, target)
        if key in CLICK_KEYS:
            return Hit(CLICK_KEYS[key], self._target_of_enter(surface))
        if key in FOCUS_KEYS and surface.targets:
            self._focus.move(surface, key, self.hover)
            return None
        return Hit(LEFT, surface.any_key) if surface.any_key else None

    def _target_of_enter(self, surface: Surface) -> str:
        """The target that Enter presses. While the focus is hidden, that is the surface's default,
        or else the target under the mouse. Failing those, show the focus, and return its target."""
        if not self._focus.showing:
            if surface.default:
                return surface.default
            if self.hover and self.hover in surface.targets:
                return self.hover
        self._focus.showing = True
        return self._focus.on(surface) or surface.elsewhere

    def _point_at(self, surface: Surface) -> None:
        """Set `hover` to the target that the focus, the finger or the mouse is on. If it is the
        keyboard's focus, move the mouse's arrow there too."""
        self._seen = surface
        focused = self._focus.on(surface) if self.keyed else None
        grip = self._gestures.grip
        if focused:
            self.hover = focused
            self._arrow = _arrow_on(surface, focused)
        elif grip and grip.phase is Phase.DRAGGING:  # Not at what the cards pass over.
            self.hover = grip.target
        elif self.touch:  # A finger points only at what lifting it would press.
            self.hover = grip.target if grip and grip.on_target else None
        elif self._mouse:
            self.hover = surface.at(*self._mouse)


def _clamped_to_range(sample: Sample) -> Sample:
    """The sample, with its position pulled in to RANGE if it lies beyond."""
    x = clamp(sample.x, RANGE.x, RANGE.right)
    y = clamp(sample.y, RANGE.y, RANGE.bottom)
    return sample._replace(x=x, y=y)


def _arrow_on(surface: Surface, target: str) -> tuple[int, int]:
    """Where to put the arrow on a focused target: low on the right of its box or its cards."""
    rect = surface.targets[target]
    if surface.spread and target in surface.piles:
        rect = surface.spread.board.spot(surface.spread.hand, target)
    return rect.x + rect.w * 3 // 4, rect.bottom - ARROW_ABOVE_FOOT
