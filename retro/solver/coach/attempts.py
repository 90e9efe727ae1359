"""The verdict on a try at an exercise."""

from functools import reduce
from typing import NamedTuple

from retro.rules.klondike import Line, Position, play, stuck
from retro.solver.answer import Sliced
from retro.solver.coach.judge import MARKS, Review, marks, review

AS_GOOD = MARKS[0] / 2  # A try that costs less than this is about as good as the best.


class Attempt(NamedTuple):
    cost: float
    passes: bool
    is_open: bool  # Whether it has settled nothing yet. If so, it does not pass.
    chance: float  # Of a win, before the try.
    why: str | None  # What was wrong with its costliest move, if that is marked and can be said.


def attempt(position: Position, moves: Line) -> Sliced[Attempt]:
    """Judge a try by the chance to win that its moves lose.

    It stays open until it has freed a face-down card, won, or thrown the chance away.
    """
    judged = Review((), worth=0.0)
    for so_far in review(position, moves):
        judged = so_far or judged
        yield
    cost = sum(move.cost for move in judged.moves)  # A try need not finish the hand.
    chance = judged.moves[0].worth if moves else judged.worth
    end = reduce(play, moves, position)
    has_gained = end.won or _cards_covered(end) < _cards_covered(position)
    has_lost = marks(cost) > 0 or stuck(end)
    passes = has_gained and cost < AS_GOOD
    is_open = not has_gained and not has_lost
    return Attempt(cost, passes, is_open, chance, _worst_fault(judged))


def _worst_fault(judged: Review) -> str | None:
    costliest = max(judged.moves, key=lambda move: move.cost, default=None)
    return costliest.why.sentence if costliest and costliest.why else None


def _cards_covered(position: Position) -> int:
    """How many face-down cards have another card on them."""
    return sum(len(down) if up else len(down[1:]) for down, up in position.tableau)
