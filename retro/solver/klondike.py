"""Whether a Klondike position can be won, and how."""

from collections.abc import Iterator

from retro.rules.klondike import Move, Position
from retro.solver.answer import Answer
from retro.solver.piles.clicks import clicks, first_progress
from retro.solver.piles.layout import layout_of
from retro.solver.piles.trial import Trial

PATIENCE = 500  # Slices between better guesses, which cost a few dozen to spell out.


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Yield None between slices, guesses, and last a proved win or a proved empty line."""
    if guess := first_progress(position):
        yield Answer(guess, proved=False)
    trial = Trial(layout_of(position))
    offered = len(position.tableau)  # So few steps might only move runs about.
    for slices, _ in enumerate(trial.run(), 1):
        yield None
        if not slices % PATIENCE and len(trial.steps) > offered:
            offered = len(trial.steps)
            line, _end = yield from clicks(position, trial.steps)
            yield Answer(line, proved=False)
    if not trial.won:
        yield Answer((), proved=True)
        return
    line, end = yield from clicks(position, trial.steps)
    assert end.won
    yield Answer(line, proved=True)
