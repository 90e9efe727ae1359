"""The best-paying line of a Gambler's position."""

from collections.abc import Iterator

from retro.rules.gambler import PERFECT, Move, Position, in_place, routes
from retro.solver.answer import Answer, Sliced
from retro.solver.gambler.clicks import clicks
from retro.solver.gambler.exhaustive import ExhaustiveSearch
from retro.solver.gambler.grid import BestHand, Opening, grid_of, openings
from retro.solver.gambler.local_search import LocalSearch

# The exhaustive search's share of the slices.
LEAST_SHARE = 0.04
GREATEST_SHARE = 0.9


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Yield None between slices, ever better lines to the end of the hand, and last the best."""
    best = BestHand()
    starts = list(openings(grid_of(position)))
    yield None
    line: tuple[Move, ...] = ()
    cards = -1  # In place at the end of that line.
    yield None
    for exhausted in _take_turns(starts, best):
        improved = best.cards > cards
        if improved:
            cards = best.cards
            line = yield from _checked_line(position, best)
        if exhausted or cards == PERFECT:
            break
        if improved:
            yield Answer(line, proved=False)
        yield None
    yield Answer(line, proved=True)


def _take_turns(starts: list[Opening], best: BestHand) -> Iterator[bool]:
    """Run a slice of one search or the other, and yield whether every end has now been reached."""
    local = LocalSearch(starts, best)
    improving = local.run()
    proving = ExhaustiveSearch(starts, best).run()
    slices_owed = 0.0  # To the exhaustive search.
    while True:
        slices_owed += _exhaustive_share(local.staleness)
        if slices_owed < 1:
            next(improving)
            yield False
        else:
            slices_owed -= 1
            yield next(proving, "ended") == "ended"


def _exhaustive_share(staleness: float) -> float:
    """The exhaustive search's share of the slices.

    It rises steeply once the local search keeps repeating itself, which shows that the hand has
    few enough ends to reach them all.
    """
    return min(LEAST_SHARE + 2 * staleness**8, GREATEST_SHARE)


def _checked_line(position: Position, hand: BestHand) -> Sliced[tuple[Move, ...]]:
    """The clicks of a hand, once the game's own rules agree on how it ends."""
    line, end = yield from clicks(position, hand.steps)
    assert len(in_place(end)) == hand.cards
    assert not routes(end)
    return line
