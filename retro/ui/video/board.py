"""What the engine needs of a table's layout and painter."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from math import cos, sin, tau
from typing import Any, Generic, TypeVar

from retro.formats.settings import Settings
from retro.geometry import Pointer, Rect
from retro.machine.hand import AnyHand, Clicks
from retro.machine.table import AnyTable
from retro.rules.cards import DECK, SUITS, Card, Cards, rank, suit
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, BOX_H, Box, CardAt
from retro.ui.video.palette import GREEN
from retro.ui.video.view import View

H = TypeVar("H", bound=AnyHand)
T = TypeVar("T", bound=AnyTable)

RING_X, RING_Y = 144, 47  # The centre of the winning dance,
RADIUS_X, RADIUS_Y = 130, 32  # and its two radii.
LAP = 900  # Frames that a card takes to go round it.
RIPPLES, RIPPLE_DEPTH = 6, 0.07  # How many there are, and how far they stretch its radius.
RIPPLE_SLOWNESS = 12  # Frames for a ripple to move on by one radian.


class Board(ABC, Generic[H, T]):
    FELT = GREEN
    LABEL = Rect(226, BAR_Y, 58, BOX_H)  # It says which hand is showing (P5).
    ORIGIN = (2, 12)  # Where a deal's cards fly from.
    BANNER_COLUMNS = 39  # A message's second line is wrapped to this many letters.
    HINT_RISE = 9  # A hint's word stands this far above the foot of its cards.
    FIREWORKS = True
    KEYS: Mapping[str, str] = {}
    targets: Mapping[str, Rect]  # The targets that have cards on them.
    piles: Collection[str] = ()  # Those whose cards are selected, and then sent to another.
    quick_click_targets: Collection[str] = ()  # Where a quick second click counts too.

    @abstractmethod
    def boxes(self, table: T) -> list[Box]: ...

    @abstractmethod
    def lay_out(self, hand: H) -> list[CardAt]:
        """Where every card rests, in painting order."""

    @abstractmethod
    def spot(self, hand: H, target: str, card: Card | None = None) -> Rect:
        """The outline of the cards that a press on a target means, or of those from a card on."""

    @abstractmethod
    def paint(self, screen: Image, view: View, table: T) -> None: ...

    @abstractmethod
    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None: ...

    def keys(self, table: T) -> Mapping[str, str]:
        """The game's own keys, and the targets that they press."""
        return self.KEYS

    def caption(self, view: View, hand: H) -> str:
        """Words about the card under the pointer, shown when there is no message."""
        return ""

    def grabbed(self, hand: H, target: str, y: int, /) -> Cards:
        """The cards that a drag from height `y` of a target lifts. By default, none."""
        return ()

    def lifted(self, hand: H, pointer: Pointer | None) -> Cards:
        """The selected cards; or, during a drag, those that it grabbed where it began."""
        if not hand.selected:
            return ()
        if pointer and pointer.drag:
            _, dragged_down = pointer.drag
            return self.grabbed(hand, hand.selected, pointer.y - dragged_down)
        return hand.lift(hand.selected)

    def accepts(self, hand: H, card: Card, source: str, target: str) -> bool:
        """Whether it is a legal move to drag this card from one target to the other."""
        return self.press_for_drop(hand, source, target) is not None and hand.can_drop(card, target)

    def press_for_drop(self, hand: H, source: str, target: str) -> str | None:
        """The press that makes or refuses a drag from one target to the other. None if the cards
        just go back."""
        return target if target in self.piles and target != source else None

    def stops(self, hand: H) -> list[str]:
        """The targets that Tab visits, in order."""
        return list(self.targets)

    def hinted(self, hand: H, clicks: Clicks) -> list[Rect]:
        """The outlines to mark for a hint's clicks."""
        return [self.spot(hand, target) for target in clicks if target in self.targets]

    def to_count(self, hand: H) -> int:
        """How many cards are scored one by one at the end."""
        return 0

    def triumph(self, hand: H) -> bool:
        """Whether the end of the hand is worth a celebration."""
        return hand.over

    def dance(self, home: CardAt, frame: int) -> tuple[float, float]:
        """A card's x and y at this frame of the celebration, in which the whole deck circles in
        suit order on a rippling ring."""
        cards_a_suit = len(DECK) // len(SUITS)
        order = SUITS.index(suit(home.card)) * cards_a_suit + rank(home.card) - 1
        angle = tau * (order / len(DECK) + frame / LAP)
        ripple = 1 + RIPPLE_DEPTH * sin(RIPPLES * angle - frame / RIPPLE_SLOWNESS)
        x = RING_X + RADIUS_X * ripple * cos(angle)
        y = RING_Y + RADIUS_Y * ripple * sin(angle)
        return x, y


AnyBoard = Board[Any, Any]  # For code that serves every game.
