"""Klondike's welcome, and its help for each rule set."""

from retro.games.klondike.habits import habit_pages
from retro.phrases import Phrase
from retro.ui.game import Page
from retro.ui.shell.window import Diagram
from retro.ui.shell.wins import AnyWinTable, WinWords

_GOAL = "Send every card HOME: to its suit's foundation, from ace up to king."
_MOVING = Phrase(
    "Drag a card, or click it and then click where it goes.",
    touch="Drag a card, or tap it and then tap where it goes.",
)
_PILES = "Piles build down, red on black and black on red. Only a king can fill an empty pile."
_TURN_OVER = Phrase(
    "When the stock runs out, click its place to turn the talon over, as often as you like.",
    touch="When the stock runs out, tap its place to turn the talon over, as often as you like.",
)
_HINT = "HINT asks a coach who has seen only what you have. A win with hints is counted apart."
_OTHER_RULES = "To change the rules, press their name at the bottom right."


class KlondikeWords(WinWords):
    WELCOME = Page("Klondike", "AH → 2H → 3H ... KH", "Stack up each suit, ace to king.")
    RULES = {
        "1988": "the original: runs move whole, and UNDO is cheating",
        "draw3": "as played today: split runs, and UNDO at will",
        "draw1": "as played today, one card a deal: the easiest",
    }
    KEYS = """D            deal from the stock
1-7, T       a pile, the talon
U, Ctrl+Z    UNDO
Ctrl+Y       REDO, if the rules allow
F, P         FINISH, hint by peeking"""

    def help(self, table: AnyWinTable) -> tuple[Page, ...]:
        """The help pages for the rules of the hand that is showing."""
        rules = table.visible.rules
        goal, piles, undo = _ORIGINAL_PAGES if rules == "1988" else _MODERN_PAGES
        stock = _STOCK_BY_ONE if rules == "draw1" else _STOCK_BY_THREE
        return goal, _TABLE, piles, stock, undo, *habit_pages(rules)


def _miniature_table() -> Diagram:
    """A small picture of the table for the help: cards as (x, y, look), labels as (x, y, text)."""
    top = 3
    stock_x, piles_x, foundations_x = 68, 96, 222
    talon_y = 23
    pitch = 17  # From one pile to the next, and from one foundation to the next.
    talon_step, pile_step = 4, 3  # How much shows of a card that is under another.
    cards = [(stock_x, top, "down")]
    cards += [(stock_x, talon_y + talon_step * at, "up") for at in range(3)]
    for pile in range(7):
        x = piles_x + pitch * pile
        cards += [(x, top + pile_step * at, "down") for at in range(pile)]
        cards.append((x, top + pile_step * pile, "up"))
    cards += [(foundations_x, top + pitch * at, "empty") for at in range(4)]
    labels = (47, 8, "stock"), (47, 32, "talon"), (150, 45, "seven piles"), (272, 33, "foundations")
    return Diagram(tuple(cards), labels)


_TABLE = Page(
    "The table",
    _miniature_table(),
    "The STOCK is the rest of the deck. It deals face up to the heap below it, the TALON.",
    "You play from the top of the talon, and from the seven piles.",
)
_STOCK_BY_THREE = Page(
    "The stock",
    "## → 9D/4C/KH",
    Phrase(
        "A click on the stock deals three cards to the talon. Only the top one plays.",
        touch="A tap on the stock deals three cards to the talon. Only the top one plays.",
    ),
    _TURN_OVER,
)
_STOCK_BY_ONE = Page(
    "The stock",
    "## → KH",
    Phrase(
        "A click on the stock deals one card to the talon.",
        touch="A tap on the stock deals one card to the talon.",
    ),
    _TURN_OVER,
)
_ORIGINAL_PAGES = (
    Page(
        "The goal",
        "AH → 2H → 3H ... KH",
        _GOAL,
        _MOVING,
        Phrase(
            "Right-click a card to send it straight home.",
            touch="Hold a finger on a card to send it straight home.",
        ),
    ),
    Page(
        "The seven piles",
        "7H/6S → 8C _ KD → []",
        _PILES,
        "A pile's face-up cards, its RUN, move as one, and are never split.",
        Phrase(
            "A face-down card does not turn by itself. Uncover it, then click it.",
            touch="A face-down card does not turn by itself. Uncover it, then tap it.",
        ),
    ),
    Page(
        "Second thoughts",
        "",
        Phrase(
            "UNDO, or a middle-click, takes back your last move only, and is called cheating. "
            "Select another card and the chance is gone.",
            touch="UNDO takes back your last move only, and is called cheating. "
            "Select another card and the chance is gone.",
        ),
        "REDEAL starts a new hand. Until you move, UNDO brings the old one back.",
        _HINT,
        _OTHER_RULES,
    ),
)
_MODERN_PAGES = (
    Page(
        "The goal",
        "AH → 2H → 3H ... KH",
        _GOAL,
        _MOVING,
        Phrase(
            "Double-click it to play it: home if it can go, or else to a pile. A right-click only "
            "sends it home.",
            touch="Double-tap it to play it: home if it can go, or else to a pile. Holding it "
            "only sends it home.",
        ),
    ),
    Page(
        "The seven piles",
        "7H/6S → 8C _ KD → []",
        _PILES,
        "Move a pile's face-up RUN, whole or in part. Uncovered cards turn up.",
        "The last card home in each suit may come back to a pile.",
    ),
    Page(
        "Second thoughts",
        "",
        "UNDO takes back as many moves as you like, and REDO makes them again.",
        "NEW starts a new hand. Until you move, UNDO brings the old one back.",
        _HINT,
        _OTHER_RULES,
    ),
)
