"""Where a Klondike hand was lost."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from retro.rules.klondike import Move, Position
from retro.solver.klondike import search

FIRST_PATIENCE = 8000  # Slices, about half a second. A harder position waits for the others.


class Loss(NamedTuple):
    """What is known of a hand, by index into its positions.

    Once `proved`, `at` is the first position that cannot be won: 0 if the deal never could be,
    None if the last position still can. Before that, the hand was lost by `at` at the latest.
    """

    at: int | None  # The earliest position known to be lost.
    winnable: int | None  # The latest position known to be winnable.
    line: tuple[Move, ...]  # A win from that one.
    proved: bool


def lost_at(positions: Sequence[Position]) -> Iterator[Loss | None]:
    """Bisect the hand, yielding None between slices and a Loss whenever a bound moves."""
    winnable, lost = -1, len(positions)
    line: tuple[Move, ...] = ()
    patience = FIRST_PATIENCE
    hard: set[int] = set()
    while lost - winnable > 1:
        untried = [index for index in range(winnable + 1, lost) if index not in hard]
        if not untried:
            hard.clear()
            patience *= 4
            continue
        # The two ends first: either may settle the whole hand.
        ends = [index for index in (len(positions) - 1, 0) if index in untried]
        index = ends[0] if ends else untried[len(untried) // 2]
        for answer in islice(search(positions[index]), patience):
            if answer and answer.proved:
                break
            yield None
        else:
            hard.add(index)
            continue
        if answer.line or positions[index].won:
            winnable, line = index, answer.line
        else:
            lost = index
        yield Loss(
            lost if lost < len(positions) else None,
            winnable if winnable >= 0 else None,
            line,
            proved=lost - winnable == 1,
        )
