"""The windows, the tape player and the study that lie over the table."""

from retro.machine.state import PositionKey
from retro.ui.shell.window import Window
from retro.ui.video.projector import Projector
from retro.ui.video.study import StudyScreen

Screen = Window | Projector | StudyScreen


class Screens:
    def __init__(self) -> None:
        self.stack: list[Screen] = []
        self.from_menu = False  # Whether the menu led to these, so that Esc goes back to it.

    @property
    def top(self) -> Screen | None:
        return self.stack[-1] if self.stack else None

    @property
    def windows(self) -> list[Window]:
        return [screen for screen in self.stack if isinstance(screen, Window)]

    @property
    def projector(self) -> Projector | None:
        """The tape player's screen, if it is open, even under a window."""
        return next((screen for screen in self.stack if isinstance(screen, Projector)), None)

    @property
    def study(self) -> StudyScreen | None:
        """The study, if one is open and no tape player lies over it."""
        for screen in reversed(self.stack):
            if isinstance(screen, StudyScreen):
                return screen
            if isinstance(screen, Projector):
                return None
        return None

    def holds(self, screen: Screen) -> bool:
        return any(each is screen for each in self.stack)

    def open(self, screen: Screen) -> None:
        """Lay a screen on top, but under any notice that is still to be read.

        There is only ever one tape player.
        """
        if isinstance(screen, Projector) and self.projector:
            self.close(self.projector)
        at = len(self.stack)
        if not _is_notice(screen):
            while at > 0 and _is_notice(self.stack[at - 1]):
                at -= 1
        self.stack.insert(at, screen)

    def replace(self, old: Window, new: Window) -> None:
        self.stack = [new if screen is old else screen for screen in self.stack]

    def close(self, screen: Screen) -> None:
        self.stack = [each for each in self.stack if each is not screen]

    def close_all(self) -> None:
        """Close everything but the notices, which the player has yet to read."""
        self.stack = [screen for screen in self.stack if _is_notice(screen)]
        self.from_menu = False

    def close_stale(self, position: PositionKey) -> None:
        """Close each window that is about some other position than this."""
        for window in self.windows:
            if window.about and window.about != position:
                self.close(window)


def _is_notice(screen: Screen) -> bool:
    return isinstance(screen, Window) and screen.modal
