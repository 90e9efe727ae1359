"""From the search's moves to a player's clicks, each one played by the game's own rules."""

from collections import deque

from retro.rules.cards import DEUCE, Card, card_of, rank, suit
from retro.rules.gambler import COLUMNS, LEFTMOST, Position, due, play
from retro.solver.answer import Sliced
from retro.solver.gambler.board import CODE, Move, board_of, make

CARD = {code: card for card, code in CODE.items()}
Seats = dict[int, Card]  # Which deuce belongs in which leftmost cell.


def clicks(position: Position, moves: list[Move]) -> Sliced[tuple[tuple[int, ...], Position]]:
    line = []
    plans = _plans(position, moves)
    for turn, (box, card, _, deuce) in enumerate(moves):
        if deuce or not turn % 16:
            yield None
        if card:
            position = play(position, box)
            line.append(box)
        if deuce:
            for cell in _seating(position, deuce, plans.pop()):
                position = play(position, cell)
                line.append(cell)
    return tuple(line), position


def _plans(position: Position, moves: list[Move]) -> list[Seats]:
    """For each deuce due, last first, the seats that the threes call for until the next one."""
    board = board_of(position)
    for move in moves:
        make(board, move)
    plans = []
    seats = {cell: _deuce_under(board[cell + 1]) for cell in LEFTMOST if _is_three(board[cell + 1])}
    for box, card, _, deuce in reversed(moves):
        if deuce:
            plans.append(seats)
            seats = {}
        if box - 1 in LEFTMOST and _is_three(card):
            seats[box - 1] = _deuce_under(card)
    return plans


def _is_three(code: int) -> bool:
    return code % COLUMNS == 2


def _deuce_under(three: int) -> Card:
    return card_of(DEUCE, suit(CARD[three]))


def _seating(position: Position, newcomer: int, seats: Seats) -> list[int]:
    """The fewest clicks that seat the leftmost deuces. The last one brings in the newcomer."""
    row = {c: card for c in LEFTMOST if (card := position[c]) and rank(card) == DEUCE}
    box, deuce = due(position), position[newcomer]
    assert box is not None and deuce
    deuces = {*row.values(), deuce}
    wishes = {(c, card) for c, card in seats.items() if card in deuces and c in (*row, box)}
    queue: deque[tuple[list[int], int, Seats]] = deque([([], box, row)])
    while True:
        line, box, row = queue.popleft()
        if wishes <= {*row.items(), (box, deuce)}:
            return [*line, newcomer]
        # A deuce that has its seat keeps it, and none goes straight back.
        for cell, card in row.items():
            if (cell, card) not in wishes and (len(line) < 2 or cell != line[-2]):
                rest = {c: other for c, other in row.items() if c != cell}
                queue.append(([*line, cell], cell, rest | {box: card}))
