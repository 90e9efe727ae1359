"""Which card a gesture is on, and where it would go.

A target is anything that can be pressed, and a pile is a target that cards are dragged from and to.
A `y` is a height on the screen. RIGHT is the right mouse button, which sends a card home.
"""

from collections.abc import Mapping
from typing import NamedTuple

from retro.geometry import Offset, Rect
from retro.machine.hand import RIGHT, AnyHand
from retro.rules.cards import Card
from retro.ui.video.atlas import CARD_H, CARD_W
from retro.ui.video.board import AnyBoard

PLAIN_OVERLAP = CARD_W * CARD_H // 6  # In pixels. Less of a card than this is only a sliver.


class Spread(NamedTuple):
    """A hand's cards as they lie on its board."""

    board: AnyBoard
    hand: AnyHand

    def same_cards(self, other: "Spread") -> bool:
        """Whether the cards lie the same in both, and the hand is over in both or in neither."""
        return self.hand.position == other.hand.position and self.hand.over == other.hand.over

    def grabbed(self, pile: str, y: int) -> Card | None:
        """The card that a drag from this height of a pile would lift, with any that lie on it."""
        cards = self.board.grabbed(self.hand, pile, y)
        return cards[0] if cards else None

    def clicked(self, target: str, y: int) -> Card | None:
        """The card at this height of a target, unless it is face down or cannot be picked up."""
        if target not in self.board.piles:
            return None
        face_up_cards = self.board.spot(self.hand, target)
        if y < face_up_cards.y:  # Above them, any card is face down or covered.
            return None
        return self.grabbed(target, y)

    def obvious_pile(self, target: str, y: int) -> str | None:
        """Where a double click sends the card at this height of a target, if anywhere (H6)."""
        card = self.clicked(target, y)
        return self.hand.obvious_target(target, card) if card else None

    def takes_selection(self, target: str) -> bool:
        """Whether a click on a target would move selected cards there."""
        selected = self.hand.selected
        return selected is not None and self.hand.legal_move((selected, target)) is not None

    def sends_home(self, pile: str) -> bool:
        """Whether a right click on a pile, which sends a card to its foundation, would move one."""
        after = self.hand.press(RIGHT, pile).after
        return not self.same_cards(self._replace(hand=after))

    def landing(
        self, source: str, card: Card, carried: Offset, targets: Mapping[str, Rect]
    ) -> str | None:
        """The pile that a card is dropped on, once it has been `carried` so far from `source`
        (K19).

        The first choice is the most overlapped of the piles that accept the card, not counting
        slivers. Next is whichever target it overlaps most, if that is another pile. Otherwise it is
        None, and the card goes back.
        """
        at_rest = self.board.spot(self.hand, source, card)
        dropped = Rect(at_rest.x, at_rest.y, CARD_W, CARD_H).moved(carried)
        overlaps = {target: dropped.overlap(rect) for target, rect in targets.items()}
        touched = [target for target, overlap in overlaps.items() if overlap]
        touched.sort(key=lambda target: overlaps[target], reverse=True)
        other_piles = [pile for pile in touched if pile in self.board.piles and pile != source]
        for target in other_piles:
            if overlaps[target] >= PLAIN_OVERLAP and self.hand.can_drop(card, target):
                return target
        if touched and touched[0] in other_piles:
            return touched[0]
        return None
