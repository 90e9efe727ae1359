"""Which plans the coach may follow when it knows the whole stock, chosen so that it never loops.

A step is *final* if it cannot be undone: it takes a stock card, uncovers a card or settles the
hand. The coach keeps a final step within reach of steps that go forward, which cannot go on for
ever. Where there is none, it takes the shortest detour that the rules allow.
"""

from retro.rules.klondike import DEAL, Line, Position, play, reachable
from retro.solver.answer import Sliced
from retro.solver.coach.compact import NO_PILE, Board, Setting, moved, settled, uncovered
from retro.solver.coach.masks import has
from retro.solver.coach.search import Effort, Plan, Shortlist, search
from retro.solver.coach.steps import Step, steps
from retro.solver.coach.translation import step_of
from retro.solver.coach.view import Seen


def safe_plans(setting: Setting, board: Board, effort: Effort) -> Sliced[Shortlist]:
    """The best plans whose first steps cannot send the coach's tips round in a circle.

    If all on the search's shortlist might, it searches again among the steps that lead to progress.
    """
    options = steps(setting, board)
    found = yield from search(setting, board, options, effort)
    safe = []
    for plan in found.plans:
        if (yield from is_safe(setting, board, plan.steps[0], effort)):
            safe.append(plan)
    if safe:
        return found._replace(plans=safe)
    onward = [step for step in options if leads_on(setting, board, step)]
    if not onward:
        return found._replace(plans=[])
    second_best = yield from search(setting, board, onward, effort)
    if second_best.plans:
        return second_best._replace(work=found.work + second_best.work)
    return found._replace(plans=[playing_on(setting, board, onward)])


def playing_on(setting: Setting, board: Board, onward: list[Step]) -> Plan:
    """A plan of one step, for a hand that cannot be won though cards can still be played."""
    finals = [step for step in onward if is_final(setting, board, step)]
    step = finals[0] if finals else onward[0]
    return Plan([step], moved(setting, board, step.card, step.to), chance=0.0)


def is_safe(setting: Setting, board: Board, step: Step, effort: Effort) -> Sliced[bool]:
    """Whether a step can be advised with no risk that the tips go round in a circle.

    It must be able to lead to a final step. If it takes a card back from a foundation, every plan
    that the coach might follow next must open with a final step.
    """
    if not has(board.home, step.card):
        return leads_on(setting, board, step)
    after = moved(setting, board, step.card, step.to)
    sequel = yield from search(setting, after, steps(setting, after), effort)
    openings = [plan.steps[0] for plan in sequel.plans]
    return bool(openings) and all(is_final(setting, after, opening) for opening in openings)


def is_final(setting: Setting, board: Board, step: Step) -> bool:
    """Whether a step takes a stock card, uncovers a card, or leaves the hand as good as won."""
    after = moved(setting, board, step.card, step.to)
    if after.stock != board.stock:
        return True
    return uncovered(setting, after) != NO_PILE or settled(setting, after)


def leads_on(setting: Setting, start: Board, first: Step) -> bool:
    """Whether a step, or some steps after it, can take a stock card, uncover a card or win.

    Steps that take a card back from a foundation are not tried.
    """
    to_try = [(start, first)]
    met = {start}
    for board, step in to_try:
        if has(board.home, step.card):
            continue
        if is_final(setting, board, step):
            return True
        after = moved(setting, board, step.card, step.to)
        if after not in met:
            met.add(after)
            to_try += [(after, next_step) for next_step in steps(setting, after)]
    return False


def detour(view: Seen) -> Sliced[list[Step]]:
    """The shortest way to turn a card or take one from the stock; or else, to get the most home.

    It tries all that the rules do, so it has no steps only if the hand is stuck or won.
    """
    start = view.position()
    best: Line = ()
    most_home = sum(start.foundations)
    for line, position in reachable(start):
        if cards_to_free(position) < cards_to_free(start):
            return steps_of(start, line)
        if sum(position.foundations) > most_home:
            best = line
            most_home = sum(position.foundations)
        yield
    return steps_of(start, best)


def cards_to_free(position: Position) -> int:
    """How many cards are face down, in the stock or in the talon."""
    face_down = sum(len(pile.down) for pile in position.tableau)
    return face_down + len(position.stock) + len(position.talon)


def steps_of(position: Position, line: Line) -> list[Step]:
    """The steps that a line makes. Dealing and turning a card up are not steps."""
    found = []
    for move in line:
        if move != DEAL and not move.turns_card_up:
            found.append(step_of(position, move))
        position = play(position, move)
    return found
