"""Find good lines early, by varying whole hands. This search proves nothing short of perfect.

A variation takes back a move that had a choice or won a race, with all that depended on it. It
keeps the rest of the hand, and plays on at random.
"""

from array import array
from binascii import crc32
from heapq import heappop, heappush
from itertools import permutations
from random import Random
from struct import Struct

from retro.rules.gambler import COLUMNS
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
from retro.solver.rows.study import MOVE, Study

# A hand waits in the pool as bytes, which the garbage collector need not visit: its place in the
# queue, generation, opening and number of inherited moves, and then its moves.
HEAD = Struct(">IHBH")
POOL, SEEN = 30_000, 1 << 18
# A hand's promise. Fresh moves raise it and generations lower it, to keep the pool varied.
PAIR, FRESH_MOVE, GENERATION, REVISIT, LAST = 4, 1, 6, 32, 1 << 20
ORDERS = list(permutations(range(4)))

Heritage = tuple[int, int, bytes]  # A new hand's generation, opening and inherited moves.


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
                    self._finish(board.copy(), [], 0, (0, opening, b""))
                yield None
            while self.pool:
                yield from self._vary(heappop(self.pool))
            self.seen = array("I", [0]) * SEEN  # Chance may lead elsewhere on a second round.

    def _vary(self, hand: bytes) -> Sliced[None]:
        place, generation, opening, inherited = HEAD.unpack_from(hand)
        line = hand[HEAD.size :]
        if inherited:  # Its parent has run the races among those moves, though to other ends.
            heappush(self.pool, HEAD.pack(place + REVISIT, generation, opening, 0) + line)
        study = Study(self.openings[opening][0], line, inherited)
        for count, turn in enumerate(sorted(study.races | study.forks)):
            if not count % 6:
                yield None
            board, undone = study.without(turn), study.moves[turn]
            if self._repeats(crc32(board, undone[0] + 1)):
                continue
            heritage = min(generation + 1, 9999), opening, study.kept(turn)
            if turn in study.forks:
                for other in choices(board, undone[0]):
                    if other != undone:
                        make(after := board.copy(), other)
                        self._finish(after, list(other), 0, heritage)
            if turn in study.races:
                self._finish(board, [], undone[0], heritage)

    def _finish(self, board: bytearray, moves: list[int], held: int, heritage: Heritage) -> None:
        """Play a hand out, and pool it if its end is new."""
        self._play_out(board, moves, held)
        if self._repeats(crc32(board)):
            self.stale += (1 - self.stale) / 512
            return
        self.stale -= self.stale / 512
        generation, opening, inherited = heritage
        line = inherited + bytes(moves)
        pairs = _pairs(board)
        # Each card in place ends a pair, but for the deuce and maybe the three of each row.
        if pairs + 8 > self.record.count and (count := in_place(board)) > self.record.count:
            self.record.count = count
            self.record.moves = [*self.openings[opening][1], *MOVE.iter_unpack(line)]
        promise = PAIR * pairs + FRESH_MOVE * len(moves) // 4 - GENERATION * generation
        head = HEAD.pack(LAST - promise, generation, opening, len(inherited) // MOVE.size)
        heappush(self.pool, head + line)
        del self.pool[POOL:]

    def _play_out(self, board: bytearray, moves: list[int], held: int) -> None:
        """Run each box as far as it goes. The `held` one waits for the others to disturb it."""
        random, find = self.random, board.find
        waiting, cells = board[held - 1], boxes(board)
        order = ORDERS[int(random() * len(ORDERS))]
        while True:
            before = len(moves)
            for slot in order:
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
                cells[slot] = box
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


def _pairs(board: bytearray) -> int:
    """How many cards lie right after the card that calls them."""
    called = int.from_bytes(board.translate(NEXT)[:-1]) ^ int.from_bytes(board[1:])
    return called.to_bytes(CELLS - 1).count(0)
