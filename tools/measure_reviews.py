"""Measures Klondike's reviews on the hands of ordinary players: reasons, exercises and times.

python -m tools.measure_reviews [RULES...] [--deals N] [--first DEAL] [--careless MOVES]
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from statistics import median

from retro.games.klondike.clicks import KlondikeHand, clicks_of
from retro.games.klondike.review import KlondikeJudge
from retro.hosts.desktop.review import reviewed
from retro.machine.hand import LEFT
from retro.rules.cards import Refusal
from retro.rules.klondike import DEAL, RULES, Line, Move, Position, play
from retro.solver.coach import attempt, seen
from retro.solver.deadline import finished
from retro.ui.judge import Exercise
from tools.players import EVERY_MOVE, ORDINARY, Player, careless

FIRST_DEAL = 500_001
TRIES = 5  # At each exercise, by random legal moves.
LONGEST_TRY = 60  # Moves. A try that is still open then is left out.
SHARES = {  # Each is one count out of another.
    "Marks with a reason": ("reasons", "marks"),
    "Exercises with a reason": ("explained exercises", "exercises"),
    "Exercises whose answer passes": ("answers passed", "exercises"),
    "Exercises whose answer is only dealing": ("dealing answers", "exercises"),
    "Exercises passed by a deal or an idle move": ("idle passes", "exercises"),
    "Single legal moves that pass": ("moves passed", "moves"),
    "Whole random tries that pass": ("tries passed", "tries"),
    "Hands with an exercise": ("hands with an exercise", "hands"),
}
JUDGE = KlondikeJudge()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", nargs="*", default=list(RULES), help=", ".join(RULES))
    parser.add_argument("--deals", type=int, default=25, help="for each player and rule set")
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    parser.add_argument("--careless", type=int, metavar="MOVES", help="play at random instead")
    options = parser.parse_args()
    players = list(ORDINARY.values())
    if options.careless:
        players = [partial(careless, count=options.careless)]
    for rules in options.rules:
        counts: Counter[str] = Counter()
        sample = hands(rules, options.first, players * options.deals)
        seconds = [measure(hand, counts) for hand in sample]
        print(f"{rules}: {counts['hands']} hands")
        for label, (part, whole) in SHARES.items():
            share = counts[part] / max(1, counts[whole])
            print(f"  {label:44}{counts[part]:5} of {counts[whole]:<5}{share:5.0%}")
        print(f"  CPU seconds a review: median {median(seconds):.2f}, most {max(seconds):.2f}")


def hands(rules: str, first: int, players: list[Player]) -> Iterator[KlondikeHand]:
    """A hand by each player in turn, each of the next deal."""
    for number, player in enumerate(players, start=first):
        hand = KlondikeHand.dealt(number, rules)
        yield played(hand, player(hand.position))


def played(hand: KlondikeHand, line: Line) -> KlondikeHand:
    for click in clicks_of(*line):
        hand = hand.press(LEFT, click).after
    return hand


def measure(hand: KlondikeHand, counts: Counter[str]) -> float:
    """Add a hand's review to the counts. Return the CPU seconds that it took, hindsight and all."""
    began = time.process_time()
    review = reviewed(JUDGE, hand)
    finished(JUDGE.hindsight(hand, review))
    seconds = time.process_time() - began
    marked = [move for move in review.moves if JUDGE.is_marked(move.cost)]
    counts["hands"] += 1
    counts["hands with an exercise"] += bool(review.exercises)
    counts["marks"] += len(marked)
    counts["reasons"] += len([move for move in marked if move.why])
    for exercise in review.exercises:
        counts["explained exercises"] += bool(review.moves[exercise.move - 1].why)
        try_exercise(hand, exercise, counts)
    return seconds


def try_exercise(hand: KlondikeHand, exercise: Exercise, counts: Counter[str]) -> None:
    """Try an exercise with its answer, with each single move, and with random moves."""
    before = hand.rewound(exercise.move - 1)
    start = before.position
    answer = before.legal_line(tuple(click for step in exercise.answer for click in step.clicks))
    counts["exercises"] += 1
    counts["answers passed"] += finished(attempt(start, tuple(answer))).passes
    counts["dealing answers"] += set(answer) == {DEAL}
    legal = list(legal_moves(start))
    passing = [move for move in legal if finished(attempt(start, (move,))).passes]
    counts["moves"] += len(legal)
    counts["moves passed"] += len(passing)
    counts["idle passes"] += any(not frees_a_card(start, move) for move in passing)
    for _ in range(TRIES):
        counts["seeds"] += 1
        verdict = finished(attempt(start, random_try(start, counts["seeds"])))
        counts["tries"] += not verdict.is_open
        counts["tries passed"] += verdict.passes


def legal_moves(position: Position) -> Iterator[Move]:
    for move in EVERY_MOVE:
        try:
            play(position, move)
        except Refusal:
            continue
        yield move


def frees_a_card(position: Position, move: Move) -> bool:
    return bool(seen(position).after(move).ready_to_turn)


def random_try(start: Position, seed: int) -> Line:
    """Random legal moves, as far as the first that frees a face-down card."""
    line = careless(start, LONGEST_TRY, seed)
    for made, move in enumerate(line):
        if frees_a_card(reduce(play, line[:made], start), move):
            return line[: made + 1]
    return line


if __name__ == "__main__":
    main()
