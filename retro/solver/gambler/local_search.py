"""Local search: find good lines early, by varying whole hands. It proves nothing short of perfect.

A variation takes back a move that had a choice or won a race, with all that depended on it. It
keeps the rest of the hand, and plays on at random. The hands of the kinds least varied so far go
first: favouring the tidiest ones leads into dead ends.
"""

from array import array
from binascii import crc32
from heapq import heappop, heappush
from itertools import permutations
from random import Random
from struct import Struct

from retro.rules.gambler import COLUMNS
from retro.solver.answer import Sliced
from retro.solver.gambler.board import (
    BOX,
    CELLS,
    NEXT,
    WILD,
    Incumbent,
    Move,
    boxes,
    choices,
    in_place,
    make,
)
from retro.solver.gambler.dependencies import MOVE, Dependencies

# A hand waits in the pool as bytes, which the garbage collector need not visit: its place in the
# queue, its cost, opening, number of inherited moves and three kinds, and then its moves.
HEAD = Struct(">IHBH3H")
POOL, SEEN, KINDS = 30_000, 1 << 18, 1 << 16
# A hand's cost. Short hands have the most left in them, and fresh moves the most to vary.
COST, FRESH_MOVE, INHERITED_MOVE, REVISIT = 1 << 15, -3, 1, 72
KINGS = bytes(code % COLUMNS == 12 for code in range(256))
ORDERS = list(permutations(range(4)))

Prefix = tuple[int, bytes]  # A new hand's opening and inherited moves.


class LocalSearch:
    def __init__(self, openings: list[tuple[bytearray, list[Move]]], best: Incumbent) -> None:
        self.openings, self.best = openings, best
        self.random = Random(0).random
        self.pool: list[bytes] = []
        self.seen = array("I", [0]) * SEEN
        self.varied = array("I", [0]) * KINDS  # How many hands of each kind.
        self.stale = 0.0  # The recent share of variations that led nowhere new.

    def run(self) -> Sliced[None]:
        while True:
            for opening, (board, _) in enumerate(self.openings):
                for _ in range(4):
                    self._finish(board.copy(), [], 0, (opening, b""))
                yield None
            while self.pool:
                yield from self._vary(heappop(self.pool))
            self.seen = array("I", [0]) * SEEN  # Chance may lead elsewhere on a second round.

    def _vary(self, hand: bytes) -> Sliced[None]:
        place, cost, opening, inherited, *kinds = HEAD.unpack_from(hand)
        line = hand[HEAD.size :]
        if cost + self._crowding(*kinds) > place:  # Its like have had their turns meanwhile.
            self._queue(cost, opening, inherited, kinds, line)
            return
        for kind in kinds:
            self.varied[kind] += 1
        if inherited:  # Its parent has run the races among those moves, though to other ends.
            self._queue(cost + REVISIT, opening, 0, kinds, line)
        graph = Dependencies(self.openings[opening][0], line, inherited)
        for count, turn in enumerate(sorted(graph.races | graph.forks)):
            if not count % 6:
                yield None
            board, undone = graph.without(turn), graph.moves[turn]
            if self._repeats(crc32(board, undone[0] + 1)):
                continue
            prefix = opening, graph.kept(turn)
            if turn in graph.forks:
                for other in choices(board, undone[0]):
                    if other != undone:
                        make(after := board.copy(), other)
                        self._finish(after, list(other), 0, prefix)
            if turn in graph.races:
                self._finish(board, [], undone[0], prefix)

    def _finish(self, board: bytearray, moves: list[int], held: int, prefix: Prefix) -> None:
        """Play a hand out, and pool it if its end is new."""
        self._play_out(board, moves, held)
        if self._repeats(crc32(board)):
            self.stale += (1 - self.stale) / 512
            return
        self.stale -= self.stale / 512
        opening, inherited = prefix
        line = inherited + bytes(moves)
        # Each card in place ends a pair, but for the deuce and maybe the three of each row.
        if _pairs(board) + 8 > self.best.count and (count := in_place(board)) > self.best.count:
            self.best.count = count
            self.best.moves = [*self.openings[opening][1], *MOVE.iter_unpack(line)]
        old, fresh = len(inherited) // MOVE.size, len(moves) // MOVE.size
        cost = COST + FRESH_MOVE * fresh + INHERITED_MOVE * old
        self._queue(cost, opening, old, _kinds(board), line)
        del self.pool[POOL:]

    def _queue(
        self, cost: int, opening: int, inherited: int, kinds: list[int], line: bytes
    ) -> None:
        place = cost + self._crowding(*kinds)
        heappush(self.pool, HEAD.pack(place, cost, opening, inherited, *kinds) + line)

    def _crowding(self, kings: int, middle: int, right: int) -> int:
        varied = self.varied
        return (
            25 * varied[kings].bit_length()
            + 16 * varied[middle].bit_length()
            + 12 * varied[right].bit_length()
        )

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


def _kinds(board: bytearray) -> list[int]:
    """Ends are alike if their kings lie alike, or their middle columns, or their right ones."""
    kings, middle, right = board.translate(KINGS), board[6::COLUMNS], board[12::COLUMNS]
    return [crc32(kings) % KINDS, crc32(middle) % KINDS, crc32(right, 1) % KINDS]


def _pairs(board: bytearray) -> int:
    """How many cards lie right after the card that calls them."""
    called = int.from_bytes(board.translate(NEXT)[:-1]) ^ int.from_bytes(board[1:])
    return called.to_bytes(CELLS - 1).count(0)
