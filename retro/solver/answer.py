"""What a search finds."""

from collections.abc import Generator
from typing import Generic, NamedTuple, TypeVar

Move = TypeVar("Move")
Result = TypeVar("Result")

Sliced = Generator[None, None, Result]  # Work that pauses often, and returns its result.


class Answer(NamedTuple, Generic[Move]):
    """A line of play, click by click. Once `proved`, no line does better."""

    line: tuple[Move, ...]
    proved: bool
