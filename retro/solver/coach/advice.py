"""The coach's tips, in the moves of the rules."""

import math
from functools import reduce
from typing import NamedTuple

from retro.rules.klondike import DEAL, TABLEAU, Line, Move, Position, play
from retro.solver.answer import Sliced
from retro.solver.coach.choice import detour, safe_plans
from retro.solver.coach.first_pass import step_before_dealing
from retro.solver.coach.foresight import best_of
from retro.solver.coach.reasons import reason
from retro.solver.coach.search import Effort
from retro.solver.coach.steps import Step
from retro.solver.coach.translation import encoded, imagined, moves_of
from retro.solver.coach.view import Seen, seen

FULL_EFFORT = Effort(boards=250, margin=0.3)
GUESSES = 48  # At the unseen stock.


class Tip(NamedTuple):
    moves: Line  # Any DEALs and then one card move; or only DEALs, to see more of the stock.
    reason: str


def advise(view: Seen) -> Sliced[Tip | None]:
    """The best move from what has been seen. None only if the hand is won or stuck."""
    if not view.is_all_seen:
        return (yield from tip_to_look(view, GUESSES))
    setting, board = encoded(view)
    shortlist = yield from safe_plans(setting, board, FULL_EFFORT)
    if not shortlist.plans:
        return (yield from tip_for_detour(view))
    plan = yield from best_of(setting, board, shortlist.plans)
    return tip_for(view, plan.steps)


def tip_for(view: Seen, steps: list[Step]) -> Tip:
    """The tip for the first of a plan's steps, with its reason."""
    setting, board = encoded(view)
    return Tip(moves_of(view, steps[0]), reason(setting, board, steps))


def tip_for_detour(view: Seen) -> Sliced[Tip | None]:
    """The tip for the shortest way to make any progress. None if the hand is stuck or won."""
    steps = yield from detour(view)
    return tip_for(view, steps) if steps else None


def tip_to_look(view: Seen, guesses: int) -> Sliced[Tip]:
    """The tip while some cards could be seen but have not been: mostly, to turn one up or to deal.

    A card move comes before dealing if it should not wait; `guesses` is how many orders of the
    unseen cards are tried to decide that.
    """
    if view.ready_to_turn:
        place = TABLEAU[view.ready_to_turn[0]]
        return Tip((Move(place, place),), "shows a new card")
    step = yield from step_before_dealing(view, guesses)
    if step:
        setting, board = next(imagined(view, 1))
        return Tip(moves_of(view, step), reason(setting, board, [step]))
    if not view.cards_come_round_again:  # Deal only once, so as not to pass a card that is needed.
        return Tip((DEAL,), "shows more of the stock")
    deals = math.ceil(view.unseen / view.rules.draw)
    return Tip((DEAL,) * deals, "seeing the whole stock costs nothing")


def play_out(position: Position) -> Sliced[Line]:
    """The moves of a player who follows every tip, until there is none."""
    line: Line = ()
    while True:
        tip = yield from advise(seen(position))
        if tip is None:
            return line
        position = reduce(play, tip.moves, position)
        line += tip.moves
        yield


def plan_from(position: Position) -> Sliced[tuple[Tip, ...]]:
    """The coach's tips, one after another, up to and including the first that shows a new card."""
    tips: tuple[Tip, ...] = ()
    unshown = cards_unshown(position)
    while cards_unshown(position) == unshown:
        tip = yield from advise(seen(position))
        if tip is None:
            break
        position = reduce(play, tip.moves, position)
        tips += (tip,)
        yield
    return tips


def cards_unshown(position: Position) -> int:
    """How many cards the player has never seen: face down in the piles, or never dealt."""
    return sum(len(pile.down) for pile in position.tableau) + position.unseen
