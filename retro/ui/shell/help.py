"""The help pages: a game's rules first, and the controls last."""

from dataclasses import replace

from retro.machine.state import State
from retro.ui.game import Games, Page
from retro.ui.shell.requests import ShowHelp, Topic
from retro.ui.shell.window import FULL, Choice, Window

KEYS = """Arrows, Tab  move the dashed frame
Enter, Space click there
S            right-click there
{game_keys}
N, F2        a new hand
H, W         hint, can I still win?
V, B         review, rewind
M, F1        menu, help
Q, Esc       quit, step back
Alt+Enter    fullscreen"""

PLACES = Page(
    "Three kinds of hand",
    "",
    "MY HAND is your own, and counts in the statistics.",
    "The DAILY is the same deal for everyone. It counts in the calendar, and a move on the day "
    "keeps your streak.",
    "PRACTICE counts nowhere.",
    "Each waits while you play another. The label at the bottom right says which is showing.",
)
GAMEPAD = Page(
    "Gamepad, and more",
    "",
    """D-pad, stick move the dashed frame
A, X         click, right-click
B, Y         step back, UNDO
R trigger    REDO
Start, Back  menu, hint
R bumper     deal from the stock
L bumper     as Tab""",
    "To right-click on a trackpad, hold Ctrl and click.",
    "Ctrl+V opens a friend's challenge that you have copied.",
)
TAPE_PLAYER = Page(
    "The tape player",
    "",
    "Every hand is recorded. Watch one from Hands, or rewind the one on the table with B.",
    """Space        play or pause
, and .      an instant back or on
[ ] or B N   a move back or on
PgUp, PgDn   a hand back or on
0 to 9       jump (pad: bumpers)
- and +      slower, faster
I            skip idle time
T            TAKE OVER: play on from
             here, as practice""",
)
TAPE_PLAYER_BY_TOUCH = Page(
    "The tape player",
    "",
    "Every hand is recorded. Watch one from Hands.",
    "Tap the boxes to play, pause and step. Slide along the bar to go to any moment.",
    "TAKE OVER plays on from that moment, as practice.",
)
GESTURES_OF_PILES = (
    "Drag a card to where it goes. Or tap it, and then tap where it goes.",
    "Hold a finger on a top card until it turns yellow, and lift to send it home.",
    "Under today's rules, a double tap plays a card.",
    "Nothing moves until you lift, so slide off to think again.",
)
GESTURES_OF_BOXES = (
    "Tap a game or a box to use it.",
    "Nothing acts until you lift, so slide off to think again.",
    "Each game's Help, in its MENU, shows how to move its cards.",
)


def pages(games: Games, state: State, topic: Topic, touch: bool) -> list[Page]:
    """The pages on a topic, for the device in use. The launcher lists the first game's keys."""
    if topic is Topic.TAPE_PLAYER:
        return [TAPE_PLAYER_BY_TOUCH if touch else TAPE_PLAYER]
    if topic is Topic.GAME and state.hand:
        words = games[state.screen].words
        gestures = words.TOUCH or GESTURES_OF_PILES
        return _for_game(words.help(state.table), words.KEYS, touch, gestures)
    first_game = next(iter(games.values()))
    return _controls(first_game.words.KEYS, touch)


def _controls(
    game_keys: str, touch: bool, gestures: tuple[str, ...] = GESTURES_OF_BOXES
) -> list[Page]:
    """The reference pages for the player's device."""
    if touch:
        return [Page("By touch", "", *gestures), TAPE_PLAYER_BY_TOUCH]
    return [Page("Keys", "", KEYS.format(game_keys=game_keys)), GAMEPAD, TAPE_PLAYER]


def _for_game(
    rules: tuple[Page, ...],
    game_keys: str,
    touch: bool,
    gestures: tuple[str, ...] = GESTURES_OF_PILES,
) -> list[Page]:
    """All of a game's help pages: its rules, the three places, and the controls. With a mouse, the
    last page ends by asking for the right button (K11)."""
    book = [*rules, PLACES, *_controls(game_keys, touch, gestures)]
    if not touch:
        last = book[-1]
        book[-1] = Page(last.title, last.picture, last.text, "Right-click to begin.")
    return book


def window(book: list[Page], request: ShowHelp) -> Window:
    """The page that is asked for, with boxes that turn to its neighbours. However it is closed,
    the request's `then` follows."""
    number = min(request.page, len(book) - 1)  # A switch to touch leaves fewer pages.
    page = book[number]
    close = Choice("Close", request.then)
    alone = Window(page.title, page.text, ((close,),), FULL, back=request.then, any_key=True)
    if len(book) == 1:
        return alone
    back = Choice("← Back", replace(request, page=max(0, number - 1)), "left")
    if page is book[-1]:
        onward = Choice("Done", request.then, "right")
    else:
        onward = Choice("Next →", replace(request, page=number + 1), "right")
    row = (back, close, onward)
    return alone._replace(
        title=f"{page.title} ({number + 1}/{len(book)})",
        rows=(row,),
        picture=page.picture,
        default=row.index(onward),
        name="Help",
    )
