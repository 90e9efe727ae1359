"""Which steps of a finished hand depend on which, and where it could have gone otherwise.

- A turn is a step's index in the hand, and its past is the set of turns that had to come first,
  with itself.
- Most steps can be made in either order. Two race when one takes away the card to the left of the
  other's box, so that the order matters. The one that came first won the race.
- A fork is a step that had a choice: which deuce to bring in, or which three to put after a
  leftmost deuce whose suit was still open (WILD).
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
        """Play the line on `self.grid`. Record each turn's past in `self.pasts`, and the turns that
        won a race or were forks in `self.races` and `self.forks`.

        A turn's past is itself and the turns that it depends on, one bit each. It won a race if it
        would have gone otherwise had some turn that does not depend on it come first.
        """
        grid = self.grid
        causes = self.causes
        # For each cell, the turns so far that would have gone otherwise if it had emptied first.
        rivals = [0] * CELLS
        for turn, (box, card, source, deuce_cell) in enumerate(self.steps):
            this_turn = 1 << turn
            left = box - 1
            past = this_turn | causes[box] | causes[left] | causes[source]
            emptied = source
            leaver = card  # The card that leaves the emptied cell.
            if deuce_cell or grid[left] == WILD:  # A fork: it chooses a deuce, or a three.
                if deuce_cell:  # The deuce refills the source, so its own cell ends up empty.
                    emptied = deuce_cell
                    leaver = grid[deuce_cell]
                past = self._play_fork(turn, past)
            else:
                grid[box] = card
                grid[source] = BOX
                causes[box] = causes[source] = past
            self.pasts.append(past)
            listed = turn >= self.first_turn
            # Each rival that this turn does not depend on came first by chance, so it won a race.
            if listed and rivals[emptied] & ~past:
                self.races.update(_first_and_last(rivals[emptied] & ~past))
            rivals[emptied] = 0
            rivals[left] |= this_turn
            # Had the leaver stayed, its follower could have come to the next cell in its row.
            right = emptied + 1
            if FOLLOWER[leaver] and right % COLUMNS:
                if grid[right] != BOX:
                    rivals[right] |= this_turn
                elif listed:
                    self.races.add(turn)

    def _play_fork(self, turn: int, past: Turns) -> Turns:
        """Make a step that chooses a deuce or a three, and return its past: the `past` given, plus
        the turns that caused what is in each cell that it may change. Those cells are saved, so
        that it can be taken back."""
        step = self.steps[turn]
        box, _, source, deuce_cell = step
        if deuce_cell == NO_DEUCE:  # A three settles the suit of the deuce on its left.
            cells: tuple[int, ...] = (box, source, box - 1)
        else:  # A deuce comes in, and all the leftmost deuces may be reordered.
            cells = (box, source, deuce_cell, *LEFTMOST)
        self.overwritten[turn] = [(cell, self.grid[cell]) for cell in cells]
        for cell in cells:
            past |= self.causes[cell]
        for cell in cells:
            self.causes[cell] = past
        make(self.grid, step)
        self._list_fork(turn)
        return past

    def _list_fork(self, turn: int) -> None:
        """Add a turn to `forks`, unless it comes before `first_turn`. When the whole line is being
        listed, add it to `races` too, in case it won a race that went unnoticed."""
        if turn >= self.first_turn:
            self.forks.add(turn)
        is_listing_whole_line = self.first_turn == 0
        if is_listing_whole_line:
            self.races.add(turn)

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
    """The earliest and the latest turn of a set."""
    lowest_bit = turns & -turns
    return lowest_bit.bit_length() - 1, turns.bit_length() - 1
