"""Local search: find good lines early, by varying whole hands. It proves nothing short of perfect.

- An end is a finished grid. Turns, forks and races are those of dependencies.py.
- A variation takes back a fork, or a step that won a race, with all that depended on it. It
  inherits the other steps of the hand, and plays fresh ones at random.
- Hands wait in a pool to be varied, lowest priority first. That is a cost for the hand's steps,
  plus its crowding: how many hands of its kinds have been varied. A kind is a group of hands with
  similar ends. Favouring the tidiest hands instead leads into dead ends.
"""

from array import array
from heapq import heappop, heappush
from itertools import permutations
from random import Random
from struct import Struct
from zlib import crc32

from retro.rules.cards import KING, rank
from retro.rules.gambler import COLUMNS, ROWS
from retro.solver.answer import Sliced
from retro.solver.gambler.dependencies import STEP, Dependencies
from retro.solver.gambler.grid import (
    BOX,
    CARD,
    CELLS,
    FOLLOWER,
    NO_DEUCE,
    WILD,
    BestHand,
    Grid,
    Opening,
    boxes_of,
    cards_in_place,
    make,
    steps_into,
)

# A hand waits in the pool as bytes, which the garbage collector need not visit: its priority, cost,
# opening, number of inherited steps and three kinds, and then its line. The lowest goes first.
HEADER = Struct(">IHBH3H")
POOL_SIZE = 30_000
CHECKSUMS = 1 << 18  # How many grids are remembered.
KINDS = 1 << 16

# Short hands have the most left in them, and fresh steps the most to vary.
BASE_COST = 1 << 15
FRESH_STEP_COST = -3
INHERITED_STEP_COST = 1
SECOND_VISIT_COST = 72
# What a hand pays for each doubling of the hands of its kind that have been varied.
KINGS_CROWDING = 25
MIDDLE_CROWDING = 16
RIGHT_CROWDING = 12

FIRST_HANDS = 4  # Played at random from each opening.
TURNS_A_SLICE = 6
STALENESS_SPAN = 512  # About how many variations it averages over.
NO_BOX = 0  # A leftmost cell, where a search never has a box.
MIDDLE_COLUMN = slice(COLUMNS // 2, None, COLUMNS)
RIGHT_COLUMN = slice(COLUMNS - 1, None, COLUMNS)
RIGHT_SALT = 1  # Makes four cards hash differently in the right column than in the middle one.
IS_KING = bytes(code in CARD and rank(CARD[code]) == KING for code in range(256))
BOX_ORDERS = list(permutations(range(4)))


class LocalSearch:
    def __init__(self, openings: list[Opening], best: BestHand) -> None:
        self.openings = openings
        self.best = best
        self.random = Random(0).random
        self.pool: list[bytes] = []
        self.checksums = array("I", [0]) * CHECKSUMS
        self.hands_varied = array("I", [0]) * KINDS  # How many of each kind.
        self.staleness = 0.0  # The recent share of variations that led nowhere new.

    def run(self) -> Sliced[None]:
        """Play and vary hands for ever, and keep the best in `best`."""
        while True:
            for opening, (grid, _) in enumerate(self.openings):
                for _ in range(FIRST_HANDS):
                    end = grid.copy()
                    fresh = self._play_out(end)
                    self._note_hand(end, opening, inherited=b"", fresh=fresh)
                yield None
            while self.pool:
                yield from self._visit(heappop(self.pool))
            # The pool is empty. Forget the grids seen, so that the next round may vary them again.
            self.checksums = array("I", [0]) * CHECKSUMS

    def _visit(self, hand: bytes) -> Sliced[None]:
        """Try the variations of a hand taken from the pool. But if its priority is out of date,
        because similar hands have been varied since, only put it back with the new one."""
        priority, cost, opening, inherited_steps, *kinds = HEADER.unpack_from(hand)
        line = hand[HEADER.size :]
        priority_now = cost + self._crowding(*kinds)
        if priority_now > priority:
            self._add_to_pool(cost, opening, inherited_steps, kinds, line)
            return
        for kind in kinds:
            self.hands_varied[kind] += 1
        if inherited_steps > 0:
            # This visit skips the steps inherited from its parent. Pool it again with 0 inherited,
            # so that a later visit varies them too.
            self._add_to_pool(cost + SECOND_VISIT_COST, opening, 0, kinds, line)
        start, _ = self.openings[opening]
        graph = Dependencies(start, line, first_turn=inherited_steps)
        for count, turn in enumerate(sorted(graph.races | graph.forks)):
            if count % TURNS_A_SLICE == 0:
                yield None
            self._vary(graph, turn, opening)

    def _vary(self, graph: Dependencies, turn: int, opening: int) -> None:
        """Take back one turn of a hand, and finish the hand differently: with each other choice if
        the turn was a fork, and with its box made to wait if it won a race."""
        grid = graph.grid_without(turn)
        taken_back = graph.steps[turn]
        box, _, _, _ = taken_back
        # Skip a grid that was varied at this box before. The salt gives each box its own checksum,
        # and differs from crc32's default of 0, which `_note_hand` uses for finished grids.
        salt = box + 1
        if self._seen_before(crc32(grid, salt)):
            return
        inherited = graph.line_without(turn)
        if turn in graph.forks:
            for step in steps_into(grid, box):
                if step != taken_back:
                    end = grid.copy()
                    make(end, step)
                    fresh = bytes(step) + self._play_out(end)
                    self._note_hand(end, opening, inherited, fresh)
        if turn in graph.races:
            fresh = self._play_out(grid, held=box)
            self._note_hand(grid, opening, inherited, fresh)

    def _note_hand(self, end: Grid, opening: int, inherited: bytes, fresh: bytes) -> None:
        """Record a finished hand, whose line is the `inherited` steps and then the `fresh` ones.

        If its end is new, it joins the pool, and becomes `best` if it has the most cards in place
        so far. `staleness` tracks how often ends are not new.
        """
        if self._seen_before(crc32(end)):
            self.staleness += (1 - self.staleness) / STALENESS_SPAN
            return
        self.staleness -= self.staleness / STALENESS_SPAN
        line = inherited + fresh
        if _most_in_place(end) > self.best.cards and cards_in_place(end) > self.best.cards:
            _, opening_steps = self.openings[opening]
            self.best.cards = cards_in_place(end)
            self.best.steps = [*opening_steps, *STEP.iter_unpack(line)]
        inherited_steps = len(inherited) // STEP.size
        fresh_steps = len(fresh) // STEP.size
        cost = BASE_COST + FRESH_STEP_COST * fresh_steps + INHERITED_STEP_COST * inherited_steps
        self._add_to_pool(cost, opening, inherited_steps, _kinds(end), line)
        del self.pool[POOL_SIZE:]  # A full pool sheds a leaf of its heap, which leaves it a heap.

    def _add_to_pool(
        self, cost: int, opening: int, inherited_steps: int, kinds: list[int], line: bytes
    ) -> None:
        """Pack a hand into bytes, with its priority first, and push it onto the pool's heap."""
        priority = cost + self._crowding(*kinds)
        header = HEADER.pack(priority, cost, opening, inherited_steps, *kinds)
        heappush(self.pool, header + line)

    def _crowding(self, kings: int, middle: int, right: int) -> int:
        """The penalty on a hand's priority, which grows with the number of hands already varied of
        each of its three kinds."""
        return (
            KINGS_CROWDING * self.hands_varied[kings].bit_length()
            + MIDDLE_CROWDING * self.hands_varied[middle].bit_length()
            + RIGHT_CROWDING * self.hands_varied[right].bit_length()
        )

    def _play_out(self, grid: Grid, held: int = NO_BOX) -> bytes:
        """Play a grid to the end in place, a box at a time in random order, and return the line.

        The `held` box waits until the card before it changes, or until no other box can move.
        """
        line: list[int] = []
        before_held = grid[held - 1]
        boxes = boxes_of(grid)
        order = BOX_ORDERS[int(self.random() * len(BOX_ORDERS))]
        while True:
            length_before = len(line)
            for slot in order:
                if FOLLOWER[grid[boxes[slot] - 1]]:
                    boxes[slot] = self._run_box(grid, boxes[slot], line, held, before_held)
            if len(line) == length_before:  # No box could move.
                if held == NO_BOX:
                    return bytes(line)
                held = NO_BOX  # Let the held box go.

    def _run_box(self, grid: Grid, box: int, line: list[int], held: int, before_held: int) -> int:
        """Fill a box, then the box that this leaves, and so on, adding the steps to `line`.

        Returns the box where that stops: one that no card can fill, or the `held` box if the card
        on its left is still `before_held`.
        """
        while True:
            card = FOLLOWER[grid[box - 1]]
            if not card or (box == held and grid[box - 1] == before_held):
                return box
            source = grid.find(card)
            # Mostly one certain card fits, and it is not leftmost, so no deuce has to replace it.
            if card != WILD and source % COLUMNS:
                grid[box] = card
                grid[source] = BOX
                line += (box, card, source, NO_DEUCE)
                box = source
            else:  # There is a three or a deuce to choose, at random.
                steps = steps_into(grid, box)
                step = steps[int(self.random() * len(steps))]
                line += step
                box = make(grid, step)

    def _seen_before(self, checksum: int) -> bool:
        """Remember a checksum, and return whether it was already known. A wrong answer is possible,
        and costs only one variation."""
        slot = checksum % CHECKSUMS
        if self.checksums[slot] == checksum:
            return True
        self.checksums[slot] = checksum
        return False


def _kinds(end: Grid) -> list[int]:
    """Three hashes that group a finished grid with similar ones: of where its kings lie, of its
    middle column, and of its rightmost column. Each group is called a kind."""
    return [
        crc32(end.translate(IS_KING)) % KINDS,
        crc32(end[MIDDLE_COLUMN]) % KINDS,
        crc32(end[RIGHT_COLUMN], RIGHT_SALT) % KINDS,
    ]


def _most_in_place(grid: Grid) -> int:
    """A quick upper bound on the cards in place.

    It counts the cards that follow their left neighbour in suit, comparing all cells at once. It
    adds two a row, for the deuce and for a three that follows a WILD deuce.
    """
    followers = int.from_bytes(grid.translate(FOLLOWER)[:-1])
    right_neighbours = int.from_bytes(grid[1:])
    differences = (followers ^ right_neighbours).to_bytes(CELLS - 1)
    in_sequence = differences.count(0)  # XOR leaves a zero byte wherever the two are equal.
    return in_sequence + 2 * ROWS
