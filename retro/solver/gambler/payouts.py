"""The best payout within reach of each position of a hand, counted in cards in place.

Each line runs to the end of the hand. `patience` is how many slices one position is given.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from retro.rules.cards import Refusal
from retro.rules.gambler import PERFECT, Move, Position, in_place, play, routes
from retro.solver.answer import Sliced
from retro.solver.gambler import search

FIRST_PATIENCE = 250  # Slices for each position. It grows with each round.
MORE_PATIENCE = 4
MOVES_A_SLICE = 32
NO_LINE = -1  # In place of a number of cards.


class Payout(NamedTuple):
    """The best that is known to be within reach of a Gambler's position."""

    cards: int  # In place at the end of the line.
    proved: bool  # No line does better.
    line: tuple[Move, ...]


def payouts(positions: Sequence[Position]) -> Iterator[tuple[Payout, ...] | None]:
    """Yield None between slices, and a Payout for each position whenever one improves.

    Each position must be one click after the last. Ends once all are proved.
    """
    hand = _SearchedHand(positions)
    patience = FIRST_PATIENCE
    last = len(positions) - 1
    while not all(payout.proved for payout in hand.known):
        # The end first, since it is easiest, and a line from there serves every position.
        yield from hand.search_position(last, patience)
        if last > 0:
            yield from hand.search_position(0, patience)
        yield from hand.find_drops(patience)
        patience *= MORE_PATIENCE


class _SearchedHand:
    """The positions of a hand, and the best that is known of each."""

    def __init__(self, positions: Sequence[Position]) -> None:
        self.positions = positions
        self.moves = [move_between(before, after) for before, after in pairwise(positions)]
        self.known = [Payout(cards=NO_LINE, proved=False, line=())] * len(positions)

    def find_drops(self, patience: int) -> Iterator[tuple[Payout, ...] | None]:
        """Bisect the hand, to find the moves after which the best payout is lower."""
        spans = [(0, len(self.positions) - 1)]
        while spans:
            first, last = spans.pop()
            # The best never rises, so between two equal ones there is no drop to find.
            if last - first > 1 and self.known[first].cards > self.known[last].cards:
                middle = (first + last) // 2
                yield from self.search_position(middle, patience)
                spans += [(first, middle), (middle, last)]

    def search_position(self, index: int, patience: int) -> Iterator[tuple[Payout, ...] | None]:
        """Search one position, and yield all the known payouts whenever one improves.

        It stops once the position is proved, or after `patience` slices if it has any line by
        then.
        """
        for slices, answer in enumerate(search(self.positions[index])):
            known = self.known[index]
            if known.proved or (slices > patience and known.cards != NO_LINE):
                return
            yield None
            if answer:
                before = self.known.copy()
                yield from self._try_line_from(index, answer.line)
                self._share_lines_with_earlier_positions()
                if answer.proved:
                    self.known[index] = self.known[index]._replace(proved=True)
                self._share_proofs_with_later_positions()
                if self.known != before:
                    yield tuple(self.known)

    def _try_line_from(self, first: int, line: tuple[Move, ...]) -> Sliced[None]:
        """Record a line for the position at index `first`, if it beats what is known. Then try it
        on each later position, less the moves that the player made meanwhile, until it fails to
        improve one."""
        for index in range(first, len(self.positions)):
            cards = yield from _cards_after(self.positions[index], line)
            if cards <= self.known[index].cards:
                return
            self.known[index] = Payout(cards, proved=False, line=line)
            if index < len(self.moves) and self.moves[index] in line:
                made = line.index(self.moves[index])
                line = line[:made] + line[made + 1 :]

    def _share_lines_with_earlier_positions(self) -> None:
        """Where the next position has a better line, give this one the player's move and then that
        line."""
        for index in reversed(range(len(self.moves))):
            after = self.known[index + 1]
            if after.cards > self.known[index].cards:
                line = (self.moves[index], *after.line)
                self.known[index] = Payout(after.cards, proved=False, line=line)

    def _share_proofs_with_later_positions(self) -> None:
        """Mark as proved each payout that is perfect, or that equals the last proved one before it,
        since no move can raise the best payout."""
        most = PERFECT
        for index, payout in enumerate(self.known):
            if payout.proved or payout.cards == most:
                self.known[index] = payout._replace(proved=True)
                most = payout.cards


def move_between(before: Position, after: Position) -> Move:
    """The click that turns one position into the next."""
    return next(move for move in routes(before) if play(before, move) == after)


def _cards_after(position: Position, line: Sequence[Move]) -> Sliced[int]:
    """How many cards a line leaves in place, or NO_LINE unless it plays to the end of the hand."""
    for turn, move in enumerate(line):
        if turn % MOVES_A_SLICE == 0:
            yield None
        try:
            position = play(position, move)
        except Refusal:
            return NO_LINE
    if routes(position):
        return NO_LINE
    return len(in_place(position))
