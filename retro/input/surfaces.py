"""The surface of each kind of screen, read off the same layouts that the painters use."""

from functools import partial

from retro.geometry import Pointer, Rect
from retro.input.sample import Surface
from retro.machine.hand import TABLE, Hand
from retro.machine.state import HELP, LAUNCHER, QUIT, State
from retro.shell.window import Command, Window
from retro.video import deck, launcher, windows
from retro.video.atlas import CARD_H
from retro.video.boards import BOARDS, Board
from retro.video.layout import STOP_BOX

BACK, NOTHING, STOP = "back", "nothing", "stop"
BOOT = Surface("boot", {}, {}, BACK, (), any_key=BACK)
_BACK_KEYS = {"esc": BACK, "pad-b": BACK}
_TABLE_KEYS = {
    **_BACK_KEYS,
    **dict.fromkeys(("u", "ctrl+z", "pad-y"), "undo"),
    "f1": HELP,
    "q": QUIT,
    "m": Command.MENU,
    "pad-start": Command.MENU,
    "h": Command.HINT,
    "pad-back": Command.HINT,
    "v": Command.REVIEW,
    "b": Command.REWIND,
}


def of_state(state: State, can_exit: bool) -> Surface:
    if not (hand := state.hand):
        icons = launcher.places(can_exit)
        return Surface(LAUNCHER, icons, launcher.KEYS | _BACK_KEYS, NOTHING, list(icons))
    board = BOARDS[state.screen]
    boxes = {box.target: box.rect for box in board.boxes(state.table)}
    return Surface(
        (state.screen, hand.deal, state.table.covered),
        board.PLACES | boxes,
        _TABLE_KEYS | board.KEYS | {"n": state.table.NEW_HAND},
        TABLE,
        board.stops(hand) or list(boxes),
        piles=board.PILES,
        selected=board.selected(hand),
        spots={pile: board.spot(hand, pile) for pile in board.PILES},
        landing=partial(_landing, board, hand),
        cards=(hand.position, hand.over),
        repeats=("stock",),
    )


def _landing(board: Board, hand: Hand, pointer: Pointer) -> str | None:
    source, (dx, dy) = board.selected(hand) or "", pointer.drag or (0, 0)
    x, y, w, _ = board.spot(hand, source)
    card = Rect(x + dx, y + dy, w, CARD_H)
    overlaps = {
        pile: card.overlap(rect) for pile, rect in board.PLACES.items() if pile in board.PILES
    }
    legal = [pile for pile in overlaps if overlaps[pile] and hand.put_down().allows((source, pile))]
    return max(legal, key=overlaps.__getitem__, default=None)


def with_stop(surface: Surface) -> Surface:
    """While there is work to stop."""
    keys = {**surface.keys, **dict.fromkeys(_BACK_KEYS, STOP)}
    return surface._replace(keys=keys, areas={STOP: STOP_BOX, **surface.areas})


def of_window(window: Window) -> Surface:
    targets = {box.target: box.rect for box in windows.boxes(window)}
    stops = list(targets)
    keys = {choice.key: target for target, choice in zip(stops, window.choices, strict=True)}
    default = stops[window.default]
    if window.any_key:
        return Surface("pages", targets, keys | _BACK_KEYS, default, stops, default, default)
    return Surface(
        window.title,
        targets,
        keys | _BACK_KEYS | {"pad-start": BACK},
        NOTHING if window.modal else BACK,
        stops,
        default,
        areas={NOTHING: windows.frame(window)},
    )


def of_deck(controls: deck.Controls) -> Surface:
    targets = {box.target: box.rect for box in deck.boxes(controls)}
    keys = deck.KEYS | _BACK_KEYS
    areas = {deck.SEEK: deck.SEEK_AREA}
    return Surface(
        "deck", targets, keys, NOTHING, list(targets), "play", slider=deck.SEEK, areas=areas
    )
