"""The best-paying line of a Gambler's position.

Two searches take turns, a short slice of work at a time. The local search finds good lines by
varying finished hands. The exhaustive search tries every way to end the hand, which proves the
best.
"""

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
SHARE_GAIN = 2  # More than 1, so that the greatest share comes before staleness reaches 1.
STEEPNESS = 8  # A high power, so that the share stays low until staleness is high.


def search(position: Position) -> Iterator[Answer[Move] | None]:
    """Search for the line to the end of the hand that leaves most cards in place.

    Yields None after each slice, an unproved Answer for each better line, and last the proved
    best.
    """
    best = BestHand()
    starts = list(openings(grid_of(position)))
    yield None
    line: tuple[Move, ...] = ()
    cards = -1  # In place at the end of that line.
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
    """Run the two searches in turn, both keeping their best hand in `best`. After each slice,
    yield whether the exhaustive one has finished."""
    local = LocalSearch(starts, best)
    improving = local.run()
    proving = ExhaustiveSearch(starts, best).run()
    yield False  # Setting them up is a slice's work.
    slices_owed = 0.0  # To the exhaustive search.
    while True:
        slices_owed += _exhaustive_share(local.staleness)
        if slices_owed < 1:
            next(improving)
            yield False
        else:
            slices_owed -= 1
            has_finished = next(proving, "finished") == "finished"
            yield has_finished


def _exhaustive_share(staleness: float) -> float:
    """The exhaustive search's share of the slices.

    It rises steeply once the local search keeps repeating itself, which shows that the hand has
    few enough ends to reach them all.
    """
    return min(LEAST_SHARE + SHARE_GAIN * staleness**STEEPNESS, GREATEST_SHARE)


def _checked_line(position: Position, hand: BestHand) -> Sliced[tuple[Move, ...]]:
    """The clicks that play a hand that a search found. Asserts that, by the game's own rules, they
    end the hand with as many cards in place as the search counted."""
    line, end = yield from clicks(position, hand.steps)
    assert len(in_place(end)) == hand.cards
    assert not routes(end)
    return line
