"""Where a Klondike hand was lost, and whether by a mistake or by bad luck."""

from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

from retro.games.klondike.clicks import clicks_of, first_step
from retro.machine.hand import AnyHand
from retro.rules.klondike import Move, Position, play
from retro.solver.answer import Sliced
from retro.solver.deadline import Clock, last_within, within
from retro.ui.shell import review
from retro.ui.shell.requests import Watch
from retro.ui.shell.window import Chart, Choice, Window

if TYPE_CHECKING:
    from retro.solver.review import Loss

SECONDS = 12
_COACH = "The coach, who cannot see hidden cards either,"
SAME = f"Bad luck. {_COACH} does the same."
AS_BAD = f"Bad luck. {_COACH} also loses."
MISTAKE = f"A mistake. {_COACH} avoids it."


def windows(hand: AnyHand, clock: Clock) -> Iterator[Window | None]:
    from retro.solver.klondike.shorten import shorten
    from retro.solver.review import Loss, lost_at

    positions, loss = hand.positions, Loss(None, None, (), False)
    yield _window(hand, loss, "Searching...", live=True)
    for found in within(lost_at(positions), SECONDS, clock):
        loss = found or loss
        yield found and _window(hand, loss, "Searching...", live=True)
    verdict = "" if loss.proved else "The search ran out of time."
    line: tuple[Move, ...] = ()  # A win that starts with the coach's move.
    if loss.proved and loss.at:
        yield _window(hand, loss, "Asking the coach...", live=True)
        move = [*hand.history][loss.at - 1].move
        verdict, line = yield from _judge(positions[loss.at - 1], move, clock)
        loss = loss._replace(line=line or loss.line)
    if loss.winnable is not None and not line:
        loss = loss._replace(line=(yield from shorten(positions[loss.winnable], loss.line)))
    yield _window(hand, loss, verdict, live=False)


def _judge(position: Position, move: Move, clock: Clock) -> Sliced[tuple[str, tuple[Move, ...]]]:
    """What the coach makes of a losing move, and a win that starts with its own."""
    from retro.solver.coach import advise, seen
    from retro.solver.klondike import search
    from retro.solver.klondike.shorten import shorten

    tip = yield from advise(seen(position))
    if not tip or tip.moves[0] == move:
        return SAME if tip else AS_BAD, ()
    after = reduce(play, tip.moves, position)
    answer = yield from last_within(search(after), SECONDS / 4, clock)
    if not answer or not answer.proved:
        return MISTAKE, ()
    if not answer.line:
        return AS_BAD, ()
    return MISTAKE, (*tip.moves, *(yield from shorten(after, answer.line)))


def _window(hand: AnyHand, loss: "Loss", verdict: str, live: bool) -> Window:
    at, winnable, line, proved = loss
    count = len(hand.history)
    alive, lost = -1 if winnable is None else winnable, count + 1 if at is None else at
    values = tuple(
        1 if index <= alive else 0 if index >= lost else None for index in range(count + 1)
    )
    text = f"Deal {hand.number} can still be won." if proved else ""
    marks: dict[int, Choice] = {}
    if at == 0:
        text = f"Deal {hand.number} could never be won. No move of yours lost it."
    elif at and proved:
        text = f"Move {at} lost it, for certain:\n{review.describe(hand, at)}."
        watch = _better(hand, at - 1, line)
        marks[at] = Choice("Show me a better move", watch)
    elif at:
        text = f"It was lost by move {at} at the latest."
    offers = []
    if winnable is not None and not marks:
        offers.append(Choice("A way to win", _better(hand, winnable, line), "b"))
    warning = "Looking marks the hand as hinted." if marks or offers else ""
    chart = Chart("Could it still be won after each move?", values, ((1, "YES"), (0, "NO")))
    return review.window(
        hand, "\n".join(filter(None, (text, verdict, warning))), chart, marks, offers, live
    )


def _better(hand: AnyHand, made: int, line: tuple[Move, ...]) -> Watch:
    return review.better(hand, made, clicks_of(*first_step(line)), clicks_of(*line))
