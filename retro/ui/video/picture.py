"""The whole screen as one value, and the painter that turns it into pixels."""

from typing import NamedTuple

from retro.machine.state import LAUNCHER
from retro.ui.shell.window import FULL, Window
from retro.ui.video import deck, launcher, table, windows
from retro.ui.video.deck import Controls, Ghost
from retro.ui.video.ink import Image
from retro.ui.video.view import View


class Picture(NamedTuple):
    view: View
    ghost: Ghost | None = None
    controls: Controls | None = None
    window: Window | None = None
    boot: int | None = None  # Frames into the boot.
    can_exit: bool = True


def paint(screen: Image, picture: Picture) -> None:
    view, ghost, controls, window, boot, can_exit = picture
    if boot is not None:
        launcher.paint_boot(screen, boot)
        return
    if not window or window.width != FULL:
        beneath = view._replace(hover=None, focus=None) if window or controls else view
        if view.state.screen == LAUNCHER:
            launcher.paint(screen, beneath, can_exit)
        else:
            table.paint(screen, beneath)
        if controls:
            deck.paint(screen, view, controls)
        if ghost:
            deck.paint_ghost(screen, ghost)
    if window:
        windows.paint(screen, view, window)
