"""Best-first search for a plan: steps that end when a face-down card is uncovered."""

import math
from heapq import heappop, heappush, nlargest
from typing import NamedTuple

from retro.solver.answer import Sliced
from retro.solver.coach.compact import (
    NO_PILE,
    Board,
    Setting,
    can_move,
    face_down,
    moved,
    settled,
    turned,
    uncovered,
)
from retro.solver.coach.network import chance_of, odds_of
from retro.solver.coach.steps import Step, each, steps

SURE = 4.0  # A plan with these log-odds is not worth bettering.
HASTE = 0.3  # With nothing left to uncover, the pull towards an empty stock, in log-odds a card.
START = Step(-1, -1)  # Stands for the step that led to the first board.

# Where plans are too close to call, the search looks past the card that each would turn up.
CLOSE = 0.03  # In the chance of a win.
DECIDED = 0.03  # So near a chance of 0 or 1, the choice hardly matters.
MOST_ENDS, MOST_CONTENDERS = 8, 3  # Several ends may trim to one contender.
FORESIGHT = 0.6  # The weight of what lies past the card, against the plan's own chance.


class Effort(NamedTuple):
    """When a search stops."""

    boards: int  # No board is opened once this many are known,
    margin: float  # nor one that is this far below the best plan, in log-odds.


class Plan(NamedTuple):
    steps: list[Step]
    odds: float  # The log-odds of a win by the best plan. Minus infinity if none can win.
    work: int  # How many boards were weighed to find it.


class Contender(NamedTuple):
    """A plan that may yet be chosen."""

    steps: list[Step]
    last: Board  # After them.
    chance: float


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


def search(setting: Setting, start: Board, first: list[Step], effort: Effort) -> Sliced[Plan]:
    """Search best board first for the best plan that opens with one of the `first` steps.

    A plan is the steps up to uncovering a face-down card, or to a sure win. Close contenders are
    told apart at the end by what that card might be. Yields to pause.
    """
    tree = planted(start)
    while is_worth_growing(tree, effort):
        parent = heappop(tree.leads).board
        for step in first if parent == start else steps(setting, parent):
            board = moved(setting, parent, step.card, step.to)
            if board not in tree.came_from:
                tree.came_from[board] = (parent, step)
                add(tree, setting, board, odds_of(setting, board))
                yield
    paths = contenders(tree, setting, start, first)
    path = yield from best_past_the_card(setting, paths)
    return Plan(path, best_end(tree).odds, work=len(tree.came_from))


def contenders(tree: Tree, setting: Setting, start: Board, first: list[Step]) -> list[Contender]:
    """The plans to choose among: the best found, and a few with nearly its chance of a win.

    The best stands alone if the hand is all but decided, or if it uncovers no card. Each plan drops
    the steps that can wait, provided that it still opens with one of the `first` steps.
    """
    best = best_end(tree)
    best_chance = chance_of(best.odds)
    ends = [best]
    is_undecided = DECIDED < best_chance < 1 - DECIDED
    if is_undecided and uncovered(setting, best.board) != NO_PILE:
        ends = [
            end
            for end in nlargest(MOST_ENDS, tree.ends)
            if best_chance - chance_of(end.odds) < CLOSE
        ]
    by_last_board: dict[Board, Contender] = {}
    for end in ends:
        path = path_to(tree, end.board)
        shorter = trimmed(setting, start, path)
        if shorter and shorter[0] in first:
            path = shorter
        last = followed(setting, start, path)
        by_last_board.setdefault(last, Contender(path, last, chance_of(end.odds)))
    return list(by_last_board.values())[:MOST_CONTENDERS]


def best_past_the_card(setting: Setting, plans: list[Contender]) -> Sliced[list[Step]]:
    """The steps of the best plan, looking ahead to the face-down card that each one uncovers.

    A plan's merit blends its own chance of a win with the mean chance over all that card might be.
    """
    if len(plans) == 1:
        return plans[0].steps
    merits = []
    for plan in plans:
        chances = []
        for card in each(face_down(plan.last)):
            chances.append(chance_of(odds_of(*turned(setting, plan.last, card))))
            yield
        merits.append(FORESIGHT * sum(chances) / len(chances) + (1 - FORESIGHT) * plan.chance)
    return plans[merits.index(max(merits))].steps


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


def trimmed(setting: Setting, start: Board, path: list[Step]) -> list[Step]:
    """If a path ends by uncovering a card, drop the steps that can wait until that card is seen.

    It is never worse to see the new card before deciding on such a step.
    """
    if uncovered(setting, followed(setting, start, path)) == NO_PILE:
        return path
    for at in range(len(path) - 2, -1, -1):
        without = path[:at] + path[at + 1 :]
        if can_wait(setting, start, path, without, path[at]):
            path = without
    return path


def can_wait(
    setting: Setting, start: Board, path: list[Step], without: list[Step], step: Step
) -> bool:
    """Whether a step of a path can be put off until the path has uncovered a face-down card.

    `without` is the path less that step. It must uncover a card, and making the step afterwards
    must leave a board as good as the path's.
    """
    if not is_legal(setting, start, without):
        return False
    early = followed(setting, start, without)
    if uncovered(setting, early) == NO_PILE or not can_move(setting, early, step.card, step.to):
        return False
    caught_up = moved(setting, early, step.card, step.to)
    return is_as_good(caught_up, followed(setting, start, path))


def can_go_first(setting: Setting, start: Board, path: list[Step], step: Step) -> bool:
    """Whether a step is on a path, and making it before the others comes to the same end."""
    if step not in path:
        return False
    others = list(path)
    others.remove(step)
    reordered = [step, *others]
    if not is_legal(setting, start, reordered):
        return False
    return is_as_good(followed(setting, start, reordered), followed(setting, start, path))


def is_as_good(board: Board, other: Board) -> bool:
    """Whether a board has its cards where the other has, and as much of the stock within reach."""
    same_cards = board.runs == other.runs and board.home == other.home
    other_reaches_least = other.dealt == 0  # Only a fresh pass's cards, as every board does.
    return same_cards and (other_reaches_least or other.dealt == board.dealt)


def is_legal(setting: Setting, board: Board, path: list[Step]) -> bool:
    """Whether the rules allow these steps, one after another."""
    for card, to in path:
        if not can_move(setting, board, card, to):
            return False
        board = moved(setting, board, card, to)
    return True


def followed(setting: Setting, board: Board, path: list[Step]) -> Board:
    """The board after these steps."""
    for card, to in path:
        board = moved(setting, board, card, to)
    return board
