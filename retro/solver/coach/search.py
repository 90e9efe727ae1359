"""Best-first search for a plan: steps that end when a face-down card is uncovered."""

import math
from heapq import heappop, heappush

from retro.solver.answer import Sliced
from retro.solver.coach.board import Board, Setting, Step, settled, steps, uncovered
from retro.solver.coach.features import features
from retro.solver.coach.network import Network

Plan = tuple[Step, ...]

BUDGET = 200  # No board is expanded once this many are judged,
MARGIN = 0.1  # nor one that is this far below the best plan, in log-odds.
HASTE = 0.3  # With nothing left to uncover, the pull towards an empty stock, in log-odds a card.


def choose(setting: Setting, board: Board) -> Sliced[Plan]:
    """The plan to follow, or no steps if nothing is left to gain.

    A card comes back from home only if the advice that follows is a step that cannot be undone.
    No other step can start a loop, so following the advice always ends.
    """
    network = Network()
    options = steps(setting, board)
    plan = yield from search(setting, board, options, network)
    if plan and comes_back(board, plan[0]):
        back = plan[0].board
        sequel = yield from search(setting, back, steps(setting, back), network)
        if not (sequel and is_final(setting, back, sequel[0])):
            options = [step for step in options if not comes_back(board, step)]
            plan = yield from search(setting, board, options, network)
    return plan


def search(setting: Setting, start: Board, first: list[Step], network: Network) -> Sliced[Plan]:
    """The best way to uncover a card, or to win, that opens with one of these steps.

    Failing any, it gives the most promising plan that it had to cut short; or else, as the hand
    is lost, the one that gets the most cards off the stock and home.
    """
    haste = 0 if any(setting.down) else HASTE
    plans: dict[Board, Plan] = {start: ()}
    frontier = [(-math.inf, start)]
    best, best_odds = start, -math.inf
    while frontier and len(plans) < BUDGET and -frontier[0][0] >= best_odds - MARGIN:
        _, parent = heappop(frontier)
        for step in steps(setting, parent) if plans[parent] else first:
            if (board := step.board) in plans:
                continue
            plans[board] = (*plans[parent], step)
            if settled(setting, board):
                return plans[board]
            odds = network.odds(features(setting, board))
            if uncovered(setting, board) < 0:
                heappush(frontier, (haste * board.stock.bit_count() - odds, board))
            elif odds > best_odds:
                best, best_odds = board, odds
            yield
    if best == start:
        best = frontier[0][1] if frontier else max(plans, key=headway)
    return plans[best]


def headway(board: Board) -> tuple[int, int]:
    return -board.stock.bit_count(), board.home.bit_count()


def comes_back(board: Board, step: Step) -> bool:
    return step.board.home < board.home


def is_final(setting: Setting, board: Board, step: Step) -> bool:
    return step.board.stock != board.stock or uncovered(setting, step.board) >= 0
