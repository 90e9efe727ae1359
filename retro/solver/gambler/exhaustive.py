"""Reach every end of a hand, with sleep sets to spare most orders of the moves.

Take one box. Either it makes its move before any other move disturbs it, and then it may as well
move first. Or it sleeps until it is disturbed. That second branch is searched only if the first
shows that the other boxes, on their own, can empty a cell that matters to it.
"""

from retro.rules.gambler import COLUMNS, LEFTMOST
from retro.solver.answer import Sliced
from retro.solver.gambler.board import (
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
from retro.solver.gambler.transpositions import TranspositionTable

ALL = (1 << CELLS) - 1
LEFT = sum(1 << cell for cell in LEFTMOST)
# A search returns a field of cells for each box: those that can be emptied while it stays put.
FIELDS = [CELLS * slot for slot in range(4)]
OTHERS = [sum(1 << field for field in FIELDS if field != own) for own in FIELDS]
ASLEEP, SLICE = 255, 40

SleepSet = tuple[int, ...]  # For each box, 0 if awake, or else what would disturb its move.


class ExhaustiveSearch:
    def __init__(self, openings: list[tuple[bytearray, list[Move]]], best: Incumbent) -> None:
        self.openings, self.best = openings, best
        self.transpositions = TranspositionTable(CELLS, 4 * CELLS // 8)
        self.line: list[Move] = []
        self.visits = 0

    def run(self) -> Sliced[None]:
        for board, moves in self.openings:
            self.line = moves.copy()
            yield from self._look_up(board, boxes(board), (0, 0, 0, 0))

    def _explore(self, board: bytearray, cells: list[int], asleep: SleepSet) -> Sliced[int]:
        self.visits += 1
        if not self.visits % SLICE:
            yield None
        found, line = 0, self.line
        for slot, box in enumerate(cells):
            if asleep[slot] or not NEXT[board[box - 1]]:
                continue
            alarm = reach = 0
            for move in choices(board, box):
                _, card, source, deuce = move
                after, moved = board.copy(), cells.copy()
                moved[slot] = vacated = make(after, move)
                # A move is disturbed when the cell to the left of its box empties, or when the
                # card that it takes calls another. Deuces also share the leftmost column.
                emptied = 1 << vacated
                alarm |= 1 << box - 1
                if deuce or board[box - 1] == WILD:
                    alarm |= LEFT | (LEFT | emptied) << CELLS + 1
                    emptied |= LEFT if deuce else 0
                elif NEXT[card] and (source + 1) % COLUMNS:
                    alarm |= emptied << CELLS + 1
                noise = emptied | 1 << CELLS + box
                line.append(move)
                if deuce or noise & (asleep[0] | asleep[1] | asleep[2] | asleep[3]):
                    still = tuple([0 if other & noise else other for other in asleep])
                    below = yield from self._look_up(after, moved, still)
                else:
                    below = yield from self._explore(after, moved, asleep)
                line.pop()
                own = below >> FIELDS[slot] & ALL
                found |= below ^ own << FIELDS[slot] | emptied * OTHERS[slot]
                reach |= own
            empty = 1 << cells[0] | 1 << cells[1] | 1 << cells[2] | 1 << cells[3]
            if not (reach & alarm or (reach | empty ^ 1 << box) & alarm >> CELLS):
                return found | reach << FIELDS[slot]
            asleep = (*asleep[:slot], alarm, *asleep[slot + 1 :])
        if not any(asleep) and (count := in_place(board)) > self.best.count:
            self.best.count, self.best.moves = count, line.copy()
        return found

    def _look_up(self, board: bytearray, cells: list[int], asleep: SleepSet) -> Sliced[int]:
        """Explore, unless another line has led here. Lines meet mostly after a disturbance."""
        marked = board.copy()
        for box, alarm in zip(cells, asleep, strict=True):
            marked[box] = ASLEEP if alarm else 0
        key, order = bytes(marked), sorted(cells)
        if known := self.transpositions.get(key):
            found = int.from_bytes(known)
        else:
            in_order = tuple([asleep[cells.index(box)] for box in order])
            found = yield from self._explore(board, order, in_order)
            self.transpositions.put(key, found.to_bytes(4 * CELLS // 8))
        result = 0
        for box in order:
            result |= (found & ALL) << FIELDS[cells.index(box)]
            found >>= CELLS
        return result
