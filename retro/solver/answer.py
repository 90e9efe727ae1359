"""What a search finds."""

from typing import Generic, NamedTuple, TypeVar

Move = TypeVar("Move")


class Answer(NamedTuple, Generic[Move]):
    """A line of play, click by click. Once `proved`, no line does better."""

    line: tuple[Move, ...]
    proved: bool
