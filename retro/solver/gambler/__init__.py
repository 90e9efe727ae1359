"""The best-paying line of a Gambler's position."""

from collections.abc import Iterator

from retro.rules.gambler import PERFECT, Move, Position, in_place, routes
from retro.solver.answer import Answer
from retro.solver.gambler.board import Incumbent, board_of, openings
from retro.solver.gambler.clicks import clicks
from retro.solver.gambler.exhaustive import ExhaustiveSearch
from retro.solver.gambler.local_search import LocalSearch


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Yield None between slices, ever better lines to the end of the hand, and last the best."""
    best, starts = Incumbent(), list(openings(board_of(position)))
    yield None
    local = LocalSearch(starts, best)
    improving, proving = local.run(), ExhaustiveSearch(starts, best).run()
    line: tuple[Move, ...] = ()
    offered, credit, exhausted = -1, 0.0, False
    while offered < PERFECT and not exhausted:
        yield None
        credit += _share(local.stale)
        if credit < 1:
            next(improving)
        else:
            credit -= 1
            exhausted = next(proving, True) is not None
        if best.count > offered:
            offered = best.count
            line, end = yield from clicks(position, best.moves)
            assert len(in_place(end)) == offered and not routes(end)
            if offered < PERFECT and not exhausted:
                yield Answer(line, proved=False)
    yield Answer(line, proved=True)


def _share(stale: float) -> float:
    """The exhaustive search's share. A local search that repeats itself means a small hand."""
    return min(0.04 + 2 * stale**8, 0.9)
