"""The whole screen as one value, and the painter that turns it into pixels."""

from typing import NamedTuple

from retro.ui.shell.window import WIDE, Window
from retro.ui.video import launcher, scenes, table, tape_controls, windows
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK
from retro.ui.video.scenes import Scene
from retro.ui.video.tape_controls import Controls, Ghost
from retro.ui.video.view import View


class Picture(NamedTuple):
    view: View
    ghost: Ghost | None = None
    controls: Controls | None = None
    window: Window | None = None
    scene: Scene | None = None
    can_exit: bool = True


Shot = tuple[Picture, int, float]  # Of a film: its milliseconds, and how much of the film is done.


def paint(screen: Image, picture: Picture) -> None:
    view, ghost, controls, window, scene, can_exit = picture
    if scene:
        scenes.paint(screen, scene, view)
        return
    beneath = view._replace(hover=None, focus=None) if window or controls else view
    if window and window.width > WIDE:  # Only scraps of the table would show.
        screen.cls(BLACK)
    elif view.state.hand:
        table.paint(screen, beneath, bool(window), bool(controls))
    else:
        launcher.paint(screen, beneath, can_exit)
    if window:
        windows.paint(screen, view, window)
    elif controls:
        tape_controls.paint(screen, view, controls)
    if ghost and not window:
        tape_controls.paint_ghost(screen, ghost)
