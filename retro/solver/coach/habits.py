"""Which habit a move broke, going only by cards that have been shown."""

from functools import reduce

from retro.rules.cards import KING, rank
from retro.rules.habits import Habit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    TABLEAU,
    TALON,
    Line,
    Move,
    moving,
    play,
    talon_tops,
)
from retro.solver.coach.view import Seen

__all__ = ["Habit", "broken_habit"]


def broken_habit(view: Seen, move: Move, better: Line) -> Habit | None:
    """The habit that a mistaken move broke, if any.

    `better` is the plan that should have been played: at least its first card move, with any deals
    before it, and at most as far as the first move that shows a card.
    """
    if move == DEAL or move.turns_card_up:
        return None
    position = view.position()
    card = moving(position, move)[0]
    if move.to in TABLEAU and rank(card) == KING:
        return Habit.KING
    if move.source == TALON:
        if view.unseen:
            return Habit.LOOK
        return Habit.THREES if _shifts_a_needed_card(view, move, better) else Habit.NEED
    if move.to == FOUNDATION:
        return Habit.HOME
    return Habit.DIG


def _shifts_a_needed_card(view: Seen, move: Move, better: Line) -> bool:
    """Whether a move puts out of reach a stock card that the better plan takes."""
    position = view.position()
    after = play(position, move)
    gone = {card for _, card in talon_tops(position)} - {card for _, card in talon_tops(after)}
    end = reduce(play, better, position)
    return bool(gone.intersection(after.stock + after.talon).difference(end.stock + end.talon))
