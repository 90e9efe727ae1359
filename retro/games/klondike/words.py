"""Klondike's help."""

from retro.ui.game import Words

HELP = (
    (
        "The goal",
        "AH → 2H → 3H ... KH",
        """Build the four foundations, each in one suit from ace to king.

LEFT selects a card, and a second LEFT says where it goes. You can also drag it.

RIGHT sends a card straight to its foundation.""",
    ),
    (
        "The seven piles",
        "7H/6S → 8C _ KD → []",
        """Piles build down, red on black and black on red. Only a king can fill an empty pile.

All the face-up cards of a pile move as ONE: a run is never split.

A face-down card does not turn by itself. Uncover it, then click it.""",
    ),
    (
        "The stock",
        "## → 9D TD KH",
        """A click on the stock deals three cards to the talon. Only the top one plays.

When the stock runs out, click its place to turn the talon over, as often as you like.""",
    ),
    (
        "Second thoughts",
        "",
        """UNDO, or the MIDDLE button, takes back your last move only, and is called \
cheating. Select another card and the chance is gone.

REDEAL starts a new hand. Until you move, UNDO brings back the last hand that had a move in it.

MENU has hints. The solver behind them sees the face-down cards, so hinted wins are counted apart.

A deal once scored or hinted can be dealt again, but only as practice.""",
    ),
)


class KlondikeWords(Words):
    HELP = HELP
