"""Best-first search for plans: steps that end when a face-down card is uncovered."""

import math
from heapq import heappop, heappush, nlargest
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.coach.compact import NO_PILE, Board, Setting, moved, settled, uncovered
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.paths import followed, trimmed
from retro.solver.coach.steps import Step, steps

SURE = 4.0  # A plan with these log-odds is not worth bettering.
HASTE = 0.3  # With nothing left to uncover, the pull towards an empty stock, in log-odds a card.
START = Step(-1, -1)  # Stands for the step that led to the first board.

CLOSE = 0.05  # Plans whose chances of a win differ by less are too close to call.
DECIDED = 0.03  # So near a chance of 0 or 1, the choice hardly matters.
MOST_ENDS, MOST_PLANS = 12, 5  # Several ends may trim to one plan.


class Effort(NamedTuple):
    """When a search stops."""

    boards: int  # No board is opened once this many are known,
    margin: float  # nor one that is this far below the best plan, in log-odds.


class Plan(NamedTuple):
    """Steps that uncover a face-down card, or reach a sure win, or are the best start found."""

    steps: list[Step]
    last: Board  # After them.
    chance: float  # Of a win by them.


class Shortlist(NamedTuple):
    """The plans that a search finds too close to call."""

    plans: list[Plan]  # The best is first. There are none if no step can lead to a win.
    odds: float  # The log-odds of a win by the best. Minus infinity if none can win.
    work: int  # How many boards were weighed to find them.


class Lead(NamedTuple):
    """A board that is yet to be opened. The lowest sorts first."""

    doubt: float
    odds: float
    board: Board


class End(NamedTuple):
    """A board where a plan ends: it has a card to turn up, or it is as good as won."""

    odds: float
    board: Board


class Tree(NamedTuple):
    """What a search has found so far."""

    came_from: dict[Board, tuple[Board, Step]]
    leads: list[Lead]  # A heap.
    ends: list[End]  # The best is first.


def search(setting: Setting, start: Board, first: list[Step], effort: Effort) -> Sliced[Shortlist]:
    """Search for the best plans that open with one of the `first` steps."""
    tree = yield from grown(setting, start, first, effort)
    by_last_board: dict[Board, Plan] = {}
    for end in close_ends(tree, setting):
        plan = plan_to(tree, end, setting, start, first)
        if plan.steps:
            by_last_board.setdefault(plan.last, plan)
        if len(by_last_board) == MOST_PLANS:
            break
        yield
    return Shortlist(list(by_last_board.values()), best_end(tree).odds, len(tree.came_from))


def grown(setting: Setting, start: Board, first: list[Step], effort: Effort) -> Sliced[Tree]:
    """The tree of a best-first search that opens with one of the `first` steps."""
    tree = planted(start)
    while is_worth_growing(tree, effort):
        parent = heappop(tree.leads).board
        for step in first if parent == start else steps(setting, parent):
            board = moved(setting, parent, step.card, step.to)
            if board not in tree.came_from:
                tree.came_from[board] = (parent, step)
                add(tree, setting, board, odds_of(setting, board))
                yield
    return tree


def close_ends(tree: Tree, setting: Setting) -> list[End]:
    """The best end, and then those with nearly its chance of a win.

    The best stands alone if the hand is all but decided, or if it uncovers no card.
    """
    best = best_end(tree)
    best_chance = chance_of(best.odds)
    is_undecided = DECIDED < best_chance < 1 - DECIDED
    if not is_undecided or uncovered(setting, best.board) == NO_PILE:
        return [best]
    leaders = nlargest(MOST_ENDS, tree.ends)
    return [end for end in leaders if best_chance - chance_of(end.odds) < CLOSE]


def plan_to(tree: Tree, end: End, setting: Setting, start: Board, first: list[Step]) -> Plan:
    """The plan that reaches an end, less the steps that can wait.

    They are kept if the plan would otherwise not open with one of the `first` steps.
    """
    path = path_to(tree, end.board)
    shorter = trimmed(setting, start, path)
    if shorter and shorter[0] in first:
        path = shorter
    return Plan(path, followed(setting, start, path), chance_of(end.odds))


def planted(start: Board) -> Tree:
    """A new search tree: `start` is the one board to expand, and the best plan so far is a loss."""
    return Tree({start: (start, START)}, [Lead(0.0, 0.0, start)], [End(-math.inf, start)])


def is_worth_growing(tree: Tree, effort: Effort) -> bool:
    """Whether the search should go on to expand its next board, the first of `tree.leads`.

    It stops at the limit of boards, at a nearly sure win, or if that board's odds are too far below
    those of the best finished plan.
    """
    if not tree.leads or len(tree.came_from) >= effort.boards:
        return False
    best_odds = tree.ends[0].odds
    return best_odds < SURE and tree.leads[0].odds >= best_odds - effort.margin


def add(tree: Tree, setting: Setting, board: Board, odds: float) -> None:
    """Put a new board among the tree's `ends` if a plan stops there, or else its `leads` to expand.

    A plan stops at a sure win or an uncovered face-down card. The best end is kept first. With no
    card face down, leads with a smaller stock are favoured, so that the hand gets finished.
    """
    if settled(setting, board):
        tree.ends.insert(0, End(math.inf, board))
    elif uncovered(setting, board) == NO_PILE:
        stock_penalty = 0.0 if max(setting.down) else HASTE * board.stock.bit_count()
        heappush(tree.leads, Lead(stock_penalty - odds, odds, board))
    elif odds > tree.ends[0].odds:
        tree.ends.insert(0, End(odds, board))
    else:
        tree.ends.append(End(odds, board))


def best_end(tree: Tree) -> End:
    """The last board of the best finished plan; if none finished, the next board to expand."""
    none_finished = len(tree.ends) == 1  # There is only the loss that every tree starts with.
    if none_finished and tree.leads:
        return End(tree.leads[0].odds, tree.leads[0].board)
    return tree.ends[0]


def path_to(tree: Tree, board: Board) -> list[Step]:
    """The steps from the tree's first board to one of its boards."""
    path = []
    board, step = tree.came_from[board]
    while step != START:
        path.append(step)
        board, step = tree.came_from[board]
    return path[::-1]
