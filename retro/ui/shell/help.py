"""The help pages: a game's rules first, and the controls last."""

from retro.ui.game import Page
from retro.ui.shell.requests import ShowHelp
from retro.ui.shell.window import FULL, Choice, Window

KEYS = """Arrows, Tab  move the focus
Enter, Space LEFT click there
S            RIGHT click there
{game_keys}
N, F2        a new hand
H, W         hint, can I still win?
V, B         review, rewind
M, F1        menu, help
Q, Esc       quit, step back
Alt+Enter    fullscreen"""

PLACES = Page(
    "Three places",
    "",
    "Your OWN hand counts in the statistics.",
    "The DAILY is the same deal for everyone. It counts in the calendar, and a move on the day "
    "keeps your streak.",
    "PRACTICE counts nowhere.",
    "Each waits while you play another. The label at the bottom right says which is showing.",
)
GAMEPAD = Page(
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
)
TAPE_PLAYER = Page(
    "The tape player",
    "",
    "Every hand is recorded. Watch one from Hands, or rewind the one on the table with B.",
    """Space        play or pause
, and .      a frame back or on
[ ] or B N   a move back or on
PgUp, PgDn   a hand back or on
0 to 9       seek (pad: bumpers)
- and +      slower, faster
I            skip idle time
T            TAKE OVER: play on from
             here, as practice""",
)
TOUCH = Page(
    "By touch",
    "",
    "TAP a card or a box to use it, or drag a card to where it goes.",
    "HOLD a card of a pile for a moment to send it home.",
    "Nothing else acts until you lift, so slide off to think again.",
    "Every hand is recorded. Watch one from Hands, and TAKE OVER to play on from any moment, as "
    "practice.",
)


def controls(game_keys: str, touch: bool) -> list[Page]:
    """The reference pages for the player's device."""
    if touch:
        return [TOUCH]
    return [Page("Keys", "", KEYS.format(game_keys=game_keys)), GAMEPAD, TAPE_PLAYER]


def for_game(rules: tuple[Page, ...], game_keys: str, touch: bool) -> list[Page]:
    """All of a game's help pages: its rules, the kinds of hand (own, daily and practice), and the
    controls. With a mouse, the last page also says that the RIGHT button starts a game (K11)."""
    pages = [*rules, PLACES, *controls(game_keys, touch)]
    if not touch:
        last = pages[-1]
        extra_paragraph = "The RIGHT mouse button starts a game."
        pages[-1] = Page(last.title, last.picture, last.text, extra_paragraph)
    return pages


def window(pages: list[Page], request: ShowHelp) -> Window:
    """The page that is asked for, with boxes that turn to its neighbours."""
    number = min(request.page, len(pages) - 1)  # A switch to touch leaves fewer pages.
    page = pages[number]
    if len(pages) == 1:
        return Window(page.title, page.text, ((Choice("Close"),),), FULL, any_key=True)
    back = Choice("← Back", ShowHelp(request.topic, max(0, number - 1)), "left")
    if page is pages[-1]:
        onward = Choice("Done", None, "right")
    else:
        onward = Choice("Next →", ShowHelp(request.topic, number + 1), "right")
    title = f"{page.title} ({number + 1}/{len(pages)})"
    row = (back, Choice("Close"), onward)
    default = row.index(onward)
    return Window(
        title, page.text, (row,), FULL, page.picture, default=default, any_key=True, name="Help"
    )
