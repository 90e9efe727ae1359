"""Simulate rules of thumb for Gambler's: python -m tools.rules_of_thumb [DEALS]."""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean, stdev

from retro.rules import gambler
from retro.rules.cards import KING, rank
from retro.rules.gambler import LEFTMOST, Position, in_place, live_boxes, play, route
from retro.solver.gambler.par import moves
from tools.measure_solver import FIRST_DEAL

Rule = Callable[[Position, int, int], int]  # A move's merit: the position after it, from, and to.


def leave_no_box_after_a_king(after: Position, source: int, box: int) -> int:
    left = after[source - 1]
    return source in LEFTMOST or not left or rank(left) != KING


def keep_boxes_alive(after: Position, source: int, box: int) -> int:
    return len(live_boxes(after))


def clear_the_end_of_a_run(after: Position, source: int, box: int) -> int:
    return source - 1 in in_place(after)


def open_the_left_column(after: Position, source: int, box: int) -> int:
    return source in LEFTMOST


def place_a_card_at_once(after: Position, source: int, box: int) -> int:
    return len(in_place(after))


def move_low_cards_first(after: Position, source: int, box: int) -> int:
    return -rank(after[box] or "")


RULES = (
    leave_no_box_after_a_king,
    keep_boxes_alive,
    clear_the_end_of_a_run,
    open_the_left_column,
    place_a_card_at_once,
    move_low_cards_first,
)


def cards_placed(deal: int, rules: Sequence[Rule]) -> int:
    """Play by the first rule, then by the next among the moves that tie, and last by chance."""
    position, chance = gambler.deal(deal), Random(deal)

    def merit(cell: int) -> list[float]:
        after, (source, box) = play(position, cell), route(position, cell)
        return [*(rule(after, source, box) for rule in rules), chance.random()]

    while options := moves(position):
        position = play(position, max(options, key=merit))
    return len(in_place(position))


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate rules of thumb for Gambler's.")
    parser.add_argument("deals", type=int, nargs="?", default=4000)
    deals = range(FIRST_DEAL, FIRST_DEAL + parser.parse_args().deals)
    by_chance = before = [cards_placed(deal, ()) for deal in deals]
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
    return f"{mean(cards):.2f} ({mean(gains):+.2f} ±{1.96 * stdev(gains) / len(gains) ** 0.5:.2f})"


if __name__ == "__main__":
    main()
