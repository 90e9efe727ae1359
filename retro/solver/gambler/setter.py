"""Puzzles made on the spot: a position, and a gain that takes exactly so many moves."""

from functools import reduce
from random import Random
from typing import NamedTuple

from retro.rules.cards import ACE, DECK, rank
from retro.rules.gambler import Position, due, live_boxes, payout, play
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import grid_of, position_of
from retro.solver.gambler.short_lines import Line, best_line, is_reached_by_chance, random_play
from retro.solver.gambler.tactics import has_a_spare_move

MOVES_BEFORE = 30  # The most that are made from a shuffle, before a puzzle is looked for.
FEWEST_CHOICES = 2  # Of a first move.


class Problem(NamedTuple):
    position: Position
    target: int  # The dollars in place after the line. No shorter line reaches them.
    line: Line


def problem(length: int, seed: int) -> Sliced[Problem]:
    """A puzzle of so many moves, which random clicks seldom solve in as many.

    Its first move pays nothing, so it takes looking ahead. The same seed gives the same puzzle.
    """
    dice = Random(seed)
    while True:
        position = _mid_hand(dice)
        yield None
        if due(position) is not None or len(live_boxes(position)) < FEWEST_CHOICES:
            continue
        line = yield from best_line(position, length)
        if len(line) < length or payout(play(position, line[0])) > payout(position):
            continue
        target = payout(reduce(play, line, position))
        is_too_easy = yield from is_reached_by_chance(position, target, length)
        if not is_too_easy and not has_a_spare_move(position, line):
            return Problem(position, target, line)


def _mid_hand(dice: Random) -> Position:
    """A position some way into a hand. Its shuffle is not that of the numbered deals, so that it
    gives none of them away."""
    deck = dice.sample(DECK, len(DECK))
    dealt = bytes(grid_of(tuple(None if rank(card) == ACE else card for card in deck)))
    grids = [dealt, *random_play(dealt, MOVES_BEFORE, dice)]
    return position_of(dice.choice(grids))
