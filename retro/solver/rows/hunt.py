"""Find good lines early, by varying whole hands. This search proves nothing short of perfect.

Most moves of different boxes can be made in either order. Two race when one takes away the card
to the left of the other's box. A variation takes back one side of a race, with all that depended
on it, keeps the rest of the hand, and plays on at random.
"""

from array import array
from binascii import crc32
from heapq import heappop, heappush
from itertools import permutations
from random import Random
from struct import Struct

from retro.rules.gambler import COLUMNS, LEFTMOST
from retro.solver.answer import Sliced
from retro.solver.rows.board import (
    BOX,
    CELLS,
    NEXT,
    WILD,
    Move,
    Record,
    boxes,
    choices,
    in_place,
    make,
)

# A hand waits in the pool as bytes, which the garbage collector need not visit: its place in the
# queue, generation, opening and number of inherited moves, and then its moves.
HEAD, MOVE = Struct(">IHBH"), Struct("4B")
POOL, SEEN = 30_000, 1 << 18
# A hand's promise. Fresh moves raise it and generations lower it, to keep the pool varied.
PAIR, FRESH_MOVE, GENERATION, REVISIT, LAST = 4, 1, 6, 32, 1 << 20
ORDERS = list(permutations(range(4)))

Effect = tuple[int, int, int, bytes]  # Cells read or written, cells written, board XOR, move.


class Hunt:
    def __init__(self, openings: list[tuple[bytearray, list[Move]]], record: Record) -> None:
        self.openings, self.record = openings, record
        self.random = Random(0).random
        self.pool: list[bytes] = []
        self.seen = array("I", [0]) * SEEN
        self.stale = 0.0  # The recent share of variations that led nowhere new.

    def run(self) -> Sliced[None]:
        while True:
            for opening, (board, _) in enumerate(self.openings):
                for _ in range(8):
                    self._finish(board.copy(), [], 0, (0, opening, []))
                yield None
            while self.pool:
                yield from self._vary(heappop(self.pool))

    def _vary(self, hand: bytes) -> Sliced[None]:
        place, generation, opening, inherited = HEAD.unpack_from(hand)
        line = hand[HEAD.size :]
        if inherited:  # Its parent has run the races among those moves, though to other ends.
            heappush(self.pool, HEAD.pack(place + REVISIT, generation, opening, 0) + line)
        board = self.openings[opening][0].copy()
        effects, races, forks = _study(board, line, inherited)
        end = int.from_bytes(board, "little")
        for count, turn in enumerate(sorted(races | forks)):
            if not count % 6:
                yield None
            kept, cells, dirty = [], end, effects[turn][1]
            for touched, written, change, move in effects[turn:]:
                if touched & dirty:
                    dirty |= written
                    cells ^= change
                else:
                    kept.append(move)
            board = bytearray(cells.to_bytes(CELLS, "little"))
            undone = MOVE.unpack(effects[turn][3])
            if self._repeats(crc32(board, undone[0] + 1)):
                continue
            heritage = min(generation + 1, 9999), opening, [line[: MOVE.size * turn], *kept]
            if turn in forks:
                for other in choices(board, undone[0]):
                    if other != undone:
                        make(after := board.copy(), other)
                        self._finish(after, list(other), 0, heritage)
            if turn in races:
                self._finish(board, [], undone[0], heritage)

    def _finish(
        self, board: bytearray, moves: list[int], held: int, heritage: tuple[int, int, list[bytes]]
    ) -> None:
        """Play a hand out, and pool it if its end is new."""
        self._play_out(board, moves, held)
        if self._repeats(crc32(board)):
            self.stale += (1 - self.stale) / 512
            return
        self.stale -= self.stale / 512
        generation, opening, kept = heritage
        inherited = b"".join(kept)
        line = inherited + bytes(moves)
        if (count := in_place(board)) > self.record.count:
            self.record.count = count
            self.record.moves = [*self.openings[opening][1], *MOVE.iter_unpack(line)]
        promise = PAIR * _pairs(board) + FRESH_MOVE * len(moves) // 4 - GENERATION * generation
        head = HEAD.pack(LAST - promise, generation, opening, len(inherited) // MOVE.size)
        heappush(self.pool, head + line)
        del self.pool[POOL:]

    def _play_out(self, board: bytearray, moves: list[int], held: int) -> None:
        """Run each box as far as it goes. The `held` one waits for the others to disturb it."""
        random, find = self.random, board.find
        waiting = board[held - 1]
        while True:
            before, cells = len(moves), boxes(board)
            for slot in ORDERS[int(random() * len(ORDERS))]:
                box = cells[slot]
                while (card := NEXT[board[box - 1]]) and (box != held or board[box - 1] != waiting):
                    if card != WILD and (source := find(card)) % COLUMNS:
                        board[box], board[source] = card, BOX
                        moves += box, card, source, 0
                        box = source
                    else:
                        options = choices(board, box)
                        moves += (move := options[int(random() * len(options))])
                        box = make(board, move)
            if len(moves) == before:
                if not held:
                    return
                held = 0

    def _repeats(self, checksum: int) -> bool:
        """A wrong answer here costs only a variation."""
        if self.seen[checksum % SEEN] == checksum:
            return True
        self.seen[checksum % SEEN] = checksum
        return False


def _study(
    board: bytearray, line: bytes, inherited: int
) -> tuple[list[Effect], set[int], set[int]]:
    """Play a line. Tell each move's effect, the turns that won a race, and those with a choice."""
    effects, races, forks = [], set(), set()
    causes = [0] * CELLS  # The turns on which each cell's content depends, one bit a turn.
    rivals = [0] * (CELLS + 1)  # The turns that would go otherwise, had this cell emptied first.
    for turn, move in enumerate(MOVE.iter_unpack(line)):
        box, card, source, deuce = move
        past = 1 << turn | causes[box] | causes[box - 1] | causes[source]
        if deuce or board[box - 1] == WILD:
            before = int.from_bytes(board, "little")
            card, vacated = board[deuce or source], make(board, move)
            change = before ^ int.from_bytes(board, "little")
            cells = (box, source, deuce, *LEFTMOST) if deuce else (box, source, box - 1)
            written = 0
            for cell in cells:
                past |= causes[cell]
                written |= 1 << cell
            for cell in cells:
                causes[cell] = past
            if turn >= inherited:
                forks.add(turn)
        else:
            board[box], board[source], vacated = card, BOX, source
            change, written = card << 8 * box | card << 8 * source, 1 << box | 1 << source
            causes[box] = causes[source] = past
        effects.append((written | 1 << box - 1, written, change, line[4 * turn : 4 * turn + 4]))
        if turn >= inherited and (rival := rivals[vacated] & ~past):
            races.add(rival.bit_length() - 1)
            races.add((rival & -rival).bit_length() - 1)
        rivals[vacated] = 0
        rivals[box - 1] |= 1 << turn
        if NEXT[card] and (vacated + 1) % COLUMNS:
            if board[vacated + 1] or vacated + 1 == box:
                rivals[vacated + 1] |= 1 << turn
            elif turn >= inherited:
                races.add(turn)
    return effects, races, forks


def _pairs(board: bytearray) -> int:
    """How many cards lie right after the card that calls them."""
    called = int.from_bytes(board.translate(NEXT)[:-1]) ^ int.from_bytes(board[1:])
    return called.to_bytes(CELLS - 1).count(0)
