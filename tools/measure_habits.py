"""Measure what each habit wins: python -m tools.measure_habits [RULES]."""

import argparse
from collections.abc import Iterator
from functools import partial, reduce

from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import RULES, Position, deal, play
from tools.habitual import habitual
from tools.measure_coach import with_interval
from tools.players import Player, greedy

FIRST_DEAL = 500_001  # The habits were chosen on other deals.


def results(player: Player, starts: list[Position]) -> list[float]:
    """For each deal, 1 if the player wins it and 0 if not."""
    return [float(reduce(play, player(start), start).won) for start in starts]


def measure(taught: set[Habit], starts: list[Position]) -> None:
    """Print the wins by the taught habits, and what each habit adds on the same deals."""
    by_taught = results(partial(habitual, habits=taught), starts)
    print(f"  by Help's habits  {with_interval(by_taught)}", flush=True)
    for habit in Habit:
        if habit in taught:
            with_it = by_taught
            without = results(partial(habitual, habits=taught - {habit}), starts)
        else:
            with_it = results(partial(habitual, habits=taught | {habit}), starts)
            without = by_taught
        gains = [won - otherwise for won, otherwise in zip(with_it, without, strict=True)]
        remark = "" if habit in taught else ", not taught"
        print(f"  {habit.value:18}adds {with_interval(gains)}{remark}", flush=True)
    print(f"  by greedy play    {with_interval(results(greedy, starts))}", flush=True)


def samples(description: str, deals: int) -> Iterator[tuple[str, list[Position]]]:
    """Each rule set that the command line asks for, with its deals. Print a heading for each."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("rules", nargs="*", default=list(RULES))
    parser.add_argument("--deals", type=int, default=deals)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    for name in args.rules:
        print(f"{name}, deals {numbers[0]} to {numbers[-1]}", flush=True)
        yield name, [deal(number, RULES[name]) for number in numbers]


def main() -> None:
    for name, starts in samples(__doc__, deals=4000):
        measure(set(TAUGHT[name]), starts)


if __name__ == "__main__":
    main()
