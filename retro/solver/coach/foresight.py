"""Choosing among plans that are too close to call, by looking past the card that each turns up."""

from retro.solver.answer import Sliced
from retro.solver.coach.compact import Board, Setting, face_down, turned
from retro.solver.coach.network import chance_of
from retro.solver.coach.paths import can_go_first
from retro.solver.coach.search import Effort, Plan, best_end, grown
from retro.solver.coach.steps import each, steps

BOARDS = 4000  # Shared among all the plans, and all the cards that each might turn up.
MARGIN = 0.1  # Of each search past a card: see `Effort`.
FORESIGHT = 0.8  # The weight of what lies past the card, against the plan's own chance.


def best_of(setting: Setting, board: Board, plans: list[Plan]) -> Sliced[Plan]:
    """The plan to begin on, from a shortlist.

    If the first step of the first plan would do for them all, the choice can wait for a later tip.
    """
    favourite = plans[0]
    if all(can_go_first(setting, board, plan.steps, favourite.steps[0]) for plan in plans):
        return favourite
    merits = []
    for plan in plans:
        ahead = yield from prospect(setting, plan.last, BOARDS // len(plans))
        merits.append(FORESIGHT * ahead + (1 - FORESIGHT) * plan.chance)
    return plans[merits.index(max(merits))]


def prospect(setting: Setting, board: Board, boards: int) -> Sliced[float]:
    """The mean chance of the next plan, over every card that might be the one ready to turn."""
    cards = each(face_down(board))
    effort = Effort(boards // len(cards), MARGIN)
    total = 0.0
    for card in cards:
        next_setting, shown = turned(setting, board, card)
        tree = yield from grown(next_setting, shown, steps(next_setting, shown), effort)
        total += chance_of(best_end(tree).odds)
    return total / len(cards)
