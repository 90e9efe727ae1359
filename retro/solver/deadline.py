"""Searching for no longer than a given time."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from retro.solver.answer import Sliced

T = TypeVar("T")
Clock = Callable[[], float]


def within(search: Iterator[T], seconds: float, clock: Clock) -> Iterator[T]:
    """Pass on what a search yields, until it ends or the time is up."""
    end = clock() + seconds
    for found in search:
        yield found
        if clock() >= end:
            return


def last_within(search: Iterator[T | None], seconds: float, clock: Clock) -> Sliced[T | None]:
    """The last result that a search gives in the time, or None if it gives none."""
    last = None
    for found in within(search, seconds, clock):
        if found:
            last = found
        yield None
    return last


def finished(work: Sliced[T]) -> T:
    """Run sliced work to its end without a pause, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
