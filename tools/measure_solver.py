"""Measure the solver: python -m tools.measure_solver [--quick] [PART...]."""

import argparse
import mmap
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from retro.rules import gambler, klondike
from retro.solver import gambler as gambler_solver
from retro.solver import klondike as klondike_solver
from retro.solver.answer import Answer
from retro.solver.deadline import finished, last_within
from retro.solver.gambler.par import par
from retro.solver.klondike.shorten import shorten
from retro.solver.review import payouts

FIRST_DEAL = 100_001  # The searches were tuned on deals below 10,000.
SHORTENED = 500  # How many wins are also shortened.
STATM = Path("/proc/self/statm")


class Sample(NamedTuple):
    klondike: int  # Deals, given 5 s each.
    gambler: int
    patient: int  # How many of the Gambler's deals get `patience` seconds in place of 5.
    patience: float


FULL, QUICK = Sample(2000, 200, 200, 60), Sample(100, 8, 8, 5)


class Run(NamedTuple):
    """One search. Times are seconds of this process's CPU, so other programs do not count."""

    answers: list[tuple[float, Answer[Any]]]
    slices: int
    seconds: float
    longest: float  # Between two yields.
    drop: float  # To free the search.
    resident: int  # The process's bytes at the end, on Linux. A search's tables only grow.

    def proved_by(self, seconds: float) -> bool:
        return any(answer.proved and at <= seconds for at, answer in self.answers)

    def line_at(self, seconds: float) -> tuple[Any, ...]:
        return next((a.line for at, a in reversed(self.answers) if at <= seconds), ())


def resident() -> int:
    return int(STATM.read_text().split()[1]) * mmap.PAGESIZE if STATM.exists() else 0


def run(search: Iterator[Answer[Any] | None], limit: float) -> Run:
    answers, slices, longest = [], 0, 0.0
    start = last = time.process_time()
    for answer in search:
        now = time.process_time()
        slices, longest, last = slices + 1, max(longest, now - last), now
        if answer:
            answers.append((now - start, answer))
        if now - start > limit or (answer and answer.proved):
            break
    held, before = resident(), time.process_time()
    del search
    return Run(answers, slices, last - start, longest, time.process_time() - before, held)


def cards_in_place(deal: int, line: Sequence[gambler.Move]) -> int:
    position = gambler.deal(deal)
    for click in line:
        position = gambler.play(position, click)
    return len(gambler.in_place(position))


def costs(runs: list[Run], idle: int) -> dict[str, float]:
    figures = {
        "median search, ms": 1e3 * median(r.seconds for r in runs),
        "mean slice, ms": 1e3 * sum(r.seconds for r in runs) / sum(r.slices for r in runs),
        "longest slice of the median search, ms": 1e3 * median(r.longest for r in runs),
        "longest slice, ms": 1e3 * max(r.longest for r in runs),
        "longest drop, ms": 1e3 * max(r.drop for r in runs),
    }
    if idle:
        figures["peak memory added, MB"] = (max(r.resident for r in runs) - idle) / 1e6
    return figures


def measure_klondike(rules: klondike.Rules, sample: Sample) -> dict[str, float]:
    idle, deals = resident(), range(FIRST_DEAL, FIRST_DEAL + sample.klondike)
    runs, wins = [], 0
    lengths: list[tuple[int, int, float]] = []  # As found, shortened, and the seconds that took.
    for deal in deals:
        done = run(klondike_solver.search(position := klondike.deal(deal, rules)), 5)
        if done.proved_by(5) and (line := done.line_at(5)):
            wins += 1
            if wins <= SHORTENED:
                start, shorter = time.process_time(), finished(shorten(position, line))
                lengths.append((len(line), len(shorter), time.process_time() - start))
        # Keep no moves, or the garbage collector's passes over them would count as slices.
        runs.append(done._replace(answers=[(at, Answer((), a.proved)) for at, a in done.answers]))
    found, shortened, seconds = map(mean, zip(*lengths, strict=True))
    return {
        "deals": len(runs),
        **{f"decided in {s} s, %": 100 * mean(r.proved_by(s) for r in runs) for s in (0.1, 1, 5)},
        "proved winnable, %": 100 * wins / len(runs),
        "mean clicks to win": found,
        "mean clicks once shortened": shortened,
        "mean time to shorten, ms": 1e3 * seconds,
        **costs(runs, idle),
    }


def measure_gambler(sample: Sample) -> dict[str, float]:
    idle, deals = resident(), range(FIRST_DEAL, FIRST_DEAL + sample.gambler)
    patient, patience = deals[: sample.patient], sample.patience
    runs = {
        deal: run(gambler_solver.search(gambler.deal(deal)), patience if deal in patient else 5)
        for deal in deals
    }

    def cards(among: range, seconds: float) -> list[int]:
        return [cards_in_place(deal, runs[deal].line_at(seconds)) for deal in among]

    short = mean(cards(patient, patience)) - mean(cards(patient, 1))
    return {
        "deals": len(runs),
        **{
            f"proved in {s} s, %": 100 * mean(r.proved_by(s) for r in runs.values()) for s in (1, 5)
        },
        "perfect in 5 s, %": 100 * cards(deals, 5).count(gambler.PERFECT) / len(deals),
        **{f"mean best payout in {s} s, $": gambler.PAY * mean(cards(deals, s)) for s in (1, 5)},
        f"deals given {patience} s": len(patient),
        "of those, proved, %": 100 * mean(runs[deal].proved_by(patience) for deal in patient),
        "of those, cards short after 1 s": short,
        **costs(list(runs.values()), idle),
    }


def measure_par(sample: Sample) -> dict[str, float]:
    cards, seconds = [], []
    for deal in range(FIRST_DEAL, FIRST_DEAL + sample.klondike):
        start, line = time.process_time(), finished(par(gambler.deal(deal)))
        seconds.append(time.process_time() - start)
        cards.append(cards_in_place(deal, line))
    return {
        "deals": len(cards),
        "mean cards in place": mean(cards),
        "mean time, ms": 1e3 * mean(seconds),
        "longest time, ms": 1e3 * max(seconds),
    }


def measure_payouts(sample: Sample) -> dict[str, float]:
    """The chart of par's hand after 3 s. A drop is proved if the position after it is."""
    charts = []
    for deal in range(FIRST_DEAL, FIRST_DEAL + sample.gambler // 4):
        position = gambler.deal(deal)
        hand = list(accumulate(finished(par(position)), gambler.play, initial=position))
        chart = finished(last_within(payouts(hand), 3, time.process_time))
        charts.append(chart or ())
    drops = [b for chart in charts for a, b in pairwise(chart) if a.cards > b.cards]
    return {
        "hands": len(charts),
        "positions proved in 3 s, %": 100 * mean(p.proved for chart in charts for p in chart),
        "drops a hand": len(drops) / len(charts),
        "drops proved in 3 s, %": 100 * mean(drop.proved for drop in drops),
    }


PARTS: dict[str, Callable[[Sample], dict[str, float]]] = {
    **{name: partial(measure_klondike, rules) for name, rules in klondike.RULES.items()},
    "gambler": measure_gambler,
    "par": measure_par,
    "payouts": measure_payouts,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the solver on one core.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--quick", action="store_true", help="a minute, not half an hour")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    for part in options.parts or PARTS:
        print(part)
        for label, figure in PARTS[part](QUICK if options.quick else FULL).items():
            print(f"  {label:40}{round(figure, 2):>8g}", flush=True)


if __name__ == "__main__":
    main()
