"""Measure Gambler's puzzles, of reviews and of each level: python -m tools.measure_puzzles [COUNT].

Every puzzle is tried by the game's own rules, and not by the search that made it.
"""

import argparse
import time
from functools import reduce
from itertools import combinations
from random import Random
from statistics import mean, median
from typing import NamedTuple

from retro.games.gambler.advice import GamblerSolver
from retro.games.gambler.puzzles import moves_at
from retro.rules.cards import Card
from retro.rules.gambler import Position, payout, play, routes
from retro.solver.deadline import finished
from retro.solver.gambler.puzzles import LONGEST_TRY, puzzles
from retro.solver.gambler.setter import Problem, problem
from retro.solver.gambler.tactics import cards_moved, has_a_spare_move
from tools.count_tactics import PLAYERS
from tools.measure_solver import MS, deals_for

TRIES = 200  # By random clicks, at each puzzle.
TOO_OFTEN = 0.2


class Quality(NamedTuple):
    moves: int
    gain: int  # In dollars.
    by_chance: float  # The share of random tries that solve it.
    has_spare: bool


def solves_at_random(puzzle: Problem, most_moves: int, dice: Random) -> bool:
    position = puzzle.position
    for _ in range(most_moves):
        clicks = list(routes(position))
        if not clicks:
            break
        position = play(position, dice.choice(clicks))
        if payout(position) >= puzzle.target:
            return True
    return False


def pays_by_moving(position: Position, cards: list[Card]) -> int:
    """What is in place after moving these cards in turn, as far as the rules allow."""
    for card in cards:
        clicks = {position[source]: click for click, (source, _) in routes(position).items()}
        if card not in clicks:
            break
        position = play(position, clicks[card])
    return payout(position)


def has_spare(puzzle: Problem) -> bool:
    """Whether a move is said to be spare, or the target is reached with one left out."""
    cards = cards_moved(puzzle.position, puzzle.line)
    shorter = [cards[:at] + cards[at + 1 :] for at in range(len(cards))]
    is_needless = any(pays_by_moving(puzzle.position, each) >= puzzle.target for each in shorter)
    return is_needless or has_a_spare_move(puzzle.position, puzzle.line)


def quality(puzzle: Problem, to_beat: int, most_moves: int) -> Quality:
    assert payout(reduce(play, puzzle.line, puzzle.position)) == puzzle.target
    dice = Random(1)
    solved = [solves_at_random(puzzle, most_moves, dice) for _ in range(TRIES)]
    return Quality(len(puzzle.line), puzzle.target - to_beat, mean(solved), has_spare(puzzle))


def overlap(one: Problem, other: Problem) -> float:
    """The share of the shorter puzzle's cards that both move."""
    cards, other_cards = (set(cards_moved(each.position, each.line)) for each in (one, other))
    return len(cards & other_cards) / min(len(cards), len(other_cards))


def print_row(label: str, found: list[Quality], seconds: list[float], remark: str = "") -> None:
    chances = [each.by_chance for each in found]
    cells = (
        len(found),
        f"{mean(each.moves for each in found):.1f}",
        f"${mean(each.gain for each in found):.0f}",
        f"{mean(chances):.1%}",
        f"{max(chances):.1%}",
        sum(chance > TOO_OFTEN for chance in chances),
        sum(each.has_spare for each in found),
        f"{MS * median(seconds):.0f}",
        f"{MS * max(seconds):.0f}",
    )
    print_cells(label, cells, remark)


def print_cells(label: str, cells: tuple[object, ...], remark: str = "") -> None:
    print(f"{label:15}", *(f"{cell:>8}" for cell in cells), remark, flush=True)


def measure_reviews(player: str, deals: range) -> None:
    """The puzzles of a player's hands. Random clicks go on until no move is left."""
    found = []
    seconds = []
    overlaps = [0.0]
    hands_with_one = 0
    for deal in deals:
        hand = PLAYERS[player](deal)
        start = time.process_time()
        offered = finished(puzzles(hand))
        seconds.append(time.process_time() - start)
        problems = [Problem(hand[move - 1], target, line) for move, target, line in offered]
        found += [quality(each, payout(hand[-1]), LONGEST_TRY) for each in problems]
        overlaps += [overlap(*pair) for pair in combinations(problems, 2)]
        hands_with_one += bool(offered)
    remark = f"in {hands_with_one} of {len(deals)} hands; most overlap {max(overlaps):.0%}"
    if found:
        print_row(player, found, seconds, remark)


def measure_level(level: int, seeds: range) -> None:
    """The launcher's puzzles of a level. Random clicks get as many moves as the player does."""
    found = []
    seconds = []
    for seed in seeds:
        start = time.process_time()
        made = finished(problem(moves_at(level), seed))
        seconds.append(time.process_time() - start)
        found.append(quality(made, payout(made.position), moves_at(level)))
    print_row(f"level {level}", found, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Gambler's puzzles.")
    parser.add_argument("count", type=int, nargs="?", default=100, help="hands or puzzles a row")
    sample = deals_for(parser.parse_args().count)
    print_cells("", ("", "Mean", "Mean", "Random", "Random", "Over a", "With a", "Median", "Most"))
    print_cells("", ("Puzzles", "moves", "gain", "mean", "most", "fifth", "spare", "ms", "ms"))
    for level in range(1, GamblerSolver.TOP_LEVEL + 1):
        measure_level(level, sample)
    for player in PLAYERS:
        measure_reviews(player, sample)


if __name__ == "__main__":
    main()
