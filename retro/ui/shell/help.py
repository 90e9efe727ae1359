"""The help pages: a game's own, and then those about the controls."""

from functools import partial

from retro.ui.game import Page
from retro.ui.shell.window import FULL, Choice, Window

KEYS = (
    Page(
        "Keys",
        "",
        """Arrows, Tab  move the focus
Enter, Space LEFT click there
S            RIGHT click there
D            deal from the stock
1-7, T       a pile, the talon
U, Ctrl+Z    UNDO
Ctrl+Y       REDO, if the rules allow
F            FINISH
N, F2        a new hand
H, P, W      hint, peek, can I win?
V, B         review, rewind
M, F1        menu, help
Q, Esc       quit, step back
Alt+Enter    fullscreen""",
    ),
    Page(
        "Gamepad and touch",
        "",
        """D-pad, stick move the focus
A, X         LEFT, RIGHT click
B, Y         step back, UNDO
R trigger    REDO
Start, Back  menu, hint
R bumper     deal from the stock
L bumper     as Tab""",
        "On a touch screen a tap is LEFT, and holding a card is RIGHT.",
        "On a trackpad, Ctrl+click is RIGHT.",
    ),
    Page(
        "The tape deck",
        "",
        "Every play is recorded. Watch one from Recordings, or the hand on the table with Rewind.",
        """Space        play or pause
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


TOUCH = Page(
    "By touch",
    "",
    "TAP a card or a box to use it, or drag a card to where it goes.",
    "HOLD a card of a pile for a moment to send it home.",
    "Nothing else acts until you lift, so slide off to think again.",
    "Every play is recorded. MENU has Rewind and Recordings, and there TAKE OVER plays on from any "
    "moment, as practice.",
)


def page(own: tuple[Page, ...], touch: bool, number: int = 0) -> Window:
    pages = (*own, TOUCH) if touch else (*own, *KEYS)
    number %= len(pages)
    shown, last = pages[number], number == len(pages) - 1
    begin = "\n\nThe RIGHT mouse button begins play." if last and own and not touch else ""  # K11
    choices = (
        Choice("← Back", partial(page, own, touch, max(0, number - 1)), "left"),
        Choice("Play" if own else "Close"),
        Choice(
            "Done" if last else "Next →",
            None if last else partial(page, own, touch, number + 1),
            "right",
        ),
    )
    title = f"{shown.title} ({number + 1}/{len(pages)})"
    return Window(
        title, shown.text + begin, (choices,), FULL, shown.picture, default=2, any_key=True
    )
