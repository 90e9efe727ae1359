"""Gambler's positions, worked out the plain way, to check the searches against."""

from functools import cache
from itertools import accumulate

from retro.rules import gambler


def reachable(start, successors, most):
    """Every position that play can lead to, or None if there are too many."""
    seen, stack = {start}, [start]
    while stack and len(seen) <= most:
        fresh = set(successors(stack.pop())) - seen
        seen |= fresh
        stack += fresh
    return None if stack else seen


def gambler_moves(position):
    return [gambler.play(position, cell) for cell in gambler.routes(position)]


@cache
def best_of(position):
    return max(
        len(gambler.in_place(end))
        for end in reachable(position, gambler_moves, 800)
        if not gambler.routes(end)
    )


def hand_of(position, line):
    return list(accumulate(line, gambler.play, initial=position))
