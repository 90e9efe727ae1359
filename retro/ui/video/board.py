"""What the engine needs of a table's layout and painter."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from math import cos, sin, tau
from typing import Any

from retro.formats.settings import Settings
from retro.geometry import Rect
from retro.machine.hand import Hand
from retro.rules.cards import DECK, Card, Cards
from retro.ui.video.ink import Image
from retro.ui.video.layout import Box, Placed
from retro.ui.video.palette import GREEN
from retro.ui.video.view import View


class Board(ABC):
    FELT, STATUS_X = GREEN, 255  # The second is the middle of the deal number.
    ORIGIN = (2, 12)  # Where a deal's cards fly from.
    FIREWORKS = True
    KEYS: Mapping[str, str] = {}
    places: Mapping[str, Rect]
    piles: Collection[str] = ()  # The places that cards are dragged from and to.
    repeats: Collection[str] = ()  # The places that are made for quick clicks.

    @abstractmethod
    def boxes(self, table: Any) -> list[Box]: ...

    @abstractmethod
    def place(self, hand: Hand) -> list[Placed]:
        """Every card, in painting order."""

    @abstractmethod
    def spot(self, hand: Hand, target: str, card: Card | None = None) -> Rect:
        """The cards that a press on a place is about, or those from one card on."""

    @abstractmethod
    def paint(self, screen: Image, view: View, table: Any) -> None: ...

    @abstractmethod
    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None: ...

    def keys(self, table: Any) -> Mapping[str, str]:
        return self.KEYS

    def caption(self, view: View, hand: Hand) -> str:
        """What the message line says of the place under the pointer, if it has nothing else."""
        return ""

    def grabbed(self, hand: Hand, pile: str, y: int) -> Cards:
        """The cards that a grip at this height would lift."""
        return ()

    def stops(self, hand: Hand) -> list[str]:
        """Where Tab goes."""
        return list(self.places)

    def hinted(self, hand: Hand, clicks: tuple[str, ...]) -> list[Rect]:
        return [self.spot(hand, target) for target in clicks if target in self.places]

    def to_count(self, hand: Hand) -> int:
        """How many cards are scored one by one at the end."""
        return 0

    def triumph(self, hand: Hand) -> bool:
        return hand.over

    def dance(self, home: Placed, frame: int) -> tuple[float, float]:
        """The deck circles the screen in suits, kings first, and the ring ripples."""
        at = DECK.index(home.card)
        turn = tau * ((at % 4 * 13 + at // 4) / 52 + frame / 900)
        ripple = 1 + 0.07 * sin(6 * turn - frame / 12)
        return 144 + 130 * ripple * cos(turn), 47 + 32 * ripple * sin(turn)
