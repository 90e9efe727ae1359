"""Count Gambler's puzzles, and the tactics in them: python -m tools.count_tactics [DEALS]."""

import argparse
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from statistics import mean

from retro.rules import gambler
from retro.rules.gambler import Position, payout, play
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.solver.gambler.puzzles import puzzles
from retro.solver.gambler.tactics import Tactic, purposes
from tools.measure_solver import FIRST_DEAL
from tools.rules_of_thumb import RULES, hand_played_by

RULES_IN_HELP = RULES[:3]


def hand_of_par(deal: int) -> list[Position]:
    start = gambler.deal(deal)
    return list(accumulate(finished(par(start)), play, initial=start))


PLAYERS: dict[str, Callable[[int], list[Position]]] = {
    "random play": lambda deal: hand_played_by(deal, ()),
    "rules of thumb": lambda deal: hand_played_by(deal, RULES_IN_HELP),
    "par": hand_of_par,
}


def answers_to_first_puzzles(player: str, deals: range) -> list[list[Tactic]]:
    """Print how a player's hands yield puzzles, and return the tactics of each hand's first."""
    answers = []
    gains = []
    for deal in deals:
        hand = PLAYERS[player](deal)
        for puzzle in finished(puzzles(hand))[:1]:
            answers.append([tactic for tactic, _ in purposes(hand[puzzle.move - 1], puzzle.line)])
            gains.append(puzzle.target - payout(hand[-1]))
    share = len(answers) / len(deals)
    length = mean(map(len, answers))
    print(f"{player}: {share:.1%} have a puzzle, for ${mean(gains):.0f} in {length:.1f} moves")
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=200)
    deals = range(FIRST_DEAL, FIRST_DEAL + parser.parse_args().deals)
    answers = [answer for player in PLAYERS for answer in answers_to_first_puzzles(player, deals)]
    moves = Counter(tactic for answer in answers for tactic in answer)
    print(f"{'':16}{'Of moves':>10}{'Of puzzles':>12}")
    for tactic, count in moves.most_common():
        using = sum(tactic in answer for answer in answers)
        print(f"{tactic.value:16}{count / moves.total():10.1%}{using / len(answers):12.1%}")


if __name__ == "__main__":
    main()
