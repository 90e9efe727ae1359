"""Whether a Klondike position can be won, and how. docs/solver.md tells how the parts fit."""

from collections.abc import Iterator

from retro.rules.klondike import Move, Position, progress
from retro.solver.answer import Answer
from retro.solver.klondike.clicks import clicks
from retro.solver.klondike.layout import layout_of
from retro.solver.klondike.refinement import Refinement


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Search for a win, a short slice of work at a time.

    First yields an unproved guess, if there is a move that makes progress. Then yields None after
    each slice. Last yields the proved answer: a winning line, or an empty one if there is no
    win.
    """
    guess = progress(position)
    if guess:
        yield Answer(guess, proved=False)
    steps = yield from Refinement(layout_of(position)).run()
    if steps is None:
        yield Answer((), proved=True)
    else:
        win = yield from clicks(position, steps)
        yield Answer(win, proved=True)
