"""The help pages: a game's own, and then those about the controls."""

from functools import partial

from retro.ui.game import Page
from retro.ui.shell.window import FULL, Choice, Window

KEYS = """Arrows, Tab  move the focus
Enter, Space LEFT click there
S            RIGHT click there
{}
N, F2        a new hand
H, W         hint, can I still win?
V, B         review, rewind
M, F1        menu, help
Q, Esc       quit, step back
Alt+Enter    fullscreen"""
CONTROLS = (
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


def pages(own: tuple[Page, ...], keys: str, touch: bool) -> tuple[Page, ...]:
    if touch:
        return *own, TOUCH
    last = CONTROLS[-1]
    begin = ("The RIGHT mouse button starts a game.",) if own else ()  # K11
    ending = Page(last.title, "", last.text, *begin)
    return *own, Page("Keys", "", KEYS.format(keys)), *CONTROLS[:-1], ending


def page(pages: tuple[Page, ...], number: int = 0) -> Window:
    shown, last = pages[number], number == len(pages) - 1
    choices = (
        Choice("← Back", partial(page, pages, max(0, number - 1)), "left"),
        Choice("Close"),
        Choice(
            "Done" if last else "Next →",
            None if last else partial(page, pages, number + 1),
            "right",
        ),
    )
    title = f"{shown.title} ({number + 1}/{len(pages)})"
    return Window(title, shown.text, (choices,), FULL, shown.picture, default=2, any_key=True)
