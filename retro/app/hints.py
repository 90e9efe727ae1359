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
    """The usual hint. Asked again while a coach's hint is up, it offers the stronger kinds."""
    solver = _solver_for_play(context)
    if not solver:
        return
    state = context.state
    if state.table.hint_price:
        text = f"{state.table.hint_price} Take it?"
        context.open(question("Hint", text, requests.PaidHint(), about=state.position_key))
    elif not isinstance(solver, Coach):
        context.consult(THINKING, _seeing_hint(context, solver, context.hand))
    elif state.hint:
        context.open(menus.more_help(state))
    else:
        context.consult(THINKING, solver.tip(context.hand.position))


def seeing_hint(context: Context, request: requests.Peek | requests.PaidHint) -> None:
    """A hint from a search that sees every card. It is never given at a price not agreed to."""
    solver = _solver_for_play(context)
    is_unpaid = context.state.table.hint_price and not isinstance(request, requests.PaidHint)
    if solver and not is_unpaid:
        context.consult(THINKING, _seeing_hint(context, solver, context.hand))


def verdict(context: Context, _: requests.Verdict) -> None:
    """Say what is still possible."""
    solver = _solver_for_play(context)
    if not solver:
        return
    if context.state.table.hint_price:
        context.note = "That is for practice, not for money"
    else:
        context.consult("Searching...", _verdict(context, solver, context.hand))


def _solver_for_play(context: Context) -> AnySolver | None:
    """The game's solver, if it may advise on the hand that is showing. If not, a note says why."""
    context.note = "This hand is over" if context.hand.over else context.state.table.solver_barred
    if context.note or not context.game.has_solver:
        return None
    return context.game.solver


def _seeing_hint(context: Context, solver: AnySolver, hand: AnyHand) -> Sliced[Advice]:
    """The next step along the last line found or, if the hand has left that, along a new one."""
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
    """How a timed search ended, and its best line. The proof of a loss leaves only a guess."""
    answer = UNKNOWN
    guess: tuple[object, ...] = ()
    for found in within(solver.search(hand.position), solver.HINT_SECONDS, context.jobs.seconds):
        if found:
            answer = found
            guess = found.line or guess
        yield
    if isinstance(solver, Coach):
        answer = yield from solver.shortened(hand.position, answer)
    return answer, answer.line or guess


def _verdict(context: Context, solver: AnySolver, hand: AnyHand) -> Sliced[Advice]:
    search = solver.search(hand.position)
    answer = yield from last_within(search, solver.VERDICT_SECONDS, context.jobs.seconds)
    return solver.verdict(hand.position, answer or UNKNOWN)
