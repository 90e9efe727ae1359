"""The help pages. Each is a title, a picture of cards, and its text."""

from functools import partial

from retro.shell.window import FULL, Choice, Window

KEYS = (
    (
        "Keys",
        "",
        """Arrows, Tab  move the focus
Enter, Space LEFT click there
S            RIGHT click there
D            deal from the stock
1-7, T       a pile, the talon
U, Ctrl+Z    UNDO
F            FINISH
N            a new hand
H, W         hint, can it be won?
V, B         review, rewind
M, F1        menu, help
Q, Esc       quit, step back
Alt+Enter    fullscreen""",
    ),
    (
        "Gamepad and touch",
        "",
        """D-pad, stick move the focus
A, X         LEFT, RIGHT click
B, Y         step back, UNDO
Start, Back  menu, hint
R bumper     deal from the stock
L bumper     as Tab

On a touch screen a tap is LEFT and a long press is RIGHT. In Gambler's, hold a box to \
see what would come; slide off it to think again.

On a trackpad, Ctrl+click is RIGHT.""",
    ),
    (
        "The tape deck",
        "",
        """Every play is recorded. Watch one from Recordings, or the hand on the table with Rewind.

Space        play or pause
, and .      a frame back or on
[ and ]      a move back or on
PgUp, PgDn   a hand back or on
0-9, bumpers seek
- and +      slower, faster
I            skip idle time
T            TAKE OVER: play on from
             here, as practice""",
    ),
)

PAGES = {
    "klondike": (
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

REDEAL starts a new hand. Until you move, UNDO brings the old one back.

MENU has hints. The solver behind them sees the face-down cards, so hinted wins are counted apart.

A deal that has been scored can be played again, but only as practice.""",
        ),
    ),
    "gambler": (
        (
            "The goal",
            "s2S s3S s4S s5S ... sQS sKS",
            """The deck lies face up in four rows. The aces are taken out, which leaves \
four empty boxes.

Sort each row into one suit, from the deuce on the left to the king.

The hand ends when no move is left. There is no undo and no redeal.""",
        ),
        (
            "Fill a box",
            "s6H s[] → s6H s7H _ sKC sXX",
            """Click an empty BOX, not a card. It draws in the next card in suit of the \
one on its left, from wherever that lies.

Nothing can follow a king or another box. Such dead boxes are crossed out.""",
        ),
        (
            "Deuces first",
            "s[] ← s2C s2D s2H s2S",
            """A box in the leftmost column must be filled before any other move.

This time click a DEUCE: any of the four, even one that already starts a row.

Several such boxes fill from the bottom row up.""",
        ),
        (
            "The money",
            "!2D !3D !4D s9C s6D",
            """A deck costs $50. Each card in an unbroken run from a leftmost deuce pays \
$5, and turns red at the end. Ten cards break even.

Under $50 you are broke, and start again with $250.

A hint scores the hand as it stands.""",
        ),
    ),
}


def page(game: str | None, number: int = 0) -> Window:
    """With no game, only the pages about the controls."""
    pages = (*PAGES[game], *KEYS) if game else KEYS
    title, picture, text = pages[number]
    last = number == len(pages) - 1
    if last and game:
        text += "\n\nPress the RIGHT button to begin."  # K11
    onward = None if last else partial(page, game, number + 1)
    choices = (
        Choice("← Back", partial(page, game, max(0, number - 1)), "left"),
        Choice("Play" if game else "Close"),
        Choice("Done" if last else "Next →", onward, "right"),
    )
    title = f"{title} ({number + 1}/{len(pages)})"
    return Window(title, text, (choices,), FULL, picture, default=2, any_key=True)
