"""What the all-seeing solvers know of a whole hand: how long it could be won, and for how much."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from retro.rules.klondike import Line, Move, Position
from retro.solver.answer import Answer, Sliced
from retro.solver.gambler.payouts import Payout, payouts
from retro.solver.klondike import search

__all__ = ["Loss", "Payout", "lost_at", "payouts"]

FIRST_PATIENCE = 2500  # Slices. A harder position waits for the others.
MORE_PATIENCE = 4


class Loss(NamedTuple):
    """What is known of a Klondike hand, by index into its positions.

    Once `proved`, `at` is the first position that cannot be won: 0 if the deal never could be,
    None if the last position still can. Before that, the hand was lost by `at` at the latest.
    """

    at: int | None  # The earliest position known to be lost.
    winnable: int | None  # The latest position known to be winnable.
    line: Line  # A win from that one.
    proved: bool


def lost_at(positions: Sequence[Position]) -> Iterator[Loss | None]:
    """Find the first position of a Klondike hand that cannot be won, by bisection.

    Yields None between slices of work, and a Loss after each position that it decides. One that
    takes too long is put off, and tried again later with more patience.
    """
    loss = Loss(at=None, winnable=None, line=(), proved=False)
    patience = FIRST_PATIENCE
    too_hard: set[int] = set()
    while _undecided(loss, len(positions)):
        untried = [index for index in _undecided(loss, len(positions)) if index not in too_hard]
        if not untried:
            too_hard.clear()
            patience *= MORE_PATIENCE
            continue
        index = _most_telling(untried, last=len(positions) - 1)
        proof = yield from _proof(positions[index], patience)
        if proof is None:
            too_hard.add(index)
            continue
        if proof.line or positions[index].won:
            loss = loss._replace(winnable=index, line=proof.line)
        else:
            loss = loss._replace(at=index)
        yield loss._replace(proved=not _undecided(loss, len(positions)))


def _undecided(loss: Loss, length: int) -> range:
    """The positions after the last known to be winnable, and before the first known to be lost."""
    first = 0 if loss.winnable is None else loss.winnable + 1
    end = length if loss.at is None else loss.at
    return range(first, end)


def _most_telling(untried: list[int], last: int) -> int:
    """Which index to search next: the hand's last position or its first, since either may settle
    the whole hand, or else the middle one of those untried."""
    if last in untried:
        return last
    if 0 in untried:
        return 0
    return untried[len(untried) // 2]


def _proof(position: Position, patience: int) -> Sliced[Answer[Move] | None]:
    """The proved answer for a position, or None if it takes more than `patience` slices."""
    for answer in islice(search(position), patience):
        if answer and answer.proved:
            return answer
        yield None
    return None
