"""What a mouse button or a finger means: a click, a double click, a hold or a drag.

A press begins a `Grip` in one of the first four phases, and letting go ends it.

    SLIDING (on a slider)
    CLICKED (the click is sent at once) -----------------+
    PENDING (the click waits for letting go) --+-> HELD -+-> DRAGGING
    ECHO (a second click, which is ignored) ---+---------+
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import dist, hypot

from retro.geometry import Offset
from retro.machine.hand import LEFT, MIDDLE, RIGHT
from retro.rules.cards import Card, Cards
from retro.ui.input.sample import UNDO_KEYS, Hit, Sample, Surface

# In pixels.
MOUSE_SLOP = 4  # How far a click may wander before it is a drag.
FINGER_SLOP = 12  # The same for a finger, and for the second half of a double click.
MOUSE_APART = 6  # How far apart the halves of a double click may fall.
FINGER_APART = 18
NUDGE = 24  # A finger that drags no further, and leaves the card on its pile, meant a tap.

# In frames.
LONG_PRESS = 24
DOUBLE_CLICK = 24


class Phase(Enum):
    SLIDING = auto()  # On a slider, which is pressed again in every frame.
    CLICKED = auto()  # The click has been sent, as a mouse's usually is at once.
    PENDING = auto()  # The click waits for letting go, since this may yet be a drag or a hold.
    ECHO = auto()  # A double click's second press, ignored since the first did all that was meant.
    HELD = auto()  # A finger has rested on a pile. On its top card, letting go is RIGHT (K22).
    DRAGGING = auto()


@dataclass
class Grip:
    """A press of a button or a finger, from when it goes down until it is let go."""

    surface: Surface  # As it was at the press.
    button: str
    target: str
    x: int
    y: int
    touch: bool
    card: Card | None = None  # The one that it went down on, face up or not.
    grabbed: Cards = ()  # Those that dragging it would lift.
    phase: Phase = Phase.PENDING
    is_second_click: bool = False  # Whether it is the second half of a double click.
    plays_card: bool = False  # Whether its click plays the card, and selects nothing (H6, H8).
    frames: int = 0
    carried: Offset = (0, 0)  # How far it now is from where it went down.
    furthest: float = 0  # The greatest distance that it has been from there.

    @property
    def slop(self) -> int:
        """How many pixels it may wander and still be a click."""
        if self.touch or self.is_second_click:
            return FINGER_SLOP
        return MOUSE_SLOP

    @property
    def distance(self) -> float:
        """How many pixels it now is from where it went down."""
        return hypot(*self.carried)

    @property
    def on_target(self) -> bool:
        """Whether it is still on, or close to, what it went down on."""
        dx, dy = self.carried
        under = self.surface.at(self.x + dx, self.y + dy)
        return under == self.target or self.distance <= self.slop

    @property
    def on_pile(self) -> bool:
        """Whether it went down on a pile, whose cards are selected before they move."""
        return self.target in self.surface.piles

    @property
    def on_top_card(self) -> bool:
        return self.card in self.grabbed[-1:]

    @property
    def can_hold(self) -> bool:
        """Whether resting makes it a long press: a finger's does, at a table of piles."""
        spread = self.surface.spread
        if not (self.touch and spread and spread.board.piles):
            return False
        return self.target in spread.board.targets

    @property
    def obvious_pile(self) -> str | None:
        """Where a double click sends the card that it went down on, if anywhere (H6)."""
        spread = self.surface.spread
        if not (spread and self.card and self.grabbed):
            return None
        return spread.hand.obvious_target(self.target, self.card)

    def move_to(self, x: int, y: int) -> None:
        self.carried = (x - self.x, y - self.y)
        self.furthest = max(self.furthest, self.distance)

    def is_near(self, other: "Grip") -> bool:
        """Whether the two went down close enough together to be a double click."""
        limit = FINGER_APART if self.touch else MOUSE_APART
        return dist((self.x, self.y), (other.x, other.y)) <= limit


class Gestures:
    def __init__(self, surface: Callable[[], Surface]) -> None:
        """`surface` returns the present surface. It is a function, since any hit may change it."""
        self.grip: Grip | None = None
        self._surface = surface
        self._last_click: Grip | None = None  # While it could still begin a double click.
        self._frames_since_click = 0

    @property
    def carried(self) -> Offset | None:
        """How far the cards have been dragged, if any are being dragged."""
        if self.grip and self.grip.phase is Phase.DRAGGING:
            return self.grip.carried
        return None

    def read(self, sample: Sample) -> Iterator[Hit]:
        """Carry on the gesture that is under way, and then begin one for each new press."""
        self._frames_since_click += sample.frames
        if sample.cancelled or self._frames_since_click >= DOUBLE_CLICK:
            self.forget_click()
        if self.grip:
            yield from self._follow(self.grip, sample)
        for button in sample.pressed:
            yield from self._press(button, sample)

    def forget_click(self) -> None:
        """Forget the last click, so that the next press cannot make a double click with it."""
        self._last_click = None

    def abandon(self) -> None:
        """End the gesture that is under way, and press nothing."""
        self.grip = None

    def _remember_click(self, grip: Grip) -> None:
        self._last_click = grip
        self._frames_since_click = 0

    def _press(self, button: str, sample: Sample) -> Iterator[Hit]:
        """Handle a button going down: decide what kind of press it is, and send its click now
        unless that must wait for letting go. Only the left button's grip is followed afterwards."""
        grip = _grip_at(self._surface(), button, sample)
        previous_click = self._last_click
        if previous_click and not previous_click.is_near(grip):
            previous_click = None
        grip.is_second_click = previous_click is not None
        grip.plays_card = _plays_a_card(previous_click, grip)
        grip.phase = _first_phase(previous_click, grip)
        self.grip = grip if button == LEFT else None
        if grip.phase is Phase.ECHO:
            self.forget_click()
        else:
            self._remember_click(grip)
        if grip.phase in (Phase.CLICKED, Phase.SLIDING):
            yield Hit(button, grip.target)

    def _follow(self, grip: Grip, sample: Sample) -> Iterator[Hit]:
        """Take a grip through one more sample, which may move it, let go of it or cancel it."""
        if _has_lost_its_target(grip, self._surface()):
            self.abandon()
            return
        if sample.cancelled:
            self.abandon()
            if grip.phase is Phase.DRAGGING:
                yield from self._put_down()
            return
        grip.move_to(sample.x, sample.y)
        if grip.phase is Phase.SLIDING:
            yield Hit(LEFT, grip.target)
        elif grip.phase is not Phase.DRAGGING:
            yield from self._watch_for_drag_or_hold(grip, sample)
        pressed_again = LEFT in sample.pressed  # So it was let go since the last sample.
        let_go = not sample.held or pressed_again
        abandoned = self.grip is None  # By a drag that could pick nothing up.
        if let_go and not abandoned:
            self.grip = None
            yield from self._let_go(grip)

    def _watch_for_drag_or_hold(self, grip: Grip, sample: Sample) -> Iterator[Hit]:
        """A grip becomes a drag once it has moved far enough, and a long press (HELD) once it has
        rested long enough."""
        grip.frames += min(sample.frames, 1)  # A stalled game must not make a tap a hold.
        if grip.furthest <= grip.slop:
            if grip.frames >= LONG_PRESS and grip.can_hold:
                grip.phase = Phase.HELD
        elif grip.grabbed:
            yield from self._begin_drag(grip)
        elif grip.on_pile and grip.furthest > NUDGE:  # It is neither a drag nor a click (K22).
            self.abandon()
            if grip.phase is Phase.CLICKED:
                yield from self._put_down()

    def _begin_drag(self, grip: Grip) -> Iterator[Hit]:
        """Start dragging. A pile is selected first, and the grip ends if it cannot be."""
        # A click on an unselected pile has already tried to select it, so do not try twice.
        was_selected = grip.surface.selected == grip.target
        click_tried_to_select = grip.phase is Phase.CLICKED and not was_selected
        if grip.on_pile and not click_tried_to_select:
            yield from self._select(grip.target)
        if grip.on_pile and self._surface().selected != grip.target:
            self.abandon()
        else:
            grip.phase = Phase.DRAGGING
            self.forget_click()

    def _let_go(self, grip: Grip) -> Iterator[Hit]:
        """End a grip: a drag drops its cards, a long press on a top card is a right click, and a
        click that was waiting is sent if it is still on its target."""
        if grip.phase is Phase.DRAGGING:
            yield from self._drop(grip)
        elif grip.phase is Phase.HELD and grip.on_top_card:
            yield Hit(RIGHT, grip.target)
        elif grip.phase is Phase.PENDING and grip.on_target:
            self._remember_click(grip)
            yield from self._click(grip)

    def _click(self, grip: Grip) -> Iterator[Hit]:
        if grip.plays_card:
            yield from self._play_card(grip)
        else:
            yield Hit(LEFT, grip.target)

    def _play_card(self, grip: Grip) -> Iterator[Hit]:
        """Play the card that a grip is on, by two presses: on its pile, and on where it obviously
        goes. With nowhere to go it is dropped where it lies, which the game refuses (H8)."""
        if not grip.card:
            yield from self._put_down()
            return
        yield from self._select(grip.target)
        if self._surface().selected != grip.target:  # That press has been refused.
            return
        pile = grip.obvious_pile
        yield Hit(LEFT, pile) if pile else Hit(LEFT, grip.target, grip.card)

    def _drop(self, grip: Grip) -> Iterator[Hit]:
        """Send dragged cards to where they were dropped, or else put them back. A drag that was
        only a nudge may have meant a click."""
        landing = _landing(grip, self._surface())
        is_nudge = grip.furthest <= NUDGE
        is_tap = is_nudge and grip.touch
        was_selected = grip.surface.selected == grip.target
        if landing:
            yield landing
        elif not grip.on_pile:
            if is_nudge and grip.on_target:
                yield from self._click(grip)
        elif is_tap and grip.plays_card:
            yield from self._play_card(grip)
        elif was_selected or not is_tap:  # Otherwise the cards stay selected, as by a tap.
            yield from self._put_down()

    def _select(self, pile: str) -> Iterator[Hit]:
        """The presses that leave a pile selected, whatever is selected now."""
        if self._surface().selected != pile:
            yield from self._put_down()
            yield Hit(LEFT, pile)

    def _put_down(self) -> Iterator[Hit]:
        """End any selection, by a press on the bare table (K16)."""
        surface = self._surface()
        if surface.selected:
            yield Hit(LEFT, surface.elsewhere)


def _grip_at(surface: Surface, button: str, sample: Sample) -> Grip:
    target = surface.at(sample.x, sample.y)
    grip = Grip(surface, button, target, sample.x, sample.y, sample.touch)
    if surface.spread:
        grip.card = surface.spread.card_at(target, sample.y)
        grip.grabbed = surface.spread.grabbed(target, sample.y)
    return grip


def _first_phase(previous_click: Grip | None, grip: Grip) -> Phase:
    """The phase in which a press begins. `previous_click` is given if it makes a double click."""
    if previous_click and _is_echo(previous_click, grip):
        return Phase.ECHO
    if grip.target == grip.surface.slider:
        return Phase.SLIDING
    # A click on a pile only selects it, but one on a lone card may be a move or a refusal.
    may_drag_lone_card = grip.button == LEFT and grip.grabbed and not grip.on_pile
    if grip.touch or grip.plays_card or may_drag_lone_card:
        return Phase.PENDING
    return Phase.CLICKED


def _is_echo(first: Grip, second: Grip) -> bool:
    """Whether the second of two quick presses should be ignored, because the first has changed the
    screen or moved cards. Presses that players repeat on purpose still count."""
    before = first.surface
    now = second.surface
    screen_changed = before.name != now.name
    if screen_changed:
        return True
    if not before.spread or not now.spread:  # There are no cards.
        return False
    if before.spread.same_cards(now.spread):
        return False
    if second.button == RIGHT and second.target in now.piles:
        on_purpose = now.spread.sends_home(second.target)
    elif second.button == MIDDLE:  # It is UNDO wherever it falls.
        undo_key, *_ = UNDO_KEYS  # They all press the same target.
        undo_target = now.keys[undo_key]
        on_purpose = undo_target in now.quick_click_targets
    else:
        on_purpose = second.target in now.quick_click_targets
    return not on_purpose


def _plays_a_card(previous_click: Grip | None, grip: Grip) -> bool:
    """Whether a press should play its card, and leave nothing selected.

    The second left click on a card with somewhere to go does (H6). With the `one_tap` setting on,
    any left click on a pile that has cards does (H8).
    """
    spread = grip.surface.spread
    if not spread or grip.button != LEFT or not grip.on_pile:
        return False
    if grip.surface.one_tap and spread.hand.splits_runs:  # As only today's rules do.
        return bool(spread.board.grabbed(spread.hand, grip.target, grip.y))
    if not previous_click or previous_click.button != LEFT:
        return False
    return previous_click.card == grip.card and grip.obvious_pile is not None


def _has_lost_its_target(grip: Grip, surface: Surface) -> bool:
    """Whether the screen has changed under a grip, so that it no longer holds what it did."""
    if surface.name != grip.surface.name:
        return True
    before = grip.surface.spread
    if grip.card and before and surface.spread and not before.same_cards(surface.spread):
        return True
    if grip.phase is Phase.DRAGGING:
        return grip.on_pile and surface.selected != grip.target
    return surface.at(grip.x, grip.y) != grip.target


def _landing(grip: Grip, surface: Surface) -> Hit | None:
    """The press that sends dragged cards to where they are. If they have hardly moved, none."""
    spread = surface.spread
    hardly_moved = grip.distance <= FINGER_SLOP  # The same limit serves for a mouse.
    if not spread or hardly_moved:
        return None
    card = grip.grabbed[0]
    target = spread.landing(grip.target, card, grip.carried, surface.targets)
    if not target:
        return None
    if spread.hand.splits_runs:  # The hit must say at which card the run is split (H2).
        return Hit(LEFT, target, card)
    return Hit(LEFT, target)
