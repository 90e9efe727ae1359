"""Where a Gambler's hand lost its money, beside par and the best."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from retro.games.gambler.clicks import CELLS
from retro.machine.hand import AnyHand
from retro.rules.gambler import PAY, PERFECT, Position, payout, play
from retro.solver.answer import Sliced
from retro.solver.deadline import Clock, within
from retro.ui.shell import review
from retro.ui.shell.requests import Watch
from retro.ui.shell.window import Chart, Choice, Window

if TYPE_CHECKING:
    from retro.solver.review import Payout

SECONDS, MARKS = 20, 3


def par_payout(start: Position) -> Sliced[int]:
    from retro.solver.gambler.par import par

    return payout(reduce(play, (yield from par(start)), start))


def windows(hand: AnyHand, clock: Clock) -> Iterator[Window | None]:
    from retro.solver.review import payouts

    positions = hand.positions
    yield _window(hand, 0, (), live=True)
    dollars = yield from par_payout(positions[0])
    known: Sequence[Payout] = ()
    for found in within(payouts(positions), SECONDS, clock):
        known = found or known
        yield _window(hand, dollars, known, live=True) if found else None
    yield _window(hand, dollars, known, live=False)


def _window(hand: AnyHand, par: int, known: Sequence["Payout"], live: bool) -> Window:
    values = tuple(PAY * each.cards for each in known)
    costs = {move: before - after for move, (before, after) in enumerate(pairwise(values), 1)}
    worst = sorted(filter(costs.__getitem__, costs), key=costs.__getitem__, reverse=True)[:MARKS]
    marks = {}
    for move in sorted(worst):
        before, after = known[move - 1 : move + 1]
        cost = f"cost ${costs[move]}, for certain"
        if not (before.proved and after.proved):
            cost = f"probably cost ${costs[move]}"
        watch = _better(hand, move - 1, before.line)
        marks[move] = Choice(f"Move {move} {cost}", watch)
    text, offers = f"You made ${hand.score}.", []
    if known:
        text += f" Best{'' if known[0].proved else ' found'}: ${values[0]}."
        text += f"\nPar, for a careful player: ${par}."
        if values[0] > hand.score and (line := known[0].line):
            offers.append(Choice("Show the best", _better(hand, 0, line), "b"))
    caption = "Searching... dotted is not certain" if live else "Best payout left after each move"
    guides = (PAY * PERFECT, f"${PAY * PERFECT}"), (par, "PAR"), (0, "$0")
    unsure = frozenset(at for at, each in enumerate(known) if not each.proved)
    return review.window(hand, text, Chart(caption, values, guides, unsure), marks, offers, live)


def _better(hand: AnyHand, made: int, line: Sequence[int]) -> Watch:
    clicks = tuple(CELLS[cell] for cell in line)
    return review.better(hand, made, clicks[:1], clicks)
