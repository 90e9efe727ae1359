"""The pointer aid: what the card or box under the pointer has to do with the rest."""

from typing import NamedTuple

from retro.games.gambler.clicks import CELLS, GamblerHand
from retro.rules import gambler as rules
from retro.rules.cards import DEUCE, Card, card_of, rank, suit
from retro.ui.video.view import View


class Route(NamedTuple):
    """The cells that a move takes a card from, and to."""

    source: int
    box: int

    @property
    def click(self) -> rules.Move:
        """A leftmost box is filled by a click on the deuce (G3), and any other by one on itself."""
        return self.source if self.box in rules.LEFTMOST else self.box


def legal_routes(hand: GamblerHand) -> list[Route]:
    if hand.over:
        return []
    return [Route(*route) for route in rules.routes(hand.position).values()]


def pointed_route(view: View, hand: GamblerHand) -> Route | None:
    """The move that the cell under the pointer is part of, if it is part of exactly one."""
    cell = _pointed_cell(view, hand)
    if cell is None:
        return None
    found = [route for route in legal_routes(hand) if cell in route]
    return found[0] if len(found) == 1 else None


def leader(view: View, hand: GamblerHand) -> Card | None:
    """The next lower card in suit than the one under the pointer. None if that is a deuce or no
    card, or if the aid is not showing."""
    cell = _pointed_cell(view, hand)
    card = None if cell is None else hand.position[cell]
    if not card or rank(card) == DEUCE:
        return None
    return card_of(rank(card) - 1, suit(card))


def leaves_dead_box(position: rules.Position, route: Route) -> bool:
    """Whether no card could go into the cell that this move empties."""
    after_move = rules.play(position, route.click)
    return route.source not in rules.live_boxes(after_move)


def _pointed_cell(view: View, hand: GamblerHand) -> int | None:
    """The cell under the pointer, for as long as the aid is on and the hand is not over."""
    if view.settings.aids and not hand.over and view.hover in CELLS:
        return CELLS.index(view.hover)
    return None
