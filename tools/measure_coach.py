"""Measure a player, and the judge's reviews of it: python -m tools.measure_coach PLAYER [RULES]."""

import argparse
import math
import time
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from statistics import mean, quantiles, stdev
from typing import NamedTuple, TypeVar

from retro.rules.klondike import RULES, Line, Move, Position, deal, play, stuck
from retro.solver.coach import Review, advise, marks, play_out, review, seen
from retro.solver.coach.compact import turned
from retro.solver.coach.masks import NUMBERS
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.translation import encoded
from retro.solver.deadline import finished
from tools.players import ORDINARY, Player, careless

FIRST_DEAL = 300_001  # The coach was trained and tuned on shuffles that have no number.
Z = 1.96  # For intervals at 95% confidence.

Item = TypeVar("Item")


class Hand(NamedTuple):
    """A hand that was played and then reviewed."""

    won: bool
    review: Review
    seconds: float  # Of the review.
    flukes: list[float]  # One for each move: see `fluke`.


def coached(start: Position) -> Line:
    """The moves of a player who follows every tip."""
    return finished(play_out(start))


def timed(work: Iterator[Item], slices: list[float]) -> Iterator[Item]:
    """Pass on what sliced work yields, and add each slice's CPU time to a list."""
    began = time.process_time()
    for item in work:
        slices.append(time.process_time() - began)
        yield item
        began = time.process_time()


def reviewed(start: Position, line: Line, slices: list[float]) -> Hand:
    """Review a line of play, timing the whole and each slice."""
    began = time.process_time()
    *_, whole = filter(None, timed(review(start, line), slices))
    seconds = time.process_time() - began
    *positions, end = accumulate(line, play, initial=start)
    flukes = [fluke(position, move) for position, move in zip(positions, line, strict=True)]
    return Hand(end.won, whole, seconds, flukes)


def fluke(position: Position, move: Move) -> float:
    """How much better the card that a move turns up looks than the mean of the face-down cards.

    On average this is exactly 0, however wrong the network is. So taking flukes from a result
    leaves its mean the same, and narrows its interval.
    """
    before = face_down_cards(position)
    shown = before - face_down_cards(play(position, move))
    view = seen(position._replace(unseen=0)).after(move)
    if not shown or len(view.ready_to_turn) > 1:
        return 0.0
    setting, board = encoded(view)
    chances = {card: chance_of(odds_of(*turned(setting, board, NUMBERS[card]))) for card in before}
    return chances[shown.pop()] - mean(chances.values())


def face_down_cards(position: Position) -> set[str]:
    return {card for pile in position.tableau for card in pile.down}


def with_interval(values: Sequence[float]) -> str:
    """The mean of some chances, in points, with its interval."""
    return f"{100 * mean(values):.1f} ± {100 * Z * stdev(values) / math.sqrt(len(values)):.1f}"


def report_play(ends: list[Position], seconds: float) -> None:
    """Print how a player's hands ended, and how long they took to play."""
    results = [1.0 if end.won else 0.0 for end in ends]
    unfinished = [end for end in ends if not end.won and not stuck(end)]
    print(f"  won               {with_interval(results)}")
    print(f"  ended, not stuck  {len(unfinished)}")
    print(f"  seconds a hand    {seconds / len(ends):.2f}")


def report_reviews(hands: list[Hand], slices: list[float]) -> None:
    """Print what the judge made of some hands, and how long it took."""
    reviews = [hand.review for hand in hands]
    marked = [move for whole in reviews for move in whole.moves if marks(move.cost)]
    seconds = [hand.seconds for hand in hands]
    usual_slice = quantiles(slices, n=1000)[-1]
    print(f"  reviewed          {len(hands)}")
    print(f"  first worth       {with_interval([whole.moves[0].worth for whole in reviews])}")
    print(f"  cost a hand       {with_interval([whole.cost for whole in reviews])}")
    print(f"  luck a hand       {with_interval([whole.luck for whole in reviews])}")
    print(f"  less flukes       {with_interval([h.review.luck - sum(h.flukes) for h in hands])}")
    print(f"  marks             {len(marked)}")
    print(f"  seconds a review  mean {mean(seconds):.2f}, slowest {max(seconds):.2f}")
    print(f"  ms a slice        99.9% {usual_slice * 1e3:.1f}, longest {max(slices) * 1e3:.0f}")


def report_tips(starts: list[Position], player: Player) -> None:
    """Print how long a tip takes, asked for at every tenth position of a player's hands."""
    seconds = []
    for start in starts:
        positions = list(accumulate(player(start), play, initial=start))
        for position in positions[::10]:
            began = time.process_time()
            finished(advise(seen(position)))
            seconds.append(time.process_time() - began)
    print(f"  seconds a tip     mean {mean(seconds):.3f}, slowest {max(seconds):.2f}")


def report_calibration(hands: list[Hand]) -> None:
    """Print, for each tenth of stated chance, how far the share of wins lay above it."""
    for tenth in range(10):
        errors = [errors_in_tenth(hand, tenth) for hand in hands]
        if any(errors):
            gap, interval = mean_of_groups(errors)
            print(f"  stated {tenth}0 to {tenth + 1}0: {100 * gap:+.1f} ± {100 * interval:.1f}")


def mean_of_groups(groups: list[list[float]]) -> tuple[float, float]:
    """The mean of all the values, and its interval, where only whole groups are independent."""
    count = sum(len(group) for group in groups)
    overall = sum(sum(group) for group in groups) / count
    excesses = [sum(group) - overall * len(group) for group in groups]
    return overall, Z * math.hypot(*excesses) / count


def errors_in_tenth(hand: Hand, tenth: int) -> list[float]:
    """For each move whose stated chance is in this tenth, the hand's result less that chance.

    The flukes that were still to come are taken from the result.
    """
    result = 1.0 if hand.won else 0.0
    return [
        result - sum(hand.flukes[at:]) - move.worth
        for at, move in enumerate(hand.review.moves)
        if min(int(10 * move.worth), 9) == tenth
    ]


def measure(player: Player, starts: list[Position], reviews: int) -> None:
    """Play these deals, review the first few, and print the figures."""
    ends = []
    hands: list[Hand] = []
    slices: list[float] = []
    seconds = 0.0
    for start in starts:
        began = time.process_time()
        line = player(start)
        seconds += time.process_time() - began
        ends.append(reduce(play, line, start))
        if line and len(hands) < reviews:
            hands.append(reviewed(start, line, slices))
    report_play(ends, seconds)
    if hands:
        report_reviews(hands, slices)
    if player is coached:
        report_calibration(hands)
    if player is careless:
        report_tips(starts, player)


PLAYERS: dict[str, Player] = {"coach": coached, **ORDINARY, "careless": careless}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", choices=PLAYERS)
    parser.add_argument("rules", nargs="*", default=list(RULES))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--reviews", type=int, default=1000, help="review at most this many hands")
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    for name in args.rules:
        print(f"{args.player}, {name}, deals {numbers[0]} to {numbers[-1]}", flush=True)
        starts = [deal(number, RULES[name]) for number in numbers]
        measure(PLAYERS[args.player], starts, args.reviews)


if __name__ == "__main__":
    main()
