"""Which card a gesture is on, and where it would go."""

from collections.abc import Mapping
from typing import NamedTuple

from retro.geometry import Offset, Rect
from retro.machine.hand import RIGHT, AnyHand
from retro.rules.cards import Card, Cards
from retro.ui.video.atlas import CARD_H
from retro.ui.video.board import AnyBoard

SLIVER = 1 / 6  # Of a card. It plainly overlaps only what it covers with this much of itself.


class Spread(NamedTuple):
    """A hand's cards as they lie on its board."""

    board: AnyBoard
    hand: AnyHand

    def same_cards(self, other: "Spread") -> bool:
        """Whether the cards lie the same in both, and the hand is over in both or in neither."""
        return self.hand.position == other.hand.position and self.hand.over == other.hand.over

    def card_at(self, target: str, y: int) -> Card | None:
        """The card whose face or back shows at this height of a target."""
        area = self.board.targets.get(target)
        if not area:
            return None
        for laid in reversed(self.board.lay_out(self.hand)):
            if area.holds(laid.x, laid.y) and laid.y <= y < laid.y + CARD_H:
                return laid.card
        return None

    def grabbed(self, target: str, y: int) -> Cards:
        """The cards that a drag from this height of a target lifts. There are none unless the card
        that shows there is among them (K22)."""
        card = self.card_at(target, y)
        if not card:
            return ()
        cards = self.board.grabbed(self.hand, target, y)
        return cards if card in cards else ()

    def sends_home(self, pile: str) -> bool:
        """Whether a right click on a pile, which sends a card to its foundation, would move one."""
        after = self.hand.press(RIGHT, pile).after
        return not self.same_cards(self._replace(hand=after))

    def landing(
        self, source: str, card: Card, carried: Offset, targets: Mapping[str, Rect]
    ) -> str | None:
        """The target to press for a card that is dropped, once `carried` so far from `source`.

        It is meant for the most overlapped target that accepts it, not counting slivers, or else
        for whichever it overlaps most (K19). With nothing to press, the card goes back.
        """
        at_rest = self.board.spot(self.hand, source, card)
        dropped = at_rest._replace(h=min(at_rest.h, CARD_H)).moved(carried)  # Less any cards on it.
        overlaps = {target: dropped.overlap(rect) for target, rect in targets.items()}
        touched = [target for target, overlap in overlaps.items() if overlap]
        touched.sort(key=lambda target: overlaps[target], reverse=True)
        for target in touched:
            is_plain = overlaps[target] >= SLIVER * dropped.w * dropped.h
            if is_plain and self.board.accepts(self.hand, card, source, target):
                return self.board.press_for_drop(self.hand, source, target)
        return self.board.press_for_drop(self.hand, source, touched[0]) if touched else None
