"""What a step asks of the world outside the machine."""

from enum import StrEnum, auto
from typing import Generic, NamedTuple, TypeVar

from retro.rules.cards import Deal

T = TypeVar("T", covariant=True)


class Cue(StrEnum):
    BEEP = auto()  # A refusal.
    STRICT = auto()  # Another rule set would have allowed what was tried.
    PICK = auto()
    MOVE = auto()
    HOME = auto()  # With MOVE: a card reached a foundation or its place.
    CHEAT = auto()  # With MOVE: an UNDO that is called cheating.
    DEALT = auto()  # The event's deal number was used.
    ASK = auto()  # The message is a question; the same press again says yes.
    HELP = auto()
    QUIT = auto()
    OUT = auto()  # With QUIT: the game has sent the player away.


class Scored(NamedTuple):
    """This deal has been counted, so from now on it is practice."""

    deal: Deal


class Shown(NamedTuple):
    """The solver has shown moves of this deal, so it cannot be dealt for real again."""

    deal: Deal


Effect = Cue | Scored | Shown


class Outcome(NamedTuple, Generic[T]):
    after: T
    message: str = ""
    effects: tuple[Effect, ...] = ()
