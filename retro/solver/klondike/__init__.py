"""Whether a Klondike position can be won, and how."""

from collections.abc import Iterator

from retro.rules.klondike import Move, Position, progress
from retro.solver.answer import Answer
from retro.solver.klondike.clicks import clicks
from retro.solver.klondike.layout import layout_of
from retro.solver.klondike.refinement import Refinement

PATIENCE = 500  # Slices between better guesses, which cost a few dozen to spell out.


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Yield None between slices, guesses, and last a proved win or a proved empty line."""
    if guess := progress(position):
        yield Answer(guess, proved=False)
    refinement = Refinement(layout_of(position))
    offered = len(position.tableau)  # So few steps might only move runs about.
    for slices, _ in enumerate(refinement.run(), 1):
        yield None
        if not slices % PATIENCE and len(refinement.steps) > offered:
            offered = len(refinement.steps)
            line, _end = yield from clicks(position, refinement.steps)
            yield Answer(line, proved=False)
    if not refinement.won:
        yield Answer((), proved=True)
        return
    line, end = yield from clicks(position, refinement.steps)
    assert end.won
    yield Answer(line, proved=True)
