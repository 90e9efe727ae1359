"""A script that plays Klondike by the habits in Help, and by nothing else."""

from collections.abc import Collection

from retro.rules.habits import Habit
from retro.rules.klondike import DEAL, TABLEAU, Line, Move, Position, play
from retro.solver.coach.short_plans import Planner, in_sight
from retro.solver.coach.steps import Step, spare_steps, steps_home
from retro.solver.coach.translation import encoded, moves_of
from retro.solver.coach.view import Seen, seen


def habitual(position: Position, habits: Collection[Habit]) -> Line:
    """The moves of a player who has these habits, until they give no more."""
    line: Line = ()
    while True:
        moves = next_moves(seen(position), habits)
        if not moves:
            return line
        for move in moves:
            position = play(position, move)
        line += moves


def next_moves(view: Seen, habits: Collection[Habit]) -> Line:
    """The plan that the habits choose, from what has been shown."""
    if view.ready_to_turn:
        place = TABLEAU[view.ready_to_turn[0]]
        return (Move(place, place),)
    if not view.unseen:
        return moves_for(view, chosen_steps(view, habits))
    if Habit.LOOK in habits:
        return (DEAL,)
    table = in_sight(view)
    return moves_for(table, chosen_steps(table, habits)) or (DEAL,)


def chosen_steps(view: Seen, habits: Collection[Habit]) -> list[Step]:
    """A step home that needs no thought, or else the best plan."""
    setting, board = encoded(view)
    homeward = spare_steps(board) if Habit.HOME in habits else steps_home(board)
    if homeward:
        return homeward[:1]
    planner = Planner(setting, board, habits)
    plan = planner.best(planner.options(board))
    return list(plan.steps) if plan else []


def moves_for(view: Seen, steps: list[Step]) -> Line:
    """The moves that make these steps, with the deals between them."""
    line: Line = ()
    for step in steps:
        position = view.position()
        for move in moves_of(view, step):
            position = play(position, move)
            line += (move,)
        view = seen(position)
    return line
