"""From the search's steps to a player's clicks, each one played by the game's own rules."""

from collections import deque

from retro.rules.cards import DEUCE, Card, rank
from retro.rules.gambler import LEFTMOST, Move, Position, due, play
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import BOX, CARD, NO_DEUCE, THREES, Step, grid_of, make

STEPS_A_SLICE = 16

Deuces = dict[int, Card]  # Deuces by their cells in the leftmost column.


def clicks(position: Position, steps: list[Step]) -> Sliced[tuple[tuple[Move, ...], Position]]:
    """The clicks that make the steps, and the position after them."""
    line = []
    orders = _deuce_orders(position, steps)
    for turn, (box, card, _, deuce) in enumerate(steps):
        if deuce != NO_DEUCE or turn % STEPS_A_SLICE == 0:
            yield None
        if card != BOX:
            position = play(position, box)
            line.append(box)
        if deuce != NO_DEUCE:
            for cell in _arrange_deuces(position, deuce, orders.pop()):
                position = play(position, cell)
                line.append(cell)
    return tuple(line), position


def _deuce_orders(position: Position, steps: list[Step]) -> list[Deuces]:
    """Where the leftmost deuces must lie after each step that brings one in, last step first.

    They must suit every three that follows one of them before the next such step.
    """
    end = grid_of(position)
    for step in steps:
        make(end, step)
    orders = []
    order = {cell: _deuce_before(end[cell + 1]) for cell in LEFTMOST if end[cell + 1] in THREES}
    for box, card, _, deuce in reversed(steps):
        if deuce != NO_DEUCE:
            orders.append(order)
            order = {}
        if card in THREES and box - 1 in LEFTMOST:
            order[box - 1] = _deuce_before(card)
    return orders


def _deuce_before(three: int) -> Card:
    return CARD[three - 1]


def _arrange_deuces(position: Position, stray: int, order: Deuces) -> list[Move]:
    """The fewest clicks that put the leftmost deuces in an order, while a deuce is due.

    The last click brings in the deuce from the cell `stray`.
    """
    box = due(position)
    newcomer = position[stray]
    assert box is not None and newcomer is not None
    column = _leftmost_deuces(position)
    filled = column | {box: newcomer}
    wanted = {
        (cell, deuce)
        for cell, deuce in order.items()
        if cell in filled and deuce in filled.values()
    }
    queue: deque[tuple[list[Move], int, Deuces]] = deque([([], box, column)])
    while True:
        line, box, column = queue.popleft()
        if wanted <= {*column.items(), (box, newcomer)}:
            return [*line, stray]
        for cell, deuce in column.items():
            goes_straight_back = len(line) >= 2 and cell == line[-2]
            if (cell, deuce) not in wanted and not goes_straight_back:
                after = column | {box: deuce}
                del after[cell]
                queue.append(([*line, cell], cell, after))


def _leftmost_deuces(position: Position) -> Deuces:
    cards = {cell: position[cell] for cell in LEFTMOST}
    return {cell: card for cell, card in cards.items() if card and rank(card) == DEUCE}
