"""A Gambler's position as 52 bytes, with the order of the leftmost deuces left open.

While a deuce is due, clicks can put the leftmost deuces in any order (G10), and the order matters
only once a three follows one of them. So they all turn WILD, and each takes its suit when a three
comes. That spares a search up to 24 copies of everything that follows.
"""

from collections.abc import Iterator

from retro.rules.cards import ACE, DECK, SUITS, rank, suit
from retro.rules.gambler import COLUMNS, LEFTMOST, ROWS, Position

CODE = {card: COLUMNS * SUITS.index(suit(card)) + rank(card) - ACE for card in DECK}
CELLS = ROWS * COLUMNS
BOX, WILD = 0, CELLS + 1
DEUCES = range(1, CELLS, COLUMNS)
# The card that each card calls into a box on its right: none for a king or a box.
NEXT = bytes(
    WILD if code == WILD else code + 1 if code < CELLS and 0 < code % COLUMNS < 12 else 0
    for code in range(256)
)

# A box, the card that fills it, that card's cell, and the cell of the deuce then due, or 0.
Move = tuple[int, int, int, int]


def board_of(position: Position) -> bytearray:
    return bytearray(CODE[card] if card else BOX for card in position)


def boxes(board: bytearray) -> list[int]:
    first = board.find(BOX)
    second = board.find(BOX, first + 1)
    return [first, second, board.find(BOX, second + 1), board.rfind(BOX)]


def openings(board: bytearray) -> Iterator[tuple[bytearray, list[Move]]]:
    """Each way to fill the leftmost boxes, by moves that bring a deuce and no other card."""
    due = [cell for cell in LEFTMOST if board[cell] == BOX]
    if not due:
        yield board, []
        return
    for deuce in _stray_deuces(board):
        after, move = board.copy(), (due[-1], BOX, due[-1], deuce)
        make(after, move)
        for opened, moves in openings(after):
            yield opened, [move, *moves]


def choices(board: bytearray, box: int) -> list[Move]:
    """The moves into a box that is not leftmost."""
    called = NEXT[board[box - 1]]
    if not called:
        return []
    moves = []
    for card in [d + 1 for d in DEUCES if d not in board] if called == WILD else (called,):
        source = board.find(card)
        if source % COLUMNS:
            moves.append((box, card, source, 0))
        else:
            moves += [(box, card, source, deuce) for deuce in _stray_deuces(board)]
    return moves


def make(board: bytearray, move: Move) -> int:
    """Make a move, and tell where it leaves a box."""
    box, card, source, deuce = move
    board[box], board[source] = card, BOX
    if not deuce:
        if board[box - 1] == WILD:
            board[box - 1] = card - 1
        return source
    board[deuce] = BOX
    for cell in LEFTMOST:
        if cell == source or board[cell] in DEUCES:
            board[cell] = WILD
    return deuce


def in_place(board: bytearray) -> int:
    """How many cards are in place, with each WILD deuce of the suit that pays best."""
    count = 0
    for start in LEFTMOST:
        card, follower = board[start], board[start + 1]
        if card == WILD:
            card = follower - 1
            if card not in DEUCES or card in board:
                count += 1
                continue
        if card in DEUCES:
            run = 1
            while run < COLUMNS - 1 and board[start + run] == card + run:
                run += 1
            count += run
    return count


def _stray_deuces(board: bytearray) -> list[int]:
    return [cell for cell in map(board.find, DEUCES) if cell > 0 and cell % COLUMNS]


class Incumbent:
    """The best finished hand so far."""

    def __init__(self) -> None:
        self.count = -1
        self.moves: list[Move] = []
