"""From the search's steps to a player's clicks, each one played by the game's own rules.

While a deuce is due, clicks can also move the other leftmost deuces from row to row. The search
does not say how: it lets any three follow any of them. This file works out which deuce must be in
which row for those threes, and adds the clicks that put it there.
"""

from collections import deque

from retro.rules.cards import DEUCE, Card, rank
from retro.rules.gambler import LEFTMOST, Move, Position, due, play
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import BOX, CARD, NO_DEUCE, THREES, Step, grid_of, make

STEPS_A_SLICE = 16

Deuces = dict[int, Card]  # Deuces by their cells in the leftmost column.


def clicks(position: Position, steps: list[Step]) -> Sliced[tuple[tuple[Move, ...], Position]]:
    """Turn steps into clicks, playing each. Returns the clicks and the position after them."""
    line = []
    needed_deuces = _needed_deuces(position, steps)
    for turn, (box, card, _, deuce_cell) in enumerate(steps):
        moves_a_card = card != BOX  # If not, the step only brings in a deuce that was due already.
        brings_in_a_deuce = deuce_cell != NO_DEUCE
        if brings_in_a_deuce or turn % STEPS_A_SLICE == 0:
            yield None
        if moves_a_card:
            position = play(position, box)
            line.append(box)
        if brings_in_a_deuce:
            for cell in _arrange_deuces(position, deuce_cell, needed_deuces.pop()):
                position = play(position, cell)
                line.append(cell)
    return tuple(line), position


def _needed_deuces(position: Position, steps: list[Step]) -> list[Deuces]:
    """For each step that brings a deuce to the leftmost column, a map of which deuce must then be
    in which leftmost cell. The list begins with the last such step.

    A cell needs a certain deuce if that deuce's three is put beside it before the next such step,
    or, for the last such step, if the three is beside it at the end.
    """
    end = grid_of(position)
    for step in steps:
        make(end, step)
    needed = {cell: _deuce_before(end[cell + 1]) for cell in LEFTMOST if end[cell + 1] in THREES}
    last_first = []
    for box, card, _, deuce_cell in reversed(steps):
        brings_in_a_deuce = deuce_cell != NO_DEUCE
        if brings_in_a_deuce:
            last_first.append(needed)
            needed = {}
        left_of_box = box - 1
        if card in THREES and left_of_box in LEFTMOST:
            needed[left_of_box] = _deuce_before(card)
    return last_first


def _deuce_before(three: int) -> Card:
    """The deuce of the same suit as the three with this code."""
    return CARD[three - 1]


def _arrange_deuces(position: Position, deuce_cell: int, needed: Deuces) -> list[Move]:
    """The fewest clicks that put the `needed` deuces in their leftmost cells, while a deuce is due.

    It searches breadth first. Each click moves a leftmost deuce into the empty leftmost cell. The
    last click instead brings in the deuce from `deuce_cell`.
    """
    first_box = due(position)
    newcomer = position[deuce_cell]
    assert first_box is not None and newcomer is not None
    first_column = _leftmost_deuces(position)
    filled = first_column | {first_box: newcomer}
    # Only the needs that these deuces, in these cells, can meet.
    wanted = {
        (cell, deuce)
        for cell, deuce in needed.items()
        if cell in filled and deuce in filled.values()
    }
    queue: deque[tuple[list[Move], int, Deuces]] = deque([([], first_box, first_column)])
    while True:
        line, box, column = queue.popleft()
        with_newcomer = {*column.items(), (box, newcomer)}
        if wanted.issubset(with_newcomer):
            return [*line, deuce_cell]
        for cell, deuce in column.items():
            # The latest click moved a deuce into the cell of the click before it, `line[-2]`.
            has_just_moved = len(line) >= 2 and cell == line[-2]
            if (cell, deuce) not in wanted and not has_just_moved:
                after = column | {box: deuce}
                del after[cell]
                queue.append(([*line, cell], cell, after))


def _leftmost_deuces(position: Position) -> Deuces:
    cards = {cell: position[cell] for cell in LEFTMOST}
    return {cell: card for cell, card in cards.items() if card and rank(card) == DEUCE}
