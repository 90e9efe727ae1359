"""Plans that end when a face-down card is uncovered, and the choice among them."""

import math
from heapq import heappop, heappush
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.coach.board import Board, Setting, Step, settled, steps, uncovered
from retro.solver.coach.features import features
from retro.solver.coach.network import Network

WON = 20.0  # Log-odds above any that the network gives.
BUDGET = 300  # Boards judged in one search.
MARGIN = 0.2  # Boards this far below the best plan, in log-odds, are still followed up.
HASTE = 0.3  # With nothing left to uncover, the worth of each card taken off the stock.


class Plan(NamedTuple):
    odds: float
    steps: tuple[Step, ...]


def plans(
    setting: Setting, start: Board, first: list[Step], network: Network
) -> Sliced[list[Plan]]:
    """Best-first search for the ways to uncover a card or to win, the best first.

    If it finds none, it gives the most promising line that it had no time for, or else the one
    that gets the most cards home or off the stock.
    """
    haste = 0 if any(setting.down) else HASTE
    met: dict[Board, tuple[Step, ...]] = {start: ()}
    frontier = [(0.0, 0, start)]
    found: list[Plan] = []
    best = -math.inf
    while frontier and len(met) < BUDGET and -frontier[0][0] >= best - MARGIN and best < WON:
        *_, parent = heappop(frontier)
        for step in steps(setting, parent) if met[parent] else first:
            if (board := step.board) in met:
                continue
            line = met[board] = (*met[parent], step)
            odds = WON if settled(setting, board) else network.odds(features(setting, board))
            if odds == WON or uncovered(setting, board) >= 0:
                found.append(Plan(odds, line))
                best = max(best, odds)
            else:
                heappush(frontier, (haste * board.stock.bit_count() - odds, len(met), board))
            yield
    if found:
        return sorted(found, key=lambda plan: -plan.odds)
    if frontier:
        return [Plan(-frontier[0][0], met[frontier[0][2]])]
    furthest = max(met, key=lambda board: (-board.stock.bit_count(), board.home.bit_count()))
    return [Plan(-WON, met[furthest])] if met[furthest] else []
