"""Which moves of a finished hand depend on which, and where it could have gone otherwise.

Most moves of different boxes can be made in either order. Two race when one takes away the card
to the left of the other's box.
"""

from struct import Struct

from retro.rules.gambler import COLUMNS, LEFTMOST
from retro.solver.gambler.board import BOX, CELLS, NEXT, WILD, make

MOVE = Struct("4B")


class Dependencies:
    def __init__(self, start: bytearray, line: bytes, skip: int) -> None:
        """Play the line. Races and choices that lie within its first `skip` turns go unlisted."""
        self.line, self.moves = line, list(MOVE.iter_unpack(line))
        self.end = board = start.copy()
        self.races: set[int] = set()  # The turns that won a race.
        self.forks: set[int] = set()  # The turns that chose a deuce or a three.
        self.pasts: list[int] = []  # The turns on which each turn depends, one bit a turn.
        self.replaced: dict[int, list[tuple[int, int]]] = {}  # What each fork overwrote.
        causes = [0] * CELLS  # The turns on which each cell's content depends.
        rivals = [0] * CELLS  # The turns that would go otherwise, had this cell emptied first.
        for turn, (box, card, source, deuce) in enumerate(self.moves):
            bit = 1 << turn
            past = bit | causes[box] | causes[box - 1] | causes[source]
            if deuce or board[box - 1] == WILD:
                cells = (box, source, deuce, *LEFTMOST) if deuce else (box, source, box - 1)
                self.replaced[turn] = [(cell, board[cell]) for cell in cells]
                for cell in cells:
                    past |= causes[cell]
                for cell in cells:
                    causes[cell] = past
                card, source = board[deuce or source], make(board, self.moves[turn])
                if turn >= skip:
                    self.forks.add(turn)
                if not skip:  # Its races for the leftmost column pass for causes above.
                    self.races.add(turn)
            else:
                board[box], board[source] = card, BOX
                causes[box] = causes[source] = past
            self.pasts.append(past)
            if turn >= skip and (rival := rivals[source] & ~past):
                self.races.add(rival.bit_length() - 1)
                self.races.add((rival & -rival).bit_length() - 1)
            rivals[source] = 0
            rivals[box - 1] |= bit
            if NEXT[card] and (right := source + 1) % COLUMNS:
                if board[right]:
                    rivals[right] |= bit
                elif turn >= skip:
                    self.races.add(turn)

    def without(self, turn: int) -> bytearray:
        """The board if a turn, and every turn that depends on it, had not been played."""
        board, bit, pasts = self.end.copy(), 1 << turn, self.pasts
        for later in range(len(pasts) - 1, turn - 1, -1):
            if pasts[later] & bit:
                if later in self.replaced:
                    for cell, card in self.replaced[later]:
                        board[cell] = card
                else:
                    box, card, source, _ = self.moves[later]
                    board[box], board[source] = BOX, card
        return board

    def kept(self, turn: int) -> bytes:
        """The line that leads to that board."""
        line, bit, size = self.line, 1 << turn, MOVE.size
        later = enumerate(self.pasts[turn:], turn)
        rest = [line[size * at : size * at + size] for at, past in later if not past & bit]
        return line[: size * turn] + b"".join(rest)
