"""The whole screen as one value, and the painter that turns it into pixels."""

from collections.abc import Mapping
from typing import NamedTuple

from retro.ui.game import Games
from retro.ui.shell.daily import Today
from retro.ui.shell.window import FULL, Window
from retro.ui.video import launcher, scenes, study, table, tape_controls, windows
from retro.ui.video.ink import Image
from retro.ui.video.scenes import Scene
from retro.ui.video.study import StudyBar
from retro.ui.video.tape_controls import Controls, Ghost
from retro.ui.video.view import View


class Picture(NamedTuple):
    games: Games
    view: View
    ghost: Ghost | None = None
    controls: Controls | None = None
    study_bar: StudyBar | None = None
    window: Window | None = None
    scene: Scene | None = None
    can_exit: bool = True
    dailies: Mapping[str, Today] = {}  # By game, for the launcher.


Shot = tuple[Picture, int, float]  # Of a film: its milliseconds, and how much of the film is done.


def paint(screen: Image, picture: Picture) -> None:
    """Paint the whole screen: a scene alone, or else the table or launcher with whatever lies over
    it, which may be a window, a study's boxes, or the tape player's controls and cursor."""
    if picture.scene:
        scenes.paint(screen, picture.scene, picture.view)
        return
    window_fills_screen = picture.window and picture.window.width == FULL
    if not window_fills_screen:
        _paint_ground(screen, picture)
    if picture.window:
        windows.paint(screen, picture.view, picture.window)
        return
    if picture.study_bar:
        board = picture.games[picture.view.state.screen].board
        study.paint(screen, picture.view, picture.study_bar, board)
    if picture.controls:
        tape_controls.paint(screen, picture.view, picture.controls)
    if picture.ghost:
        tape_controls.paint_ghost(screen, picture.ghost)


def _paint_ground(screen: Image, picture: Picture) -> None:
    """Paint the table, or the launcher if no hand is showing. Under a window or the tape player,
    nothing on it is highlighted."""
    view = picture.view
    covered = picture.window is not None
    on_tape = picture.controls is not None
    if covered or on_tape:
        view = view._replace(hover=None, focus=None)
    if view.state.hand:
        in_study = picture.study_bar is not None
        game = picture.games[view.state.screen]
        covered = covered or in_study  # A study paints the banner itself, above its stock.
        table.paint(screen, game, view, covered=covered, on_tape=on_tape, in_study=in_study)
    else:
        launcher.paint(screen, picture.games, view, picture.dailies, picture.can_exit)
