"""Which habit a mistake broke, going by the cards that had been shown."""

from collections.abc import Iterator

from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import DEAL, FOUNDATION, TALON, Line, Move
from retro.solver.coach.compact import HOME, can_move, moved
from retro.solver.coach.masks import has, is_spare
from retro.solver.coach.short_plans import (
    Merit,
    Planner,
    in_sight,
    planner_for,
    playable,
    rearranges,
    steps_in,
)
from retro.solver.coach.steps import Step, spare_steps
from retro.solver.coach.translation import encoded, step_of
from retro.solver.coach.view import Seen

__all__ = ["Habit", "broken_habit"]

# The habit that asks for each part of a plan's merit.
ASKED_BY = {
    "digs": Habit.DIG,
    "depth": Habit.DEEP,
    "directness": Habit.DIG,
    "patience": Habit.HOME,
    "fitting": Habit.THREES,
    "lateness": Habit.THREES,
}


def broken_habit(view: Seen, move: Move, better: Line) -> Habit | None:
    """The habit that a mistaken move broke, if any that Help teaches under these rules.

    `better` is the plan that should have been played: at least its first card move, with any deals
    before it, and at most as far as the first move that shows a card.
    """
    taught = TAUGHT[view.rules.name]
    return next((habit for habit in _broken(view, move, better) if habit in taught), None)


def _broken(view: Seen, move: Move, better: Line) -> Iterator[Habit]:
    """Each habit that speaks against a move, and for the better plan. The most telling is first."""
    if move.turns_card_up:
        return
    if move == DEAL:
        if view.is_all_seen:  # It passed a card that does not come round again.
            yield Habit.THREES
        return
    if move.source == TALON and not view.is_all_seen:
        yield Habit.LOOK
        return
    if move.source == TALON and _shifts_a_needed_card(view, move, better):
        yield Habit.THREES
    if _goes_home_too_soon(view, move, better):
        yield Habit.HOME
    needs_no_look = not view.ready_to_turn and DEAL not in better
    if view.is_all_seen or needs_no_look:
        yield from _outranked(view, move, better)
    if not view.is_all_seen:
        yield Habit.LOOK


def _shifts_a_needed_card(view: Seen, move: Move, better: Line) -> bool:
    """Whether the better plan, tried after a move, first fails at a stock card that would fit."""
    setting, board = encoded(view)
    taken = step_of(view.position(), move)
    board = moved(setting, board, *taken)
    for step in steps_in(view, better):
        if step.card == taken.card:
            continue
        if not can_move(setting, board, *step):
            return has(board.stock & playable(setting, board), step.card)
        board = moved(setting, board, *step)
    return False


def _goes_home_too_soon(view: Seen, move: Move, better: Line) -> bool:
    """Whether a move that digs nothing sends home a card that is not safe: one from a pile, or one
    that the better plan puts on a pile."""
    if move.to != FOUNDATION or view.after(move).ready_to_turn:
        return False
    _, board = encoded(in_sight(view))
    card = step_of(view.position(), move).card
    built = [step.card for step in steps_in(view, better) if step.to != HOME]
    return not is_spare(card, board.home) and (move.source != TALON or card in built)


def _outranked(view: Seen, move: Move, better: Line) -> Iterator[Habit]:
    """The habit by which the better plan's first step outranks a move, if it does."""
    planner = planner_for(view)
    safe_home = spare_steps(planner.board)  # These can be made at any time, so they decide nothing.
    for step in steps_in(view, better):
        if step not in safe_home:
            yield from _deciding(planner, step, rival=step_of(view.position(), move))
            return


def _deciding(planner: Planner, step: Step, rival: Step) -> Iterator[Habit]:
    """The habit that decides for a step against its rival, if the habits prefer it."""
    plan = planner.best([step])
    rival_plan = planner.best([rival])
    if not plan or not rival_plan:
        return
    merit = planner.merit(plan)
    rival_merit = planner.merit(rival_plan)
    if merit <= rival_merit:
        return
    parts = zip(Merit._fields, merit, rival_merit, strict=True)
    deciding = next(part for part, ours, theirs in parts if ours != theirs)
    if deciding == "digs" and rearranges(planner.board, step):
        yield Habit.REARRANGE
    if deciding in ASKED_BY:
        yield ASKED_BY[deciding]
