"""Which steps of a finished hand depend on which, and where it could have gone otherwise.

Most steps of different boxes can be made in either order. Two race when one takes away the card
to the left of the other's box. A turn is a step's index in the hand.
"""

from struct import Struct

from retro.rules.gambler import COLUMNS, LEFTMOST
from retro.solver.gambler.grid import BOX, CELLS, FOLLOWER, NO_DEUCE, WILD, Grid, make

STEP = Struct("4B")  # A line is its steps, packed one after another.

Turns = int  # One bit a turn.


class Dependencies:
    def __init__(self, start: Grid, line: bytes, first_turn: int) -> None:
        """Play a line from its start, and list its races and forks from `first_turn` on."""
        self.line = line
        self.steps = list(STEP.iter_unpack(line))
        self.first_turn = first_turn
        self.grid = start.copy()
        self.races: set[int] = set()  # The turns that won a race.
        self.forks: set[int] = set()  # The turns that chose a deuce or a three.
        self.pasts: list[Turns] = []  # For each turn, those on which it depends, and itself.
        self.causes: list[Turns] = [0] * CELLS  # Those on which each cell's content depends.
        self.overwritten: dict[int, list[tuple[int, int]]] = {}  # By each fork: cells and cards.
        self._play_line()

    def _play_line(self) -> None:
        """Make each step, and note what it depends on and which turns it races."""
        grid = self.grid
        causes = self.causes
        rivals = [0] * CELLS  # The turns that would go otherwise, had this cell emptied first.
        for turn, (box, card, source, deuce) in enumerate(self.steps):
            this_turn = 1 << turn
            past = this_turn | causes[box] | causes[box - 1] | causes[source]
            if deuce or grid[box - 1] == WILD:
                source = deuce or source  # The cell that ends up empty.
                card = grid[source]
                past = self._play_fork(turn, past)
            else:
                grid[box] = card
                grid[source] = BOX
                causes[box] = causes[source] = past
            self.pasts.append(past)
            listed = turn >= self.first_turn
            if listed and rivals[source] & ~past:
                self.races.update(_first_and_last(rivals[source] & ~past))
            rivals[source] = 0
            rivals[box - 1] |= this_turn
            # Had the card stayed, its follower could have come to the cell on its right.
            right = source + 1
            if FOLLOWER[card] and right % COLUMNS:
                if grid[right] != BOX:
                    rivals[right] |= this_turn
                elif listed:
                    self.races.add(turn)

    def _play_fork(self, turn: int, past: Turns) -> Turns:
        """Make a step that chooses a deuce or a three, and return the turns that it depends on."""
        step = self.steps[turn]
        box, _, source, deuce = step
        cells = (box, source, box - 1) if deuce == NO_DEUCE else (box, source, deuce, *LEFTMOST)
        self.overwritten[turn] = [(cell, self.grid[cell]) for cell in cells]
        for cell in cells:
            past |= self.causes[cell]
        for cell in cells:
            self.causes[cell] = past
        make(self.grid, step)
        if turn >= self.first_turn:
            self.forks.add(turn)
        if self.first_turn == 0:  # Its races for the leftmost column have just passed for causes.
            self.races.add(turn)
        return past

    def grid_without(self, turn: int) -> Grid:
        """The grid if a turn, and every turn that depends on it, had not been played."""
        grid = self.grid.copy()
        this_turn = 1 << turn
        pasts = self.pasts
        for later in reversed(range(turn, len(pasts))):
            if not pasts[later] & this_turn:
                continue
            if later in self.overwritten:
                for cell, card in self.overwritten[later]:
                    grid[cell] = card
            else:
                box, card, source, _ = self.steps[later]
                grid[box] = BOX
                grid[source] = card
        return grid

    def line_without(self, turn: int) -> bytes:
        """The line, less a turn and every turn that depends on it."""
        line = self.line
        size = STEP.size
        this_turn = 1 << turn
        independent = [
            line[size * later : size * later + size]
            for later, past in enumerate(self.pasts[turn:], turn)
            if not past & this_turn
        ]
        return line[: size * turn] + b"".join(independent)


def _first_and_last(turns: Turns) -> tuple[int, int]:
    lowest_bit = turns & -turns
    return lowest_bit.bit_length() - 1, turns.bit_length() - 1
