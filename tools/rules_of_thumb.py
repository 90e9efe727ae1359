"""Simulate rules of thumb for Gambler's: python -m tools.rules_of_thumb [DEALS]."""

import argparse
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, mean, stdev

from retro.rules import gambler
from retro.rules.cards import KING, rank
from retro.rules.gambler import LEFTMOST, Position, in_place, live_boxes, play, route
from retro.solver.gambler.par import moves
from tools.measure_solver import FIRST_DEAL

# A move's merit, from the position after it, the cell that it empties and the box that it fills.
Rule = Callable[[Position, int, int], int | bool]


def leave_no_box_after_a_king(after: Position, source: int, box: int) -> bool:
    left = after[source - 1]
    return source in LEFTMOST or not left or rank(left) != KING


def keep_boxes_alive(after: Position, source: int, box: int) -> int:
    return len(live_boxes(after))


def clear_the_end_of_a_run(after: Position, source: int, box: int) -> bool:
    return source - 1 in in_place(after)


def open_the_left_column(after: Position, source: int, box: int) -> bool:
    return source in LEFTMOST


def place_a_card_at_once(after: Position, source: int, box: int) -> int:
    return len(in_place(after))


def move_low_cards_first(after: Position, source: int, box: int) -> int:
    card = after[box]
    assert card is not None
    return -rank(card)


RULES = (
    leave_no_box_after_a_king,
    keep_boxes_alive,
    clear_the_end_of_a_run,
    open_the_left_column,
    place_a_card_at_once,
    move_low_cards_first,
)


def hand_played_by(deal: int, rules: Sequence[Rule]) -> list[Position]:
    """The positions of a hand played by the first rule, with ties left to the next, then chance."""
    chance = Random(deal)
    positions = [gambler.deal(deal)]

    def merit(move: int) -> list[float]:
        source, box = route(positions[-1], move)
        after = play(positions[-1], move)
        return [*(rule(after, source, box) for rule in rules), chance.random()]

    while moves(positions[-1]):
        best = max(moves(positions[-1]), key=merit)
        positions.append(play(positions[-1], best))
    return positions


def cards_placed(deal: int, rules: Sequence[Rule]) -> int:
    return len(in_place(hand_played_by(deal, rules)[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate rules of thumb for Gambler's.")
    parser.add_argument("deals", type=int, nargs="?", default=2000)
    deals = range(FIRST_DEAL, FIRST_DEAL + parser.parse_args().deals)
    by_chance = [cards_placed(deal, ()) for deal in deals]
    before = by_chance
    print(f"{'Mean cards in place':28}{'Alone':22}After the rules above")
    print(f"{'random play':28}{mean(by_chance):.2f}")
    for count, rule in enumerate(RULES, 1):
        alone = [cards_placed(deal, [rule]) for deal in deals]
        together = [cards_placed(deal, RULES[:count]) for deal in deals]
        name = rule.__name__.replace("_", " ")
        print(f"{name:28}{gain(alone, by_chance):22}{gain(together, before)}", flush=True)
        before = together


def gain(cards: list[int], baseline: list[int]) -> str:
    """The mean, and its gain on the same deals at 95% confidence."""
    gains = [new - old for new, old in zip(cards, baseline, strict=True)]
    margin = NormalDist().inv_cdf(0.975) * stdev(gains) / sqrt(len(gains))
    return f"{mean(cards):.2f} ({mean(gains):+.2f} ±{margin:.2f})"


if __name__ == "__main__":
    main()
