"""What the shell says about Klondike."""

from retro.machine.hand import FPS, LEFT, Hand
from retro.machine.klondike import Table
from retro.machine.state import Press
from retro.shell.window import NARROW, Choice, Command, Watch, Window, clock, ruled

CHOICES: tuple[Choice, ...] = (Choice("Can it be won?", Command.VERDICT, "w"),)
HELP: tuple[tuple[str, str, str], ...] = (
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


def figures(table: Table) -> dict[str, object]:
    statistics = table.statistics
    return {
        "Played": statistics.played,
        "Won": statistics.won,
        "Won fairly": statistics.won_fairly,
        "Hinted wins": statistics.won_with_hints,
        "Streak": statistics.streak,
        "Best streak": statistics.best_streak,
        "Best time": clock(statistics.best_seconds * FPS) if statistics.won else "-",
    }


def giving_up(hand: Hand) -> str:
    return "count it as lost"


def ending(table: Table) -> Window | None:
    hand = table.shown
    figures = {"Time": clock(hand.log.frames), "Moves": hand.moves, "Cheats": hand.cheats}
    title = "Practice won" if table.practice else "Won, with hints" if hand.hinted else "You win!"
    again = Choice("Leave" if table.covered else "Redeal", Press(LEFT, table.NEW_HAND), "n")
    rows = (again,), (Choice("Share", Command.SHARE, "s"), Choice("Close"))
    return Window(title, "\n".join(ruled(figures, 20)), rows, NARROW)


def review(
    deal: int,
    lost_at: int | None,
    proved: bool,
    blunder: str = "",
    there: Watch | None = None,
    best: Watch | None = None,
) -> Window:
    """`lost_at` is the move that lost the hand, or 0 for the deal itself."""
    if lost_at == 0:
        text = f"Deal {deal} could never be won. No move of yours lost it."
    elif lost_at and proved:
        text = f"Lost at move {lost_at}: {blunder}. Until then the hand could be won."
    elif lost_at:
        text = f"Lost by move {lost_at}. The search ran out of time before it found the very move."
    elif proved:
        text = f"Deal {deal} can still be won."
    else:
        text = "Not known: the search ran out of time."
    if best:
        text += " Watching the best line counts as a hint."
    offers = Choice("Go there", there, "g"), Choice("Best line", best, "b")
    row = *(offer for offer in offers if offer.action), Choice("Close")
    return Window(f"Review of deal {deal}", text, (row,), default=0 if there else len(row) - 1)
