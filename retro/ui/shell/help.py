"""The help pages. Each is a title, a picture of cards, and its text."""

from functools import partial

from retro.ui.game import Game
from retro.ui.shell.window import FULL, Choice, Window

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

On a touch screen a tap is LEFT and a long press is RIGHT. Nothing else acts until \
you lift, so slide off to think again.

On a trackpad, Ctrl+click is RIGHT.""",
    ),
    (
        "The tape deck",
        "",
        """Every play is recorded. Watch one from Recordings, or the hand on the table with Rewind.

Space        play or pause
, and .      a frame back or on
[ ] or B N   a move back or on
PgUp, PgDn   a hand back or on
0 to 9       seek (pad: bumpers)
- and +      slower, faster
I            skip idle time
T            TAKE OVER: play on from
             here, as practice""",
    ),
)


def page(game: Game | None, number: int = 0) -> Window:
    """With no game, only the pages about the controls."""
    pages = (*game.words.HELP, *KEYS) if game else KEYS
    title, picture, text = pages[number]
    last = number == len(pages) - 1
    if last and game:
        text += "\n\nThe RIGHT mouse button begins play."  # K11
    onward = None if last else partial(page, game, number + 1)
    choices = (
        Choice("← Back", partial(page, game, max(0, number - 1)), "left"),
        Choice("Play" if game else "Close"),
        Choice("Done" if last else "Next →", onward, "right"),
    )
    title = f"{title} ({number + 1}/{len(pages)})"
    return Window(title, text, (choices,), FULL, picture, default=2, any_key=True)
