"""Hints, peeks and verdicts: what the player asks of a game's solver."""

from retro.app.context import Context
from retro.machine.events import Advice
from retro.machine.hand import AnyHand
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import last_within, within
from retro.ui.game import AnySolver, Coach
from retro.ui.shell import menus, requests
from retro.ui.shell.window import question

THINKING = "Thinking..."
UNKNOWN: Answer[object] = Answer((), proved=False)


def hint(context: Context, _: requests.Hint) -> None:
    """Answer the hint box: give a hint, or first ask the player if it has a price.

    A coach gives a tip. If its tip is showing already, the menu of stronger help opens.
    """
    solver = _solver_for_play(context)
    if not solver:
        return
    state = context.state
    if state.table.hint_price:
        text = f"{state.table.hint_price} Take it?"
        context.open(question("Hint", text, requests.PaidHint(), about=state.position_key))
    elif not isinstance(solver, Coach):
        context.consult(THINKING, _peeking_hint(context, solver, context.hand))
    elif state.hint:
        context.open(menus.more_help(state))
    else:
        context.consult(THINKING, solver.tip(context.hand.position))


def peeking_hint(context: Context, request: requests.Peek | requests.PaidHint) -> None:
    """Start a hint search that also sees hidden cards, if it is free or its price is agreed."""
    solver = _solver_for_play(context)
    is_free = not context.state.table.hint_price
    price_is_accepted = isinstance(request, requests.PaidHint)
    if solver and (is_free or price_is_accepted):
        context.consult(THINKING, _peeking_hint(context, solver, context.hand))


def verdict(context: Context, _: requests.Verdict) -> None:
    """Start a search for the best that the hand can still reach, unless hints have a price."""
    solver = _solver_for_play(context)
    if not solver:
        return
    if context.state.table.hint_price:
        context.note = "That is for practice, not for money"
    else:
        context.consult("Searching...", _verdict(context, solver, context.hand))


def look_for_a_finish(context: Context) -> None:
    """Once every card is face up, search in the background for moves that win the hand."""
    hand = context.state.hand
    if not hand or not hand.running or hand.hides_cards or not context.game.has_coach:
        return
    coach = context.game.solver
    assert isinstance(coach, Coach)
    position = context.state.position_key
    is_searching = any(job.is_quiet and job.about == position for job in context.jobs.waiting)
    if not is_searching:
        context.consult(note="", work=coach.certain_finish(hand))  # With no note, it is quiet.


def _solver_for_play(context: Context) -> AnySolver | None:
    """The game's solver, if it may advise on the hand that is showing. If not, a note says why."""
    why_not = "This hand is over" if context.hand.over else context.state.table.solver_barred
    context.note = why_not
    if why_not or not context.game.has_solver:
        return None
    return context.game.solver


def _peeking_hint(context: Context, solver: AnySolver, hand: AnyHand) -> Sliced[Advice]:
    """Advise the next move of the trail, which is the line of moves that the last search found.

    If the hand's position is not on that line, search for a new one first.
    """
    trail = context.trail
    if not trail.rest_from(hand.position):
        answer, line = yield from _best_line(context, solver, hand)
        if not line:
            return Advice("no" if answer.proved else "unknown")
        yield from trail.lay(hand, line, answer)
    return solver.hint(hand.position, trail.rest_from(hand.position), trail.answer)


def _best_line(
    context: Context, solver: AnySolver, hand: AnyHand
) -> Sliced[tuple[Answer[object], tuple[object, ...]]]:
    """Search for a limited time, and return the last answer and a line to follow.

    A coach shortens a winning line. If the answer has no line, as when it proves a loss, the last
    line found before it is given.
    """
    answer = UNKNOWN
    last_line: tuple[object, ...] = ()
    for found in within(solver.search(hand.position), solver.HINT_SECONDS, context.jobs.seconds):
        if found:
            answer = found
            last_line = found.line or last_line
        yield
    if isinstance(solver, Coach):
        answer = yield from solver.shortened(hand.position, answer)
    return answer, answer.line or last_line


def _verdict(context: Context, solver: AnySolver, hand: AnyHand) -> Sliced[Advice]:
    """Search for a limited time, and put the last answer into words."""
    search = solver.search(hand.position)
    answer = yield from last_within(search, solver.VERDICT_SECONDS, context.jobs.seconds)
    return solver.verdict(hand.position, answer or UNKNOWN)
