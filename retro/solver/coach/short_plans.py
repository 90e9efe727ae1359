"""The plans that a person can see at the table, and how the habits rank them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from retro.rules.habits import TAUGHT, Habit
from retro.rules.klondike import DEAL, Line, play
from retro.solver.coach.compact import (
    HOME,
    NO_PILE,
    PILES,
    Board,
    Setting,
    in_reach,
    moved,
    pile_of,
    stock_of,
    takes,
    uncovered,
)
from retro.solver.coach.masks import base_of, due, has, is_spare
from retro.solver.coach.steps import Step, steps
from retro.solver.coach.translation import encoded, step_of
from retro.solver.coach.view import Seen

LONGEST_DIG = 3  # Card moves.
LONGEST_OTHER = 2  # Counting the cards that then fit is a look at the third move.


class ShortPlan(NamedTuple):
    steps: tuple[Step, ...]
    end: Board


class Merit(NamedTuple):
    """What the habits ask of a plan, the weightiest first. Greater is better."""

    digs: bool
    depth: int  # The face-down cards of the pile that it digs.
    directness: int  # Minus the moves of a dig.
    patience: int  # Minus the piles' cards that go home unsafely, if it digs nothing.
    fitting: int  # The stock cards that will fit on the next pass.
    brevity: int  # Minus its moves.
    lateness: int  # Minus the stock cards that are behind the foremost that it takes.


class Planner(NamedTuple):
    """A player who has these habits, looking at a board."""

    setting: Setting
    board: Board
    habits: Collection[Habit]

    def best(self, first_steps: list[Step]) -> ShortPlan | None:
        """The plan with most merit among those that begin with one of these steps."""
        nothing_yet = ShortPlan((), self.board)
        plans = [plan for step in first_steps for plan in self._going_on(nothing_yet, step)]
        digs = [plan for plan in plans if self._digs(plan)]
        return max(digs or plans, key=self.merit, default=None)

    def merit(self, plan: ShortPlan) -> Merit:
        """A plan's merit. What a missing habit would have noticed is left at 0."""
        moves = len(plan.steps)
        merit = Merit(False, 0, 0, 0, 0, -moves, 0)
        if self._digs(plan):
            merit = merit._replace(digs=True, directness=-moves)
            if Habit.DEEP in self.habits:
                merit = merit._replace(depth=self.setting.down[uncovered(self.setting, plan.end)])
        elif Habit.HOME in self.habits:
            merit = merit._replace(patience=-self._unsafely_home(plan))
        if Habit.THREES in self.habits and moves <= LONGEST_OTHER:
            fitting = cards_that_fit(self.setting, plan.end)
            merit = merit._replace(fitting=fitting, lateness=-self._cards_behind(plan))
        return merit

    def options(self, board: Board) -> list[Step]:
        """The steps that this player would think of."""
        options = steps(self.setting, board)
        if Habit.REARRANGE in self.habits:
            return options
        return [step for step in options if not rearranges(board, step)]

    def _going_on(self, so_far: ShortPlan, step: Step) -> Iterator[ShortPlan]:
        """Each plan that goes on from `so_far` with this step."""
        plan = ShortPlan((*so_far.steps, step), moved(self.setting, so_far.end, *step))
        moves = len(plan.steps)
        if self._digs(plan):
            if moves == 1 or Habit.DIG in self.habits:
                yield plan
            return
        if moves <= LONGEST_OTHER and self._gains(plan):
            yield plan
        if moves < LONGEST_OTHER or (moves < LONGEST_DIG and can_dig(self.setting, plan.end)):
            for following in self.options(plan.end):
                yield from self._going_on(plan, following)

    def _digs(self, plan: ShortPlan) -> bool:
        return uncovered(self.setting, plan.end) != NO_PILE

    def _gains(self, plan: ShortPlan) -> bool:
        """Whether a plan that digs nothing is worth making: it takes a stock card, or is a single
        step that brings nothing back from home. Such plans cannot lead round in a circle."""
        if plan.end.stock != self.board.stock:
            return True
        return len(plan.steps) == 1 and not has(self.board.home, plan.steps[0].card)

    def _unsafely_home(self, plan: ShortPlan) -> int:
        """How many of the piles' cards a plan sends home while another may need them."""
        sent = [card for card, to in plan.steps if to == HOME and not has(self.board.stock, card)]
        return len([card for card in sent if not is_spare(card, plan.end.home)])

    def _cards_behind(self, plan: ShortPlan) -> int:
        """How many cards of the stock a plan moves to other threes, by taking one before them."""
        stock = stock_of(self.setting, self.board)
        for at, card in enumerate(stock):
            if not has(plan.end.stock, card):
                return plan.end.stock.bit_count() - at
        return 0


def planner_for(view: Seen) -> Planner:
    """A player with the habits that Help teaches. Unless it is all seen, the stock is left out."""
    known = in_sight(view) if view.unseen else view
    return Planner(*encoded(known), TAUGHT[view.rules.name])


def in_sight(view: Seen) -> Seen:
    """The table as it is for a player who has not looked: the stock is just the talon's top."""
    return view._replace(stock=(), talon=view.talon[-1:])


def steps_in(view: Seen, line: Line) -> Iterator[Step]:
    """The steps that a line's card moves make."""
    position = view.position()
    for move in line:
        if move != DEAL and not move.turns_card_up:
            yield step_of(position, move)
        position = play(position, move)


def playable(setting: Setting, board: Board) -> int:
    """The set of cards that a foundation or a pile would take."""
    cards = due(board.home)
    for pile in range(PILES):
        cards |= takes(setting, board, pile)
    return cards


def cards_that_fit(setting: Setting, board: Board) -> int:
    """How many of the cards that a fresh pass through the stock brings up could be played."""
    coming_up = in_reach(stock_of(setting, board), 0, setting.draw)
    return (coming_up & playable(setting, board)).bit_count()


def can_dig(setting: Setting, board: Board) -> bool:
    """Whether there is a place for some card that lies directly on a face-down one."""
    blockers = sum(base_of(run) for run, down in zip(board.runs, setting.down, strict=True) if down)
    return blockers & playable(setting, board) != 0


def rearranges(board: Board, step: Step) -> bool:
    """Whether a step splits a run, or brings a card back from home."""
    if step.to == HOME or has(board.stock, step.card):
        return False
    if has(board.home, step.card):
        return True
    return not has(base_of(board.runs[pile_of(board, step.card)]), step.card)
