"""What can be pressed on each kind of screen, read off the same layouts that the painters use."""

from retro.geometry import Rect
from retro.machine.events import HELP, QUIT
from retro.machine.hand import REDO, TABLE, UNDO, AnyHand
from retro.machine.state import LAUNCHER, State
from retro.ui.game import Games
from retro.ui.input.sample import UNDO_KEYS, Surface
from retro.ui.input.spread import Spread
from retro.ui.shell import requests
from retro.ui.shell.study import Stage, Study
from retro.ui.shell.window import Window
from retro.ui.video import launcher, tape_controls, windows
from retro.ui.video import study as study_controls
from retro.ui.video.board import AnyBoard
from retro.ui.video.layout import BOX_H, STOP_BOX

BACK, NOTHING, STOP = "back", "nothing", "stop"
SHORTCUT = "shortcut"  # With a dot and a key, the target of a key that has no box.
SCENE = Surface("scene", {}, {}, BACK, (), any_key=BACK)
_BACK_KEYS = {"esc": BACK, "pad-b": BACK}
_TABLE_KEYS = {
    **dict.fromkeys(UNDO_KEYS, UNDO),
    **dict.fromkeys(("ctrl+y", "shift+ctrl+z", "pad-trigger"), REDO),
    **dict.fromkeys(("m", "pad-start"), requests.MENU),
    **dict.fromkeys(("h", "pad-back"), requests.HINT),
    "f1": HELP,
    "q": QUIT,
    "v": requests.REVIEW,
    "w": requests.VERDICT,
    "b": requests.REWIND,
    **_BACK_KEYS,
}


def of_state(games: Games, state: State, can_exit: bool) -> Surface:
    """The surface of the table that is showing, or else of the launcher."""
    if state.hand:
        return _of_table(games[state.screen].board, state, state.hand)
    return _of_launcher(games, can_exit)


def _of_launcher(games: Games, can_exit: bool) -> Surface:
    """The launcher's icons and keys. A letter opens the first game whose name begins with it."""
    icons = launcher.targets(games, can_exit)
    initials: dict[str, str] = {}
    for game in games:
        initials.setdefault(game[0], game)
    keys = initials | launcher.KEYS | _BACK_KEYS
    return Surface(LAUNCHER, icons, keys, elsewhere=NOTHING, stops=list(icons))


def _of_table(board: AnyBoard, state: State, hand: AnyHand) -> Surface:
    """The surface of a table: its cards, boxes and keys."""
    table = state.table
    boxes = {box.target: box.rect for box in board.boxes(table)}
    quick_click_targets = list(board.quick_click_targets)
    if hand.free_undo:
        quick_click_targets += [UNDO, REDO]
    return Surface(
        name=state.table_key,
        targets={**board.targets, **boxes},
        keys={**_TABLE_KEYS, **board.keys(table), "n": table.NEW_HAND, "f2": table.NEW_HAND},
        elsewhere=TABLE,
        stops=[*board.stops(hand), *boxes],
        spread=Spread(board, hand),
        quick_click_targets=quick_click_targets,
    )


def with_stop(surface: Surface, touch: bool) -> Surface:
    """The surface with a STOP box added, which Esc also presses. For a finger the box is taller,
    and lies over the cards."""
    keys = {**surface.keys, **dict.fromkeys(_BACK_KEYS, STOP)}
    areas = {STOP: STOP_BOX, **surface.areas}
    if not touch:
        return surface._replace(keys=keys, areas=areas)
    # A press is matched to the targets in order, and then to the areas, so here STOP wins.
    targets = {STOP: STOP_BOX._replace(h=BOX_H), **surface.targets}
    return surface._replace(keys=keys, areas=areas, targets=targets)


def of_window(window: Window) -> Surface:
    """The surface of a window: its boxes, their keys, and its close mark.

    A click outside closes it, unless it is modal. On a page of text (`any_key`), such a click or
    any unused key presses the default box instead.
    """
    boxes = windows.boxes(window)
    targets = {box.target: box.rect for box in boxes if box.label}  # One with no label is a gap.
    keys = {choice.key: box.target for box, choice in zip(boxes, window.choices, strict=True)}
    keys |= {key: f"{SHORTCUT}.{key}" for key in window.shortcuts}
    keys |= _BACK_KEYS
    default = boxes[window.default].target
    surface = Surface(
        window.identity, targets, keys, elsewhere=BACK, stops=list(targets), default=default
    )
    if window.any_key:
        return surface._replace(elsewhere=default, any_key=default)
    return surface._replace(
        keys=keys | {"pad-start": BACK},
        elsewhere=NOTHING if window.modal else BACK,
        areas=_areas_of_window(window),
    )


def _areas_of_window(window: Window) -> dict[str, Rect]:
    """The areas of a window other than its boxes, by target: its chart's flags, its close mark,
    and last its whole frame, which takes stray clicks so that they do not close it."""
    areas = windows.flags(window)
    close_mark = windows.close_mark(window)
    if close_mark:
        areas[BACK] = close_mark
    areas[NOTHING] = windows.frame(window)
    return areas


def of_study(study: Study) -> Surface:
    """The surface for studying one move of a review: the cards, and the study's boxes. Once its
    question is answered, Enter presses NEXT."""
    board = study.game.board
    boxes = {box.target: box.rect for box in study_controls.bar_of(study).boxes}
    game_keys = board.keys(study.game.table)
    card_keys = {key: target for key, target in game_keys.items() if target in board.targets}
    undo_keys = dict.fromkeys(UNDO_KEYS, study_controls.PREVIOUS)
    surface = Surface(
        name=("study", study.stage),
        targets={**board.targets, **boxes},
        keys=card_keys | undo_keys | study_controls.KEYS | _BACK_KEYS,
        elsewhere=TABLE,
        stops=[*board.stops(study.hand), *boxes],
        default=None if study.stage is Stage.ASKING else study_controls.NEXT,
        spread=Spread(board, study.hand),
        quick_click_targets=[
            *board.quick_click_targets,
            study_controls.PREVIOUS,
            study_controls.NEXT,
        ],
    )
    if study.explanation:  # It hides the cards.
        return surface._replace(targets=boxes, stops=list(boxes), spread=None)
    return surface


def of_tape_player(controls: tape_controls.Controls) -> Surface:
    targets = {box.target: box.rect for box in tape_controls.boxes(controls)}
    return Surface(
        name="tape",
        targets=targets,
        keys=tape_controls.KEYS | _BACK_KEYS,
        elsewhere=NOTHING,
        stops=list(targets),
        default="play",
        slider=tape_controls.SEEK,
        areas={tape_controls.SEEK: tape_controls.SEEK_AREA},
    )
