"""The choice among plans, with a look past the next card if it is close, and no loops."""

import math

from retro.solver.answer import Sliced
from retro.solver.coach.board import Board, Setting, Step, steps, turned, uncovered
from retro.solver.coach.network import Network
from retro.solver.coach.search import Effort, Plan, Steps, plans

FULL, GLANCE = Effort(boards=200, margin=0.2), Effort(boards=20, margin=0)
RIVALS = 3  # The most plans that get a second look,
CLOSE = 0.15  # if they are this near the best, in log-odds,
OPEN = 3.5  # and its log-odds are within this of even.
WORK = 700  # No further card is tried once the second look has judged this many boards.


def choose(setting: Setting, board: Board) -> Sliced[Steps]:
    """The best plan, or no steps if nothing is left to gain.

    A card comes back from home only if the advice that follows is a step that cannot be undone.
    No other step can start a loop, so following the advice always ends.
    """
    network = Network()
    options = steps(setting, board)
    line = yield from best(setting, board, options, network)
    if line and comes_back(board, line[0]):
        back = line[0].board
        sequel = yield from best(setting, back, steps(setting, back), network)
        if not (sequel and is_final(setting, back, sequel[0])):
            options = [step for step in options if not comes_back(board, step)]
            line = yield from best(setting, board, options, network)
    return line


def comes_back(board: Board, step: Step) -> bool:
    return step.board.home < board.home


def is_final(setting: Setting, board: Board, step: Step) -> bool:
    return step.board.stock != board.stock or uncovered(setting, step.board) >= 0


def best(setting: Setting, board: Board, options: list[Step], network: Network) -> Sliced[Steps]:
    found = yield from plans(setting, board, options, network, FULL)
    rivals = [plan for plan in found[:RIVALS] if plan.odds >= found[0].odds - CLOSE]
    if len({plan.line[0] for plan in rivals}) > 1 and abs(found[0].odds) < OPEN:
        return (yield from second_look(setting, rivals, network)).line
    return found[0].line if found else ()


def second_look(setting: Setting, rivals: list[Plan], network: Network) -> Sliced[Plan]:
    """The plan that does best on average over the cards that it might turn up.

    The search that follows each card stops at the next face-down one, so it never counts on
    knowing a card before a player would.
    """
    runs, home, stock, _ = rivals[0].line[-1].board
    known = sum(runs) | home | stock
    # Striding through the deck spreads the ranks, in case the work runs out.
    hidden = [card for at in range(52) if not known >> (card := at * 19 % 52) & 1]
    totals = [0.0] * len(rivals)
    limit = network.judged + WORK
    for card in hidden:
        for at, plan in enumerate(rivals):
            totals[at] += yield from prospect(*turned(setting, plan.line[-1].board, card), network)
        if network.judged > limit:
            break
    return rivals[totals.index(max(totals))]


def prospect(setting: Setting, board: Board, network: Network) -> Sliced[float]:
    """The chance of a win, at a glance."""
    found = yield from plans(setting, board, steps(setting, board), network, GLANCE)
    return 1 / (1 + math.exp(-found[0].odds)) if found else 0.0
