"""The chances that the judge states: the network's, corrected to match how the coach really does.

The constants were fitted to games played with the shipped weights. New weights call for a new fit.
"""

from heapq import heappop, heappush

from retro.solver.answer import Sliced
from retro.solver.coach.compact import PILES, Board, Setting, moved
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.search import Effort
from retro.solver.coach.steps import steps

# All in log-odds.
SHARPNESS = 1.12  # The network's are too close to even, by this factor,
DRAW_ONE_EXCESS = 0.2  # and too high by this much when one card is dealt at a time.
# The best of many plans is also the one that the network most likely overrates. Dealing one card
# at a time gives more plans to choose from.
FLATTERY_BY_DRAW = {3: 0.1, 1: 0.25}


def stated(setting: Setting, odds: float) -> float:
    """The chance of a win that the network's log-odds for a board really mean."""
    excess = DRAW_ONE_EXCESS if setting.draw == 1 else 0.0
    return chance_of(SHARPNESS * odds - excess)


def stated_for_plan(setting: Setting, odds: float) -> float:
    """The chance of a win by a search's best plan, from the log-odds of its last board.

    They are marked down first, since the best of many estimates tends to be too high.
    """
    return stated(setting, odds - FLATTERY_BY_DRAW[setting.draw])


def before_turning(setting: Setting, start: Board, effort: Effort) -> Sliced[tuple[float, int]]:
    """The chance of a win with one card ready to turn, and how many boards were weighed.

    It searches, best first, the boards that steps can reach while that card stays face down, and
    gives the chance of the best one.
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
    return stated(setting, best), len(met)


def cards_ready_to_turn(setting: Setting, board: Board) -> int:
    """How many piles have a face-down card on top."""
    return len([pile for pile in range(PILES) if setting.down[pile] and not board.runs[pile]])
