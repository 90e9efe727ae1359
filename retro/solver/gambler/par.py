"""Par: what a careful player makes of a position, looking three moves ahead."""

from retro.rules.gambler import LEFTMOST, Move, Position, due, in_place, live_boxes, play, routes
from retro.solver.answer import Sliced

DEPTH = 3


def par(position: Position) -> Sliced[tuple[Move, ...]]:
    """The player's line to the end of the hand."""
    line = []
    while options := moves(position):
        worth = {}
        for cell in options:
            worth[cell] = yield from _foresee(play(position, cell), DEPTH - 1)
        line.append(max(options, key=worth.__getitem__))
        position = play(position, line[-1])
    return tuple(line)


def moves(position: Position) -> list[Move]:
    """The legal clicks, less those on a leftmost deuce, which could go round for ever."""
    return [cell for cell in routes(position) if due(position) is None or cell not in LEFTMOST]


def _foresee(position: Position, depth: int) -> Sliced[tuple[int, ...]]:
    """The worth of the best position so many moves on, and then of those on the way to it."""
    best: tuple[int, ...] = ()
    if depth:
        yield None
        for cell in moves(position):
            best = max(best, (yield from _foresee(play(position, cell), depth - 1)))
    worth = _worth(position)
    return (*(best or (worth,) * depth), worth)


def _worth(position: Position) -> int:
    """A point for each card in place, two for each live box, and one more if it would place one."""
    placed, boxes = in_place(position), live_boxes(position)
    return len(placed) + sum(2 + (box in LEFTMOST or box - 1 in placed) for box in boxes)
