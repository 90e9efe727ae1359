"""Which habit a tip follows, in words for a hint."""

from collections.abc import Iterator

from retro.rules.cards import name
from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import DEAL, Line
from retro.solver.coach.compact import moved, pile_of, uncovered
from retro.solver.coach.masks import CARDS, base_of, has, highest, top_of
from retro.solver.coach.short_plans import (
    Merit,
    Planner,
    ShortPlan,
    planner_for,
    rearranges,
    steps_in,
)
from retro.solver.coach.steps import Step, spare_steps
from retro.solver.coach.view import Seen


def habit_words(view: Seen, tip: Line) -> str:
    """The habit that a tip follows, and how, in a line of a hint. Empty if it follows none."""
    taught = TAUGHT[view.rules.name]
    lines = (f"{habit.value}: {how}" for habit, how in _followed(view, tip) if habit in taught)
    return next(lines, "")


def _followed(view: Seen, tip: Line) -> Iterator[tuple[Habit, str]]:
    """Each habit that a tip follows, with a fact that shows it. The most telling is first."""
    if tip[-1].turns_card_up:
        return
    if tip[-1] == DEAL:
        yield Habit.LOOK, "see the rest of the stock"
        return
    [step] = steps_in(view, tip)
    planner = planner_for(view)
    if step in spare_steps(planner.board):
        yield Habit.HOME, "no card needs it"
    plan = planner.best([step])
    if rearranges(planner.board, step):
        yield Habit.REARRANGE, _for_rearranging(planner, step)
    if plan and planner.merit(plan).digs:
        yield from _for_digging(planner, plan)
    elif plan and view.is_all_seen:
        yield from _for_the_threes(planner, plan)


def _for_rearranging(planner: Planner, step: Step) -> str:
    """What splitting a run does, or bringing a card back from home."""
    setting, board, _ = planner
    if has(board.home, step.card):
        return "borrow a card to build on"
    left_behind = moved(setting, board, *step).runs[pile_of(board, step.card)]
    return f"split, to get at the {_name(top_of(left_behind))}"


def _for_digging(planner: Planner, plan: ShortPlan) -> Iterator[tuple[Habit, str]]:
    """The habit that a dig follows, unless the habits would dig deeper or sooner."""
    merit = planner.merit(plan)
    rivals = [rival for rival in _rivals(planner) if rival.digs]
    if any((rival.depth, rival.directness) > (merit.depth, merit.directness) for rival in rivals):
        return
    pile = uncovered(planner.setting, plan.end)
    blocker = _name(base_of(planner.board.runs[pile]))
    if any(rival.depth < merit.depth for rival in rivals):
        yield Habit.DEEP, f"{merit.depth} cards under the {blocker}"
    elif len(plan.steps) == 1:
        yield Habit.DIG, "frees a face-down card"
    else:
        yield Habit.DIG, f"a step to moving the {blocker}"


def _for_the_threes(planner: Planner, plan: ShortPlan) -> Iterator[tuple[Habit, str]]:
    """The habit of the threes, if it is for a stock card that leaves more to play than another."""
    fitting = planner.merit(plan).fitting
    counts = [fitting, *(rival.fitting for rival in _rivals(planner))]
    if has(planner.board.stock, plan.steps[0].card) and min(counts) < fitting == max(counts):
        yield Habit.THREES, "leaves most to play"


def _rivals(planner: Planner) -> list[Merit]:
    """The merit of the best plan that begins with each step."""
    plans = (planner.best([step]) for step in planner.options(planner.board))
    return [planner.merit(plan) for plan in plans if plan]


def _name(card: int) -> str:
    """The name of the one card in a set."""
    return name(CARDS[highest(card)])
