"""The chances that the judge states: the network's, corrected to match how the coach really does.

The constants were fitted to the coach's own games, and BEST_PLAN also to a greedy player's, to
bring its mean luck near zero. New weights call for a new fit.
"""

from heapq import heappop, heappush

from retro.solver.answer import Sliced
from retro.solver.coach.compact import PILES, Board, Setting, moved
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.search import Effort
from retro.solver.coach.steps import steps

ByDraw = dict[int, float]  # By the number of cards to a deal.

SHARPNESS: ByDraw = {3: 1.09, 1: 1.0}  # The network's log-odds are too even by this factor.
# What to add to each kind of estimate, in log-odds. The more boards that an estimate is the best
# of, the more the network is likely to overrate it.
ONE_BOARD: ByDraw = {3: 0.04, 1: -0.1}
BEFORE_TURNING: ByDraw = {3: -0.06, 1: -0.23}
BEST_PLAN: ByDraw = {3: -0.1, 1: -0.52}  # Needed only where a player leaves the coach's line.


def stated(setting: Setting, odds: float, shift: ByDraw) -> float:
    """The chance of a win that the network's log-odds really mean."""
    return chance_of(SHARPNESS[setting.draw] * odds + shift[setting.draw])


def best_before_turning(
    setting: Setting, start: Board, effort: Effort
) -> Sliced[tuple[float, int]]:
    """The log-odds of a win with one card ready to turn, and how many boards were weighed.

    It searches, best first, the boards that steps can reach while that card stays face down, and
    gives those of the best one.
    """
    best = odds_of(setting, start)
    to_expand = [(-best, start)]  # A heap, with the best board first.
    met = {start}
    while to_expand and len(met) < effort.boards:
        negated_odds, parent = heappop(to_expand)
        if -negated_odds < best - effort.margin:
            break
        for step in steps(setting, parent):
            board = moved(setting, parent, step.card, step.to)
            if board not in met and cards_ready_to_turn(setting, board) == 1:
                met.add(board)
                odds = odds_of(setting, board)
                best = max(best, odds)
                heappush(to_expand, (-odds, board))
                yield
    return best, len(met)


def cards_ready_to_turn(setting: Setting, board: Board) -> int:
    """How many piles have a face-down card on top."""
    return len([pile for pile in range(PILES) if setting.down[pile] and not board.runs[pile]])
