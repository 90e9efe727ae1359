"""What each move of a Gambler's hand was worth.

Effort is counted in slices and never in time, so a hand always gets the same review. All the cards
are face up, so there is no luck: whatever a move loses is its cost.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from retro.rules.gambler import PAY, Position, payout
from retro.solver.gambler.payouts import Payout, move_between, payouts
from retro.solver.gambler.puzzles import Puzzle, puzzles
from retro.solver.gambler.short_lines import Line

EFFORT = 14_000  # Slices of search, for a whole hand.


class Worth(NamedTuple):
    """What the best play found makes of a position."""

    dollars: int
    proved: bool  # No line does better.
    line: Line


class Review(NamedTuple):
    made: int  # The dollars in place when the hand ended, or was given up.
    worths: tuple[Worth, ...]  # Of each position, from the deal to the last.
    puzzles: tuple[Puzzle, ...]

    @property
    def move_costs(self) -> list[int]:
        return [before.dollars - after.dollars for before, after in pairwise(self.worths)]

    @property
    def cost(self) -> int:
        """The cost of all the moves, and of stopping early."""
        return self.worths[0].dollars - self.made


def review(positions: Sequence[Position]) -> Iterator[Review | None]:
    """Yield None between slices, and ever fuller reviews. Each has all of the hand's puzzles.

    Each position must be one click after the last.
    """
    found = yield from puzzles(positions)
    floor = _worths_by_puzzles(positions, found)
    for known in islice(payouts(positions), EFFORT):
        if known is None:
            yield None
        else:
            worths = tuple(map(_better, known, floor))
            yield Review(payout(positions[-1]), worths, found)


def _worths_by_puzzles(positions: Sequence[Position], found: Sequence[Puzzle]) -> list[Worth]:
    """A lower bound on each position's worth: the highest target of any puzzle set there or later,
    with the line that plays the hand's own moves up to that puzzle and then solves it."""
    worths = [Worth(dollars=0, proved=False, line=())] * len(positions)
    for puzzle in sorted(found, key=lambda puzzle: puzzle.target):
        up_to_puzzle = positions[: puzzle.move]  # The last of these is where it is set.
        played = tuple(move_between(before, after) for before, after in pairwise(up_to_puzzle))
        for index in range(len(up_to_puzzle)):
            worths[index] = Worth(puzzle.target, proved=False, line=played[index:] + puzzle.line)
    return worths


def _better(searched: Payout, by_puzzle: Worth) -> Worth:
    """What the search found for a position, unless a puzzle shows that it is worth more."""
    if by_puzzle.dollars > PAY * searched.cards:
        return by_puzzle
    return Worth(PAY * searched.cards, searched.proved, searched.line)
