"""Measure the coach beside a greedy player: python -m tools.measure_coach [RULES...]."""

import argparse
import math
import time
from statistics import mean, quantiles

from retro.rules.cards import KING, rank
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    RULES,
    TABLEAU,
    TALON,
    Move,
    Position,
    Rules,
    builds_on,
    deal,
    goes_home,
    play,
    stuck,
    talon_tops,
)
from retro.solver.coach import Tip, advise, seen

FIRST_DEAL = 100_001  # The coach was trained and tuned on shuffles that have no number.


class Stopwatch:
    """Times tips and their slices in this process's CPU time, so other programs do not count."""

    def __init__(self) -> None:
        self.tips: list[float] = []
        self.slices: list[float] = []

    def advise(self, position: Position) -> Tip | None:
        start = last = time.process_time()
        work = advise(seen(position))
        try:
            while True:
                next(work)
                self.slices.append((now := time.process_time()) - last)
                last = now
        except StopIteration as stop:
            self.tips.append(time.process_time() - start)
            tip: Tip | None = stop.value
            return tip


def coached(position: Position, watch: Stopwatch) -> Position:
    while tip := watch.advise(position):
        for move in tip.moves:
            position = play(position, move)
    return position


def greedy_moves(position: Position) -> tuple[Move, ...]:
    """Turn a card; else clear the deepest pile; else send a card home; else play the talon."""
    piles = sorted(zip(TABLEAU, position.tableau, strict=True), key=lambda at: -len(at[1].down))
    for place, pile in piles:
        if pile.down and not pile.up:
            return (Move(place, place),)
    for place, pile in piles:
        if pile.up and (pile.down or rank(pile.up[0]) != KING):
            for to, host in piles:
                if builds_on(pile.up[0], host):
                    return (Move(place, to),)
    for place, pile in piles:
        if pile.up and goes_home(pile.up[-1], position):
            return (Move(place, FOUNDATION),)
    for clicks, card in talon_tops(position):
        if goes_home(card, position):
            return (*[DEAL] * clicks, Move(TALON, FOUNDATION))
        for to, host in piles:
            if builds_on(card, host):
                return (*[DEAL] * clicks, Move(TALON, to))
    return ()


def greedy(position: Position) -> Position:
    while moves := greedy_moves(position):
        for move in moves:
            position = play(position, move)
    return position


def share(ends: list[Position]) -> str:
    """The share won, with its 95% interval."""
    won = mean(end.won for end in ends)
    return f"{won:.1%} ± {196 * math.sqrt(won * (1 - won) / len(ends)):.1f}"


def measure(rules: Rules, numbers: range) -> None:
    starts = [deal(number, rules) for number in numbers]
    watch = Stopwatch()
    ends = [coached(start, watch) for start in starts]
    print(f"{rules.name}, deals {numbers[0]} to {numbers[-1]}")
    print(f"  won by the coach    {share(ends)}")
    print(f"  won by greed        {share([greedy(start) for start in starts])}")
    print(f"  given up, not stuck {sum(not (end.won or stuck(end)) for end in ends)}")
    print(f"  seconds a game      {sum(watch.tips) / len(ends):.2f}")
    print(f"  seconds a tip       mean {mean(watch.tips):.3f}, slowest {max(watch.tips):.2f}")
    usual, longest = quantiles(watch.slices, n=1000)[-1], max(watch.slices)
    print(f"  ms a slice          99.9% within {usual * 1e3:.2f}, longest {longest * 1e3:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=list(RULES))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    args = parser.parse_args()
    for name in args.rules:
        measure(RULES[name], range(args.first, args.first + args.deals))


if __name__ == "__main__":
    main()
