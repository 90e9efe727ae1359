"""Measure the solver: python -m tools.measure_solver [--quick] [PART...]."""

import argparse
import mmap
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean, median
from typing import Generic, NamedTuple, TypeVar

from retro.rules import gambler, klondike
from retro.solver import gambler as gambler_solver
from retro.solver import klondike as klondike_solver
from retro.solver.answer import Answer
from retro.solver.deadline import finished, last_within
from retro.solver.gambler.par import par
from retro.solver.klondike.shorten import shorten
from retro.solver.review import Payout, payouts

FIRST_DEAL = 100_001  # The searches were tuned on deals below 10,000.
SHORTENED = 500  # How many wins are also shortened.
LIMIT = 5  # Seconds for a deal.
CHART_SECONDS = 3
MS = 1000  # In a second.
STATM = Path("/proc/self/statm")

Figures = dict[str, float]
Move = TypeVar("Move")


class Sample(NamedTuple):
    """How many deals each measurement takes."""

    klondike: int
    gambler: int


FULL = Sample(klondike=1000, gambler=100)
QUICK = Sample(klondike=100, gambler=8)


class Cost(NamedTuple):
    """Of one search. Times are seconds of this process's CPU, so other programs do not count."""

    slices: int
    seconds: float
    proved: bool
    longest_slice: float
    freeing: float
    resident: int  # The process's bytes at the end, on Linux. A search's tables only grow.


class Run(NamedTuple, Generic[Move]):
    answers: list[tuple[float, Answer[Move]]]  # Each with the time by which it was found.
    cost: Cost

    def line_at(self, seconds: float) -> tuple[Move, ...]:
        """The latest line that had been found after so long."""
        lines = [answer.line for found_at, answer in self.answers if found_at <= seconds]
        return lines[-1] if lines else ()


def deals_for(count: int) -> range:
    return range(FIRST_DEAL, FIRST_DEAL + count)


def resident() -> int:
    """The bytes of memory that this process holds, or 0 where that cannot be read."""
    if not STATM.exists():
        return 0
    _, pages, *_ = STATM.read_text().split()
    return int(pages) * mmap.PAGESIZE


def run(search: Iterator[Answer[Move] | None], limit: float) -> Run[Move]:
    """Time a search until it has a proof, or has used up the limit."""
    answers = []
    slices = 0
    longest_slice = 0.0
    seconds = 0.0
    proved = False
    start = time.process_time()
    for answer in search:
        now = time.process_time() - start
        slices += 1
        longest_slice = max(longest_slice, now - seconds)
        seconds = now
        if answer:
            answers.append((seconds, answer))
            proved = answer.proved
        if proved or seconds > limit:
            break
    held = resident()
    before_freeing = time.process_time()
    del search
    freeing = time.process_time() - before_freeing
    return Run(answers, Cost(slices, seconds, proved, longest_slice, freeing, held))


def percent(part: int, whole: int) -> float:
    return 100 * part / whole


def percent_proved(costs: Sequence[Cost], seconds: float) -> float:
    """The share of the searches that had a proof within so long."""
    proved = [cost for cost in costs if cost.proved and cost.seconds <= seconds]
    return percent(len(proved), len(costs))


def cards_in_place(deal: int, line: Sequence[gambler.Move]) -> int:
    """How many cards are in place once a line has been played from a Gambler's deal."""
    return len(gambler.in_place(reduce(gambler.play, line, gambler.deal(deal))))


def cost_figures(costs: Sequence[Cost], idle: int) -> Figures:
    """What some searches cost. `idle` is the memory that the process held before them."""
    seconds = [cost.seconds for cost in costs]
    longest_slices = [cost.longest_slice for cost in costs]
    figures = {
        "median search, ms": MS * median(seconds),
        "mean slice, ms": MS * sum(seconds) / sum(cost.slices for cost in costs),
        "longest slice of the median search, ms": MS * median(longest_slices),
        "longest slice, ms": MS * max(longest_slices),
        "longest drop, ms": MS * max(cost.freeing for cost in costs),
    }
    if idle:
        figures["peak memory added, MB"] = (max(cost.resident for cost in costs) - idle) / 1e6
    return figures


class Shortening(NamedTuple):
    clicks_before: int
    clicks_after: int
    seconds: float


def time_shortening(position: klondike.Position, win: klondike.Line) -> Shortening:
    start = time.process_time()
    shorter = finished(shorten(position, win))
    return Shortening(len(win), len(shorter), time.process_time() - start)


def measure_klondike(rules: klondike.Rules, sample: Sample) -> Figures:
    idle = resident()
    costs = []  # No lines are kept, or the garbage collector's passes would lengthen the slices.
    shortenings = []
    wins = 0
    for deal in deals_for(sample.klondike):
        position = klondike.deal(deal, rules)
        done = run(klondike_solver.search(position), LIMIT)
        costs.append(done.cost)
        line = done.line_at(LIMIT)
        if line and done.cost.proved and done.cost.seconds <= LIMIT:
            wins += 1
            if wins <= SHORTENED:
                shortenings.append(time_shortening(position, line))
    return {
        "deals": len(costs),
        **{f"decided in {limit} s, %": percent_proved(costs, limit) for limit in (0.1, 1, LIMIT)},
        "proved winnable, %": percent(wins, len(costs)),
        "mean clicks to win": mean(each.clicks_before for each in shortenings),
        "mean clicks once shortened": mean(each.clicks_after for each in shortenings),
        "mean time to shorten, ms": MS * mean(each.seconds for each in shortenings),
        **cost_figures(costs, idle),
    }


def measure_gambler(sample: Sample) -> Figures:
    idle = resident()
    deals = deals_for(sample.gambler)
    runs = {deal: run(gambler_solver.search(gambler.deal(deal)), LIMIT) for deal in deals}

    def cards(seconds: float) -> list[int]:
        """For each deal, the cards in place after the best line found in so long."""
        return [cards_in_place(deal, runs[deal].line_at(seconds)) for deal in deals]

    costs = [runs[deal].cost for deal in deals]
    perfect = cards(LIMIT).count(gambler.PERFECT)
    return {
        "deals": len(deals),
        "proved in 1 s, %": percent_proved(costs, 1),
        f"proved in {LIMIT} s, %": percent_proved(costs, LIMIT),
        f"perfect in {LIMIT} s, %": percent(perfect, len(deals)),
        "mean best payout in 1 s, $": gambler.PAY * mean(cards(1)),
        f"mean best payout in {LIMIT} s, $": gambler.PAY * mean(cards(LIMIT)),
        **cost_figures(costs, idle),
    }


def measure_par(sample: Sample) -> Figures:
    cards = []
    seconds = []
    for deal in deals_for(sample.klondike):
        start = time.process_time()
        line = finished(par(gambler.deal(deal)))
        seconds.append(time.process_time() - start)
        cards.append(cards_in_place(deal, line))
    return {
        "deals": len(cards),
        "mean cards in place": mean(cards),
        "mean time, ms": MS * mean(seconds),
        "longest time, ms": MS * max(seconds),
    }


def measure_payouts(sample: Sample) -> Figures:
    """The chart of each of par's hands after a few seconds. A drop in it is proved if the
    position after the drop is."""
    deals = deals_for(sample.gambler // 4)
    points: list[Payout] = []
    drops = []
    for deal in deals:
        position = gambler.deal(deal)
        hand = list(accumulate(finished(par(position)), gambler.play, initial=position))
        chart = finished(last_within(payouts(hand), CHART_SECONDS, time.process_time)) or ()
        points += chart
        drops += [after for before, after in pairwise(chart) if after.cards < before.cards]

    def proved_share(among: list[Payout]) -> float:
        return percent(len([point for point in among if point.proved]), len(among))

    return {
        "hands": len(deals),
        f"positions proved in {CHART_SECONDS} s, %": proved_share(points),
        "drops a hand": len(drops) / len(deals),
        f"drops proved in {CHART_SECONDS} s, %": proved_share(drops),
    }


PARTS: dict[str, Callable[[Sample], Figures]] = {
    **{name: partial(measure_klondike, rules) for name, rules in klondike.RULES.items()},
    "gambler": measure_gambler,
    "par": measure_par,
    "payouts": measure_payouts,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the solver on one core.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="a tenth of the deals, or so")
    options = parser.parse_args()
    unknown = set(options.parts) - set(PARTS)
    if unknown:
        parser.error(f"there is no part called {min(unknown)}")
    for part in options.parts or PARTS:
        print(part)
        for label, figure in PARTS[part](QUICK if options.quick else FULL).items():
            print(f"  {label:40}{round(figure, 2):>8g}", flush=True)


if __name__ == "__main__":
    main()
