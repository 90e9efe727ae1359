"""Searching for no longer than a given time."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from retro.solver.answer import Sliced

T = TypeVar("T")
Clock = Callable[[], float]


def within(search: Iterator[T], seconds: float, clock: Clock) -> Iterator[T]:
    end = clock() + seconds
    for found in search:
        yield found
        if clock() >= end:
            return


def last_within(search: Iterator[T | None], seconds: float, clock: Clock) -> Sliced[T | None]:
    last = None
    for found in within(search, seconds, clock):
        last = found or last
        yield None
    return last


def finished(work: Sliced[T]) -> T:
    """Its result, with no deadline at all."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
