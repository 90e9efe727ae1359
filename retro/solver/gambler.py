"""The best-paying line of a Gambler's position."""

from collections.abc import Iterator

from retro.rules.gambler import PERFECT, Move, Position, in_place, routes
from retro.solver.answer import Answer
from retro.solver.rows.board import Record, board_of, openings
from retro.solver.rows.clicks import clicks
from retro.solver.rows.hunt import Hunt
from retro.solver.rows.sweep import Sweep


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Yield None between slices, ever better lines to the end of the hand, and last the best."""
    record, starts = Record(), list(openings(board_of(position)))
    yield None
    hunt = Hunt(starts, record)
    hunting, sweeping = hunt.run(), Sweep(starts, record).run()
    line: tuple[Move, ...] = ()
    offered, credit, swept = -1, 0.0, False
    while offered < PERFECT and not swept:
        yield None
        credit += _share(hunt.stale)
        if credit < 1:
            next(hunting)
        else:
            credit -= 1
            swept = next(sweeping, True) is not None
        if record.count > offered:
            offered = record.count
            line, end = yield from clicks(position, record.moves)
            assert len(in_place(end)) == offered and not routes(end)
            if offered < PERFECT and not swept:
                yield Answer(line, proved=False)
    yield Answer(line, proved=True)


def _share(stale: float) -> float:
    """The sweep's share of the slices. A hunt that keeps repeating itself means a small hand."""
    return min(0.04 + 2 * stale**8, 0.9)
