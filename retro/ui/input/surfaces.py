"""The surface of each kind of screen, read off the same layouts that the painters use."""

from functools import partial

from retro.geometry import Pointer, Rect
from retro.machine.events import HELP, QUIT
from retro.machine.hand import REDO, TABLE, UNDO, Hand
from retro.machine.state import LAUNCHER, State
from retro.ui.game import Games
from retro.ui.input.sample import UNDO_KEYS, Surface
from retro.ui.shell.window import Command, Window
from retro.ui.video import launcher, tape_controls, windows
from retro.ui.video.atlas import CARD_H
from retro.ui.video.board import Board
from retro.ui.video.layout import BAR_Y, BOX_H, STOP_BOX

BACK, NOTHING, STOP = "back", "nothing", "stop"
SCENE = Surface("scene", {}, {}, BACK, (), any_key=BACK)
_BACK_KEYS = {"esc": BACK, "pad-b": BACK}
_TABLE_KEYS = {
    **dict.fromkeys(UNDO_KEYS, UNDO),
    **dict.fromkeys(("ctrl+y", "shift+ctrl+z", "pad-trigger"), REDO),
    **dict.fromkeys(("m", "pad-start"), Command.MENU),
    **dict.fromkeys(("h", "pad-back"), Command.HINT),
    "f1": HELP,
    "q": QUIT,
    "v": Command.REVIEW,
    "w": Command.VERDICT,
    "b": Command.REWIND,
    **_BACK_KEYS,
}


def of_state(games: Games, state: State, can_exit: bool) -> Surface:
    if not (hand := state.hand):
        icons = launcher.places(games, can_exit)
        keys = {game[0]: game for game in reversed(list(games))} | launcher.KEYS | _BACK_KEYS
        return Surface(LAUNCHER, icons, keys, NOTHING, list(icons))
    board = games[state.screen].board
    boxes = {box.target: box.rect for box in board.boxes(state.table)}
    return Surface(
        (state.screen, hand.deal, hand.rules, state.table.covered),
        {**board.places, **boxes},
        {
            **_TABLE_KEYS,
            **board.keys(state.table),
            **dict.fromkeys(("n", "f2"), state.table.NEW_HAND),
        },
        TABLE,
        [*board.stops(hand), *boxes],
        piles=board.piles,
        selected=hand.selected,
        spot=lambda target: board.spot(hand, target) if target in board.piles else None,
        landing=partial(_landing, board, hand),
        cards=(hand.position, hand.over),
        repeats=(*board.repeats, *((UNDO, REDO) if hand.free_undo else ())),
        double=partial(_obvious, board, hand),
        areas={Command.RULES: Rect(board.STATUS_X - 27, BAR_Y, 54, BOX_H)} if hand.rules else {},
    )


def _landing(board: Board, hand: Hand, pointer: Pointer) -> str | None:
    source, (dx, dy) = hand.selected or "", pointer.drag or (0, 0)
    x, y, w, _ = board.spot(hand, source, board.grabbed(hand, source, pointer.y - dy)[0])
    overlaps = {
        to: Rect(x + dx, y + dy, w, CARD_H).overlap(rect) for to, rect in board.places.items()
    }
    legal = [
        to
        for to in overlaps
        if overlaps[to] and to in board.piles and hand.legal_move((source, to))
    ]
    return max(legal, key=overlaps.__getitem__, default=None)


def _obvious(board: Board, hand: Hand, pile: str, y: int) -> str | None:
    cards = board.grabbed(hand, pile, y) if pile in board.piles else ()
    return hand.obvious_place(pile, cards[0]) if cards else None


def with_stop(surface: Surface, touch: bool) -> Surface:
    """While there is work to stop. For a finger, STOP reaches down over the cards."""
    keys = {**surface.keys, **dict.fromkeys(_BACK_KEYS, STOP)}
    if touch:
        surface = surface._replace(targets={STOP: STOP_BOX._replace(h=BOX_H), **surface.targets})
    return surface._replace(keys=keys, areas={STOP: STOP_BOX, **surface.areas})


def of_window(window: Window) -> Surface:
    targets = {box.target: box.rect for box in windows.boxes(window)}
    stops = list(targets)
    keys = {choice.key: target for target, choice in zip(stops, window.choices, strict=True)}
    default = stops[window.default]
    if window.any_key:
        return Surface("pages", targets, keys | _BACK_KEYS, default, stops, default, default)
    keys |= _BACK_KEYS | {"pad-start": BACK}
    outside, inside = (
        NOTHING if window.modal else BACK,
        {**windows.flags(window), NOTHING: windows.frame(window)},
    )
    return Surface(window.title, targets, keys, outside, stops, default, areas=inside)


def of_tape_player(controls: tape_controls.Controls) -> Surface:
    targets = {box.target: box.rect for box in tape_controls.boxes(controls)}
    surface = Surface(
        "tape", targets, tape_controls.KEYS | _BACK_KEYS, NOTHING, list(targets), "play"
    )
    return surface._replace(
        slider=tape_controls.SEEK, areas={tape_controls.SEEK: tape_controls.SEEK_AREA}
    )
