"""Puzzles from a player's own hand: short lines that pay more than the hand did.

A card is in place, and pays, if it is in a run in suit from a leftmost deuce. A grid is a position
as bytes, and a box is an empty cell in it.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from retro.rules.cards import Card
from retro.rules.gambler import LEFTMOST, PAY, PERFECT, Move, Position, in_place, payout, play
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import BOX, DEUCES, FOLLOWER, boxes_of, cards_in_place, grid_of

LONGEST_LINE = 12  # Moves. More are beyond a person's reach.
MOST_PUZZLES = 3
EFFORT = 60_000  # Grids to look at, for a whole hand.
GRIDS_A_SLICE = 40

Line = tuple[Move, ...]


class Puzzle(NamedTuple):
    move: int  # It is set before this move of the hand, counted from 1.
    target: int  # The dollars in place after the line.
    line: Line


def puzzles(positions: Sequence[Position]) -> Sliced[tuple[Puzzle, ...]]:
    """The best few puzzles of a hand, with the largest gain for the fewest moves first."""
    made = payout(positions[-1])
    found = yield from short_gains(positions)
    found.sort(key=lambda puzzle: _merit(puzzle, made), reverse=True)
    chosen: dict[int, Puzzle] = {}  # At most one for each move of the hand.
    seen_in_place = paying_cards(positions[-1])
    for puzzle in found:
        solved = reduce(play, puzzle.line, positions[puzzle.move - 1])
        new_cards = paying_cards(solved) - seen_in_place
        # One that places no new card would only repeat the idea of a better one.
        if new_cards and puzzle.move not in chosen:
            chosen[puzzle.move] = puzzle
            seen_in_place |= new_cards
        yield None
    return tuple(chosen.values())[:MOST_PUZZLES]


def paying_cards(position: Position) -> set[Card]:
    """The cards that are in place."""
    cards = (position[cell] for cell in in_place(position))
    return {card for card in cards if card}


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
        for grid, line in _nearby(bytes(grid_of(positions[index])), fewest_moves):
            if PAY * cards_in_place(grid) > best:
                best = payout(reduce(play, line, positions[index]))  # By the game's own rules.
                found.append(Puzzle(move_number, best, tuple(line)))
            looked_at += 1
            if looked_at == EFFORT:
                return found
            if looked_at % GRIDS_A_SLICE == 0:
                yield None
    return found


def _nearby(start: bytes, fewest_moves: dict[bytes, int]) -> Iterator[tuple[bytes, bytes]]:
    """Each grid within LONGEST_LINE moves, nearest first, with the clicks that lead to it.

    A grid is left out unless this is a shorter way to it than `fewest_moves` records.
    """
    fewest_moves[start] = 0
    lines = {start: b""}
    for length in range(1, LONGEST_LINE + 1):
        longer_lines = {}
        for grid, line in lines.items():
            for click, after in _moves(grid):
                if length < fewest_moves.get(after, LONGEST_LINE + 1):
                    fewest_moves[after] = length
                    longer_lines[after] = line + bytes([click])
                    yield after, longer_lines[after]
        lines = longer_lines


def _moves(grid: bytes) -> Iterator[tuple[Move, bytes]]:
    """Each legal click, on a deuce if one is due or else on a box, and the grid after it."""
    boxes = boxes_of(grid)
    due = [box for box in boxes if box in LEFTMOST]
    if due:  # A deuce must fill a leftmost box, the lowest on the table first.
        for deuce in DEUCES:
            source = grid.find(deuce)
            yield source, _moved(grid, source, due[-1])
        return
    for box in boxes:
        card = FOLLOWER[grid[box - 1]]
        if card:
            yield box, _moved(grid, grid.find(card), box)


def _moved(grid: bytes, source: int, box: int) -> bytes:
    """The grid with the card at `source` moved into the box."""
    after = bytearray(grid)
    after[box] = after[source]
    after[source] = BOX
    return bytes(after)
