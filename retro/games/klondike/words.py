"""Klondike's help, for each rule set."""

from typing import Any

from retro.ui.game import Page
from retro.ui.shell.window import Diagram
from retro.ui.shell.wins import WinWords

_HINTED = (
    "H asks the coach, who knows the order of the stock, but no card hidden in a pile. "
    "A win with hints is counted apart."
)
_REDEAL = "REDEAL starts a new hand. Until you move, UNDO brings back the last hand with a move."
_STOCK = "When the stock runs out, click its place to turn the talon over, as often as you like."
_PILES = "Piles build down, red on black and black on red. Only a king can fill an empty pile."
_GOAL = "Build the four foundations, each in one suit from ace to king."


class KlondikeWords(WinWords):
    RULES = {
        "1988": "runs move whole, you turn each card, UNDO is cheating.",
        "draw3": "as played today. Split runs, double clicks, free UNDO.",
        "draw1": "the same, one card a deal, and easier.",
    }

    KEYS = """D            deal from the stock
1-7, T       a pile, the talon
U, Ctrl+Z    UNDO
Ctrl+Y       REDO, if the rules allow
F, P         FINISH, hint by peeking"""

    def help(self, table: Any) -> tuple[Page, ...]:
        three = "## → 9D TD KH", "three cards to the talon. Only the top one plays"
        picture, deals = ("## → KH", "one card to the talon") if table.rules == "draw1" else three
        stock = Page("The stock", picture, f"A click on the stock deals {deals}.", _STOCK)
        goal, piles, undo = _ORIGINAL if table.rules == "1988" else _MODERN
        return _TABLE, goal, piles, stock, undo


_TABLE = Page(
    "The table",
    Diagram(
        (
            (68, 3, "down"),
            *((68, 23 + 4 * at, "up") for at in range(3)),
            *(
                (96 + 17 * pile, 3 + 3 * at, "up" if at == pile else "down")
                for pile in range(7)
                for at in range(pile + 1)
            ),
            *((222, 3 + 17 * at, "empty") for at in range(4)),
        ),
        ((47, 8, "stock"), (47, 32, "talon"), (150, 45, "seven piles"), (272, 33, "foundations")),
    ),
    "The cards are laid out as shown. The stock deals to the talon, and you play from there "
    "and from the piles.",
    "LEFT, MIDDLE and RIGHT are the buttons of the mouse.",
)
_ORIGINAL = (
    Page(
        "The goal",
        "AH → 2H → 3H ... KH",
        _GOAL,
        "LEFT selects a card, and a second LEFT says where it goes. You can also drag it.",
        "RIGHT sends a card straight to its foundation.",
    ),
    Page(
        "The seven piles",
        "7H/6S → 8C _ KD → []",
        _PILES,
        "All the face-up cards of a pile move as ONE: a run is never split.",
        "A face-down card does not turn by itself. Uncover it, then click it.",
    ),
    Page(
        "Second thoughts",
        "",
        "UNDO, or the MIDDLE button, takes back your last move only, and is called cheating. "
        "Select another card and the chance is gone.",
        _REDEAL,
        "MENU has modern rules too.",
        _HINTED,
    ),
)
_MODERN = (
    Page(
        "The goal",
        "AH → 2H → 3H ... KH",
        _GOAL,
        "Drag a card, or click it and then where it goes.",
        "A DOUBLE click plays it: home if it can go, or else to a pile. RIGHT sends it only home.",
    ),
    Page(
        "The seven piles",
        "7H/6S → 8C _ KD → []",
        _PILES,
        "Any face-up card moves, with those on it. Uncovered cards turn up.",
        "A foundation's top card may come back down to a pile.",
    ),
    Page(
        "Second thoughts",
        "",
        "UNDO takes back as many moves as you like, and REDO makes them again.",
        _REDEAL,
        "MENU has the other rules. Each set keeps its own hand and statistics.",
        _HINTED,
    ),
)
