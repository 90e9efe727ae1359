"""What a step asks of the world outside the machine."""

from dataclasses import dataclass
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
    DEALT = auto()  # The event's deal number was used for an own hand.
    ASK = auto()  # The message is a question; the same press again says yes.
    WELCOME = auto()  # This is the player's first visit to the game.
    HELP = auto()
    QUIT = auto()
    OUT = auto()  # With QUIT: the game has sent the player away.


@dataclass(frozen=True)
class Scored:
    """This deal has been counted, so from now on it is practice."""

    deal: Deal


@dataclass(frozen=True)
class Revealed:
    """Good moves for this deal have been shown, so any later hand of it is a hinted one."""

    deal: Deal


@dataclass(frozen=True)
class Tried:
    """This deal has been played as the daily or as practice, so it is never an own hand."""

    deal: Deal


@dataclass(frozen=True)
class Rehearsed:
    """This deal has been played as practice, so a daily of it is a hinted one (D6)."""

    deal: Deal


@dataclass(frozen=True)
class Notice:
    """Something that the player must be told, and that the message line has no room for."""

    title: str
    text: str


Effect = Cue | Scored | Revealed | Tried | Rehearsed | Notice


class Outcome(NamedTuple, Generic[T]):
    """A hand or a table after some change, with what is to be said and done about it."""

    after: T
    message: str = ""
    effects: tuple[Effect, ...] = ()
