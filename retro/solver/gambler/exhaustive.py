"""Reach every end of a hand, with sleep sets to spare most orders of the moves.

Each move makes a box travel to the cell that its card leaves. It keeps its slot, from 0 to 3, as it
travels.

Take one box. Either it makes its move before any other move disturbs it, and then it may as well
move first. Or it sleeps, making no move, until it is disturbed. That second branch is searched only
if the first shows that the other boxes, on their own, can empty a cell that matters to it.

A sleeping box's alarm is the set of changes that would wake it. A search's reach says, for each
box, which cells it found that the other three can empty. Both are bit sets, for speed.
"""

from retro.rules.gambler import COLUMNS, LEFTMOST
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import (
    BOX,
    CELLS,
    FOLLOWER,
    NO_DEUCE,
    WILD,
    BestHand,
    Grid,
    Opening,
    Step,
    boxes_of,
    cards_in_place,
    make,
    steps_into,
)
from retro.solver.gambler.transpositions import TranspositionTable

Cells = int  # One bit a cell.
CELL = [1 << cell for cell in range(CELLS)]
ALL_CELLS = sum(CELL)
LEFT_COLUMN = sum(CELL[cell] for cell in LEFTMOST)

Changes = int  # The Cells that empty and, shifted by FILLED_SHIFT, the Cells that are filled.
FILLED_SHIFT = CELLS
FILLING = [bit << FILLED_SHIFT for bit in CELL]
FILLING_RIGHT_OF = [bit << 1 for bit in FILLING]
# A leftmost cell empties, or the cell on its right is filled.
LEFT_COLUMN_CHANGES = LEFT_COLUMN | sum(FILLING_RIGHT_OF[cell] for cell in LEFTMOST)

Reach = int  # A field for each slot: the Cells that can be emptied while its box stays put.
FIELD_SHIFT = [CELLS * slot for slot in range(4)]
FIELD = [ALL_CELLS << shift for shift in FIELD_SHIFT]
COPY_TO_OTHER_FIELDS = [
    sum(1 << shift for shift in FIELD_SHIFT if shift != own) for own in FIELD_SHIFT
]
REACH_BYTES = 4 * CELLS // 8

Alarms = list[Changes]  # For each slot, what would wake its box, or AWAKE.
AWAKE = 0
SLEEPING_BOX = 255  # Its code in a key of the transposition table.
VISITS_A_SLICE = 40


class ExhaustiveSearch:
    def __init__(self, openings: list[Opening], best: BestHand) -> None:
        self.openings = openings
        self.best = best
        self.transpositions = TranspositionTable(CELLS, REACH_BYTES)
        self.steps: list[Step] = []  # Those that led to the grid being explored.
        self.visits = 0

    def run(self) -> Sliced[None]:
        """Reach every end, and keep the best in `best`."""
        for grid, steps in self.openings:
            self.steps = steps.copy()
            yield from self._explore_once(grid, boxes_of(grid), [AWAKE] * 4)

    def _explore(self, grid: Grid, boxes: list[int], alarms: Alarms) -> Sliced[Reach]:
        """Search every way on from a grid, note each finished hand, and return the reach.

        Each box that is awake and can be filled is tried as the first to move. If the other boxes
        cannot disturb it, that covers every case. Otherwise it is put to sleep, and the next is
        tried. A sleeping box's alarm is the changes that would wake it. The reach has a field for
        each box's slot: the cells that can be emptied while that box stays put.
        """
        self.visits += 1
        if self.visits % VISITS_A_SLICE == 0:
            yield None
        reach = 0
        for slot, box in enumerate(boxes):
            if alarms[slot] or not FOLLOWER[grid[box - 1]]:
                continue
            any_alarm = alarms[0] | alarms[1] | alarms[2] | alarms[3]
            alarm = 0
            reach_after = 0
            for step in steps_into(grid, box):
                emptied, disturbances = _footprint(grid, step)
                alarm |= disturbances
                changes = emptied | FILLING[box]
                after = grid.copy()
                boxes_after = boxes.copy()
                boxes_after[slot] = make(after, step)
                self.steps.append(step)
                # Two lines seldom reach one grid unless a box wakes or a deuce comes in, so only
                # then is the transposition table worth asking.
                if changes & any_alarm or emptied & LEFT_COLUMN:
                    reach_after |= yield from self._explore_once(
                        after, boxes_after, _wake(alarms, changes)
                    )
                else:
                    reach_after |= yield from self._explore(after, boxes_after, alarms)
                self.steps.pop()
                # The other three boxes stayed put. Multiplying copies `emptied` to their fields.
                reach_after |= emptied * COPY_TO_OTHER_FIELDS[slot]
            can_be_disturbed = alarm & _changes_by_others(reach_after, boxes, slot)
            if not can_be_disturbed:
                return reach | reach_after
            reach |= reach_after & ~FIELD[slot]  # Its own field is for lines in which it sleeps.
            alarms = alarms.copy()
            alarms[slot] = alarm
        if not any(alarms):
            self._note_end(grid)
        return reach

    def _explore_once(self, grid: Grid, boxes: list[int], alarms: Alarms) -> Sliced[Reach]:
        """Explore a grid and return its reach. If another line has led to it with the same boxes
        asleep, take the reach from the transposition table instead."""
        key = _key(grid, boxes, alarms)
        # The table's slots are in the order of the boxes' cells, which every such line shares.
        sorted_boxes = sorted(boxes)
        slots = [boxes.index(box) for box in sorted_boxes]
        known = self.transpositions.get(key)
        if known:
            reach = int.from_bytes(known)
        else:
            reach = yield from self._explore(grid, sorted_boxes, [alarms[slot] for slot in slots])
            self.transpositions.put(key, reach.to_bytes(REACH_BYTES))
        return _move_fields(reach, slots)

    def _note_end(self, grid: Grid) -> None:
        """Keep a finished hand if it is the best so far."""
        cards = cards_in_place(grid)
        if cards > self.best.cards:
            self.best.cards = cards
            self.best.steps = self.steps.copy()


def _footprint(grid: Grid, step: Step) -> tuple[Cells, Changes]:
    """The cells that a step empties, and the changes that would disturb it if they came first.

    A step is disturbed if the card before its box leaves, or if a card comes to follow the one
    that it moves. Steps that involve a deuce also disturb each other in the leftmost column.
    """
    box, card, source, deuce_cell = step
    disturbances = CELL[box - 1]
    if deuce_cell != NO_DEUCE:
        disturbances |= LEFT_COLUMN_CHANGES | FILLING_RIGHT_OF[deuce_cell]
        return CELL[deuce_cell] | LEFT_COLUMN, disturbances
    if grid[box - 1] == WILD:  # The card is a three, and settles the suit of a leftmost deuce.
        disturbances |= LEFT_COLUMN_CHANGES | FILLING_RIGHT_OF[source]
    elif FOLLOWER[card] and (source + 1) % COLUMNS:  # It has a follower, and does not end a row.
        disturbances |= FILLING_RIGHT_OF[source]
    return CELL[source], disturbances


def _changes_by_others(reach: Reach, boxes: list[int], slot: int) -> Changes:
    """The cells that the other three boxes can empty and fill while this one stays put."""
    can_empty = (reach >> FIELD_SHIFT[slot]) & ALL_CELLS
    # Negative indexes wrap round, so these are the other three of the four slots.
    other_boxes = CELL[boxes[slot - 1]] | CELL[boxes[slot - 2]] | CELL[boxes[slot - 3]]
    can_fill = can_empty | other_boxes
    return can_empty | (can_fill << FILLED_SHIFT)  # Changes keep the two sets side by side.


def _wake(alarms: Alarms, changes: Changes) -> Alarms:
    """A copy of the alarms, in which each box that these changes disturb is AWAKE."""
    return [AWAKE if alarm & changes else alarm for alarm in alarms]


def _key(grid: Grid, boxes: list[int], alarms: Alarms) -> bytes:
    """The grid's key in the transposition table: its bytes, with the sleeping boxes marked."""
    marked = grid.copy()
    for slot, box in enumerate(boxes):
        marked[box] = SLEEPING_BOX if alarms[slot] else BOX
    return bytes(marked)


def _move_fields(reach: Reach, slots: list[int]) -> Reach:
    """Reorder the four fields of a reach, so that field number n becomes field `slots[n]`."""
    moved = 0
    for slot in slots:
        moved |= (reach & ALL_CELLS) << FIELD_SHIFT[slot]
        reach >>= CELLS
    return moved
