"""Puzzles from a player's own hand: short lines that pay more than the hand did."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from retro.rules.gambler import PAY, PERFECT, Position, payout, play
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import cards_in_place, grid_of
from retro.solver.gambler.short_lines import (
    GRIDS_A_SLICE,
    Line,
    best_line,
    is_reached_by_chance,
    nearby,
)
from retro.solver.gambler.tactics import cards_moved, has_a_spare_move

LONGEST_LINE = 12  # Moves. More are beyond a person's reach.
LONGEST_TRY = 200  # Moves. Random clicks have ended a hand long before.
MOST_PUZZLES = 3
EFFORT = 60_000  # Grids to look at, for a whole hand.
MOST_TRIALS = 40  # How many of a hand's gains are tried for being fit to set.


class Puzzle(NamedTuple):
    move: int  # It is set before this move of the hand, counted from 1.
    target: int  # The dollars in place after the line.
    line: Line


def puzzles(positions: Sequence[Position]) -> Sliced[tuple[Puzzle, ...]]:
    """The best few puzzles of a hand, with the largest gain for the fewest moves first."""
    made = payout(positions[-1])
    found = yield from short_gains(positions)
    found.sort(key=lambda puzzle: _merit(puzzle, made), reverse=True)
    chosen: list[Puzzle] = []
    trials = 0
    for puzzle in found:
        yield None
        if any(_are_alike(positions, puzzle, better) for better in chosen):
            continue
        trials += 1
        is_fit = yield from _is_fit(positions[puzzle.move - 1], puzzle)
        if is_fit:
            chosen.append(puzzle)
        if len(chosen) == MOST_PUZZLES or trials == MOST_TRIALS:
            break
    return tuple(chosen)


def _are_alike(positions: Sequence[Position], one: Puzzle, other: Puzzle) -> bool:
    """Whether two puzzles start together, end with the same card, or move much the same cards."""
    cards = cards_moved(positions[one.move - 1], one.line)
    other_cards = cards_moved(positions[other.move - 1], other.line)
    if one.move == other.move or cards[-1] == other_cards[-1]:
        return True
    shared = set(cards) & set(other_cards)
    fewest = min(len(set(cards)), len(set(other_cards)))
    return len(shared) >= fewest / 2


def _is_fit(start: Position, puzzle: Puzzle) -> Sliced[bool]:
    """Whether a puzzle needs every one of its moves, and is seldom solved by chance."""
    if has_a_spare_move(start, puzzle.line):
        return False
    is_too_easy = yield from is_reached_by_chance(start, puzzle.target, LONGEST_TRY)
    if is_too_easy:
        return False
    shorter = yield from best_line(start, len(puzzle.line) - 1)
    return payout(reduce(play, shorter, start)) < puzzle.target


def _merit(puzzle: Puzzle, made: int) -> tuple[float, int]:
    """A sort key for puzzles: the dollars gained per move over what the hand `made`, and then the
    puzzle's target."""
    return (puzzle.target - made) / len(puzzle.line), puzzle.target


def short_gains(positions: Sequence[Position]) -> Sliced[list[Puzzle]]:
    """Find short lines that pay more than the hand did, from each of its positions. From one
    position, a longer line is listed only if it pays more again.

    The search runs from the last position back, and stops after EFFORT grids. It passes over any
    grid that a later position reaches as quickly, so every line starts where the player's hand went
    another way.
    """
    made = payout(positions[-1])
    fewest_moves: dict[bytes, int] = {}
    found: list[Puzzle] = []
    if made == PAY * PERFECT:
        return found
    looked_at = 0
    for index in reversed(range(len(positions))):
        move_number = index + 1  # Of the move that the player made from this position.
        best = made
        for grid, line in nearby(bytes(grid_of(positions[index])), LONGEST_LINE, fewest_moves):
            if PAY * cards_in_place(grid) > best:
                best = payout(reduce(play, line, positions[index]))  # By the game's own rules.
                found.append(Puzzle(move_number, best, tuple(line)))
            looked_at += 1
            if looked_at == EFFORT:
                return found
            if looked_at % GRIDS_A_SLICE == 0:
                yield None
    return found
