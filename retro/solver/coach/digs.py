"""Whether a card that lies on face-down cards can soon be moved off them."""

from retro.rules.cards import Card
from retro.solver.answer import Sliced
from retro.solver.coach.compact import moved, pile_of
from retro.solver.coach.masks import NUMBERS
from retro.solver.coach.short_plans import in_sight
from retro.solver.coach.steps import steps
from retro.solver.coach.translation import encoded
from retro.solver.coach.view import Seen

MOST_BOARDS = 300  # A way that takes more search than this is not one that a player would see.


def can_move_off(view: Seen, blocker: Card, most_plays: int) -> Sliced[bool]:
    """Whether so many plays, in any order, can move a card off the face-down cards under it."""
    setting, start = encoded(in_sight(view) if view.unseen else view)
    pile = pile_of(start, NUMBERS[blocker])
    to_try = [(start, 0)]
    met = {start}
    for board, plays_made in to_try:
        if plays_made == most_plays or len(met) > MOST_BOARDS:
            break
        for step in steps(setting, board):
            after = moved(setting, board, *step)
            if not after.runs[pile]:
                return True
            if after not in met:
                met.add(after)
                to_try.append((after, plays_made + 1))
        yield
    return False
