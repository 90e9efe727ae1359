"""All that can change the machine's state."""

from typing import NamedTuple

from retro.machine.hand import Hand
from retro.machine.state import Progress
from retro.rules.cards import Deal

HELP, QUIT, EXIT, RETRY = TARGETS = "help", "quit", "exit", "retry"  # Every table has these.


class Press(NamedTuple):
    button: str
    on: str
    deal: int | None = None  # The number to use, should the press deal.


class Enter(NamedTuple):
    """Go to a game. Unless the deal was chosen, it is used only if a hand has to be dealt."""

    game: str
    deal: Deal
    chosen: bool = True
    practice: bool = False
    afresh: bool = False  # From the start, though this deal is on the table already.
    rules: str = ""  # The set to change to, if any.


class Advice(NamedTuple):
    """The solver's answer about the position with this checksum."""

    answer: str  # One of ANSWERS.
    about: str
    clicks: tuple[str, ...] = ()
    proved: bool = False
    aim: str = ""  # What the move is for, to follow its description.
    reason: str = ""  # A line of its own.


class TakeOver(NamedTuple):
    game: str
    hand: Hand


class Reload(NamedTuple):
    """Take up the progress that another copy of the game has saved."""

    progress: Progress


Event = Press | Enter | Advice | TakeOver | Reload

HINTS = ("hint", "futile", "coach")  # From a line that sees all; in a lost hand; and a fair one.
ANSWERS = {
    **dict.fromkeys(HINTS, ""),
    "line": "",  # The player has been shown a winning line on the tape player.
    "finish": "",  # The clicks win a hand that has nothing left to hide.
    "worth": "",  # The reason says how much is still possible.
    "yes": "Yes, this hand can still be won",
    "no": "No, this hand cannot be won",
    "unknown": "Not known: the search ran out of time",
}
