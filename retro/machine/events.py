"""All that can change the machine's state."""

from dataclasses import dataclass
from datetime import date

from retro.machine.hand import AnyHand
from retro.machine.state import Progress
from retro.machine.table import Place
from retro.rules.cards import Card, Deal

HELP = "help"
QUIT = "quit"
EXIT = "exit"
TARGETS = (HELP, QUIT, EXIT)  # Every table has these.


@dataclass(frozen=True)
class Press:
    button: str
    on: str
    deal: int | None = None  # The number to use, should the press deal.
    card: Card | None = None  # The card that was dragged, if the press ends a drag.


@dataclass(frozen=True)
class Enter:
    """Go to a place at a game's table."""

    game: str
    deal: Deal = 1
    chosen: bool = True  # If not, the deal is used only if the place needs a hand.
    place: Place | None = None  # None is the own hand if chosen, or else where the player was.
    afresh: bool = False  # From the start, though this deal lies there already.
    rules: str = ""  # For the own hand, the set to change to. Otherwise, that hand's alone (P3).
    day: date | None = None  # A daily's date.


@dataclass(frozen=True)
class Advice:
    """The solver's answer about the position that has the checksum `about`."""

    answer: str  # One of ANSWERS.
    about: str = ""
    clicks: tuple[str, ...] = ()
    proved: bool = False
    aim: str = ""  # What the move is for, to follow its description.
    reason: str = ""  # A line of its own.


@dataclass(frozen=True)
class TakeOver:
    """Put a hand on the table as it stands, as practice or the daily. A branch has no id yet."""

    game: str
    hand: AnyHand
    place: Place = Place.PRACTICE


@dataclass(frozen=True)
class Reload:
    """Take up the progress that another copy of the game has saved."""

    progress: Progress


@dataclass(frozen=True)
class Reveal:
    """Good moves for a deal have been shown, so its unfinished hands count as hinted."""

    game: str
    deal: Deal
    only_daily: bool = False  # The deal was played ahead, which marks no other hand (D6).


Event = Press | Enter | Advice | Reveal | TakeOver | Reload

HINTS = ("hint", "futile", "coach")  # From a line that sees all; in a lost hand; and a fair one.
LINE = "line"  # Before format 3, what Reveal is now, for the hand last played.
FINISH = "finish"  # The clicks win a hand that has nothing left to hide.
WORTH = "worth"  # The reason says how much is still possible.
VERDICTS = {
    "yes": "Yes, this hand can still be won",
    "no": "No, this hand cannot be won",
    "unknown": "Not known: the search ran out of time",
}
ANSWERS = (*HINTS, LINE, FINISH, WORTH, *VERDICTS)
