"""What a step asks of the world outside the machine."""

from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", covariant=True)


class Cue(StrEnum):
    BEEP = auto()  # A refusal.
    PICK = auto()
    MOVE = auto()
    HOME = auto()  # With MOVE: a card reached a foundation or its place.
    DEALT = auto()  # The event's deal number was used.
    ASK = auto()  # The message is a question; the same press again says yes.
    HELP = auto()
    QUIT = auto()
    OUT = auto()  # With QUIT: the game has sent the player away.


class Scored(NamedTuple):
    """This deal has been counted, so from now on it is practice."""

    deal: int


class Shown(NamedTuple):
    """The solver has shown moves of this deal, so it cannot be dealt for real again."""

    deal: int


Effect = Cue | Scored | Shown


class Outcome(NamedTuple, Generic[T]):
    after: T
    message: str = ""
    effects: tuple[Effect, ...] = ()
