"""Where a hand went wrong: the move that lost a Klondike hand, and each that cost a Gambler."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from retro.rules import gambler, klondike
from retro.rules.cards import Refusal
from retro.solver.answer import Sliced
from retro.solver.gambler import search as best_line
from retro.solver.klondike import search as winning_line

FIRST_PATIENCE = 8000  # Slices, about half a second. A harder position waits for the others.
FIRST_GLANCE = 250  # The same for a Gambler's hand, which has many more positions to search.


class Loss(NamedTuple):
    """What is known of a hand, by index into its positions.

    Once `proved`, `at` is the first position that cannot be won: 0 if the deal never could be,
    None if the last position still can. Before that, the hand was lost by `at` at the latest.
    """

    at: int | None  # The earliest position known to be lost.
    winnable: int | None  # The latest position known to be winnable.
    line: klondike.Line  # A win from that one.
    proved: bool


def lost_at(positions: Sequence[klondike.Position]) -> Iterator[Loss | None]:
    """Bisect the hand, yielding None between slices and a Loss whenever a bound moves."""
    winnable, lost = -1, len(positions)
    line: klondike.Line = ()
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
        for answer in islice(winning_line(positions[index]), patience):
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


class Payout(NamedTuple):
    """The best that is known to be within reach of a Gambler's position."""

    cards: int  # In place at the end of the line.
    proved: bool  # No line does better.
    line: tuple[gambler.Move, ...]


def payouts(positions: Sequence[gambler.Position]) -> Iterator[tuple[Payout, ...] | None]:
    """Yield None between slices, and a Payout for each position whenever one improves. Each
    position must be one click after the last. Ends once all are proved."""
    chart = _Chart(positions)
    patience, last = FIRST_GLANCE, len(positions) - 1
    while not all(known.proved for known in chart.known):
        # The end first, since it is easiest, and a line from there serves every position.
        for index in (last, 0) if last else (0,):
            yield from chart.search(index, patience)
        spans = [(0, last)]
        while spans:
            first, after = spans.pop()
            # The best never rises, so between two equal ones there is no drop to find.
            if after - first > 1 and chart.known[first].cards > chart.known[after].cards:
                yield from chart.search(middle := (first + after) // 2, patience)
                spans += (first, middle), (middle, after)
        patience *= 4


class _Chart:
    def __init__(self, positions: Sequence[gambler.Position]) -> None:
        self.positions = positions
        self.clicks = [_click(before, after) for before, after in pairwise(positions)]
        self.known = [Payout(-1, False, ())] * len(positions)

    def search(self, index: int, patience: int) -> Iterator[tuple[Payout, ...] | None]:
        for slices, answer in enumerate(best_line(self.positions[index])):
            if self.known[index].proved or (slices > patience and self.known[index].cards >= 0):
                return
            yield None
            if answer:
                before = self.known.copy()
                yield from self._offer(index, answer.line)
                self._spread(index if answer.proved else None)
                if self.known != before:
                    yield tuple(self.known)

    def _offer(self, index: int, line: tuple[gambler.Move, ...]) -> Sliced[None]:
        """Note a line, and what is left of it for as long as the hand only changes its order."""
        for at in range(index, len(self.positions)):
            cards = yield from _cards(self.positions[at], line)
            if cards <= self.known[at].cards:
                return
            self.known[at] = Payout(cards, False, line)
            if at < len(self.clicks) and self.clicks[at] in line:
                made = line.index(self.clicks[at])
                line = line[:made] + line[made + 1 :]

    def _spread(self, proved: int | None) -> None:
        """A line serves the positions before it, and a proof bounds those after it."""
        known = self.known
        for at in reversed(range(len(self.clicks))):
            cards, _, line = known[at + 1]
            if cards > known[at].cards:
                known[at] = Payout(cards, False, (self.clicks[at], *line))
        bound = gambler.PERFECT
        for at, best in enumerate(known):
            if best.proved or at == proved or best.cards == bound:
                known[at], bound = best._replace(proved=True), best.cards


def _click(before: gambler.Position, after: gambler.Position) -> gambler.Move:
    (cell,) = (cell for cell in gambler.routes(before) if gambler.play(before, cell) == after)
    return cell


def _cards(position: gambler.Position, line: Sequence[gambler.Move]) -> Sliced[int]:
    """How many cards a line leaves in place, or -1 unless it plays to the end of the hand."""
    for turn, cell in enumerate(line):
        if not turn % 32:
            yield None
        try:
            position = gambler.play(position, cell)
        except Refusal:
            return -1
    return -1 if gambler.routes(position) else len(gambler.in_place(position))
