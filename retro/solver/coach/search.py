"""Best-first search for plans, each of which ends when a face-down card is uncovered."""

import math
from heapq import heappop, heappush
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.coach.board import Board, Setting, Step, settled, steps, uncovered
from retro.solver.coach.features import features
from retro.solver.coach.network import Network

Steps = tuple[Step, ...]

CERTAIN = 20.0  # Log-odds beyond any that the network gives.
HASTE = 0.3  # With nothing left to uncover, the pull towards an empty stock, in log-odds a card.


class Effort(NamedTuple):
    boards: int  # No board is expanded once this many are judged.
    margin: float  # Nor is one that is this far below the best plan, in log-odds.


class Plan(NamedTuple):
    odds: float
    line: Steps


def plans(
    setting: Setting, start: Board, first: list[Step], network: Network, effort: Effort
) -> Sliced[list[Plan]]:
    """Ways to uncover a card or to win that open with one of these steps, the best first.

    Failing any, it gives the most promising line that it had to cut short; or else, as the hand
    is lost, the one that gets the most cards off the stock and home.
    """
    haste = 0 if any(setting.down) else HASTE
    lines: dict[Board, Steps] = {start: ()}
    frontier = [(-CERTAIN, start)]
    found: list[Plan] = []
    best = -math.inf
    while frontier and len(lines) < effort.boards and -frontier[0][0] >= best - effort.margin:
        _, parent = heappop(frontier)
        for step in steps(setting, parent) if lines[parent] else first:
            if (board := step.board) in lines:
                continue
            line = lines[board] = (*lines[parent], step)
            if settled(setting, board):
                return [Plan(CERTAIN, line)]
            odds = network.odds(features(setting, board))
            if uncovered(setting, board) >= 0:
                found.append(Plan(odds, line))
                best = max(best, odds)
            else:
                heappush(frontier, (haste * board.stock.bit_count() - odds, board))
            yield
    if found:
        return sorted(found, key=lambda plan: -plan.odds)
    if frontier:
        board = frontier[0][1]
        return [Plan(network.odds(features(setting, board)), lines[board])]
    furthest = max(lines, key=lambda board: (-board.stock.bit_count(), board.home.bit_count()))
    return [Plan(-CERTAIN, lines[furthest])] if lines[furthest] else []
