"""Par: what a careful player makes of a position, looking three moves ahead."""

from functools import reduce

from retro.rules.gambler import (
    LEFTMOST,
    Move,
    Position,
    due,
    in_place,
    live_boxes,
    payout,
    play,
    routes,
)
from retro.solver.answer import Sliced

DEPTH = 3
# The merit of a position counts a point for each card in place, and these for each live box.
LIVE_BOX = 2
BOX_THAT_PLACES_A_CARD = 3


def par(position: Position) -> Sliced[tuple[Move, ...]]:
    """The careful player's line to the end of the hand."""
    line = []
    options = moves(position)
    while options:
        outlooks = {}
        for move in options:
            outlooks[move] = yield from _outlook(play(position, move), DEPTH - 1)
        best = max(outlooks, key=lambda move: outlooks[move])
        line.append(best)
        position = play(position, best)
        options = moves(position)
    return tuple(line)


def par_payout(position: Position) -> Sliced[int]:
    """The dollars that the careful player makes."""
    line = yield from par(position)
    return payout(reduce(play, line, position))


def moves(position: Position) -> list[Move]:
    """The legal clicks, less those on a leftmost deuce, which could go round for ever."""
    if due(position) is None:
        return live_boxes(position)
    return [cell for cell in routes(position) if cell not in LEFTMOST]


def _outlook(position: Position, depth: int) -> Sliced[tuple[int, ...]]:
    """Look `depth` moves ahead, and return the merit of each position on the best line, last first.

    So when outlooks are compared, the final merit decides, and earlier ones break ties.
    """
    merit = _merit(position)
    outlooks = []
    if depth > 0:
        yield None
        for move in moves(position):
            outlook = yield from _outlook(play(position, move), depth - 1)
            outlooks.append(outlook)
    if_the_hand_is_over = (merit,) * depth
    return (*max(outlooks, default=if_the_hand_is_over), merit)


def _merit(position: Position) -> int:
    """A point for each card in place, and more for each box that can still be filled."""
    placed = in_place(position)
    merit = len(placed)
    for box in live_boxes(position):
        places_a_card = box in LEFTMOST or box - 1 in placed
        merit += BOX_THAT_PLACES_A_CARD if places_a_card else LIVE_BOX
    return merit
