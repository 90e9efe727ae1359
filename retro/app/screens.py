"""The windows and the tape player that lie over the table, and what a hit on the top one means."""

from collections.abc import Iterator
from operator import is_

from retro.app.host import Host
from retro.app.results import Note, Result
from retro.app.session import Session
from retro.formats.recording import HAND_LIMIT
from retro.formats.tape_player import TapePlayer
from retro.machine.events import HELP, QUIT, Press, TakeOver
from retro.machine.hand import LEFT, MIDDLE, RIGHT, TABLE, UNDO
from retro.ui.input import surfaces
from retro.ui.input.reader import Reader
from retro.ui.input.sample import UNDO_KEYS, Hit, Surface
from retro.ui.input.surfaces import BACK, NOTHING
from retro.ui.shell import help, menus
from retro.ui.shell.touch import for_touch
from retro.ui.shell.window import Choice, Command, Today, Window
from retro.ui.video import launcher, tape_controls
from retro.ui.video.projector import Projector


class Screens:
    def __init__(self, host: Host, session: Session, reader: Reader) -> None:
        self._host, self._session, self._reader = host, session, reader
        self.stack: list[Window | Projector] = []
        self._surface = surfaces.SCENE
        self._sources: tuple[object, ...] = (None, None, None)  # What it was made from.
        self._in_menu = False

    @property
    def top(self) -> Window | Projector | None:
        return self.stack[-1] if self.stack else None

    @property
    def window(self) -> Window | None:
        """The top one, in the words that suit the player's hands."""
        top = self.top if isinstance(self.top, Window) else None
        return top._replace(text=for_touch(top.text)) if top and self._reader.touch else top

    def open(self, window: Window) -> None:
        """It takes the place of a live window that it is a later state of."""
        for at, screen in enumerate(self.stack):
            if isinstance(screen, Window) and screen.live and screen.title == window.title:
                self.stack[at] = window
                return
        self.stack.append(window)

    def close(self) -> None:
        """All but the notices, which the player has yet to read."""
        self.stack = [
            screen for screen in self.stack if isinstance(screen, Window) and screen.modal
        ]

    def open_tape_player(self, playing: TapePlayer) -> None:
        self.stack = [screen for screen in self.stack if isinstance(screen, Window)]
        self.stack.append(Projector(playing, self._session.games))

    def surface(self) -> Surface:
        top, state = self.top, self._session.state
        if not all(map(is_, sources := (top, state, self._reader.touch), self._sources)):
            if window := self.window:
                surface = surfaces.of_window(window)
            elif isinstance(top, Projector):
                surface = surfaces.of_tape_player(top.controls())
            else:
                surface = surfaces.of_state(self._session.games, state, self._host.can_exit)
            self._sources, self._surface = sources, surface
        return self._surface

    def hit(self, hit: Hit) -> Iterator[Result]:
        """Each result is to be carried out before the next is asked for."""
        if isinstance(top := self.top, Window):
            return self._hit_window(top, hit)
        return (
            self._hit_tape_player(top.tape_player, hit.target)
            if top
            else self._hit_table(hit.button, hit.target)
        )

    def _hit_window(self, window: Window, hit: Hit) -> Iterator[Result]:
        kind, _, number = hit.target.partition(".")
        if kind == "choice" or kind == BACK:
            begin = window.any_key and hit.button == RIGHT  # K11
            choice = (
                Choice("", window.back) if kind == BACK or begin else window.choices[int(number)]
            )
            if not choice.stays:
                self.stack.pop()
            yield choice.action
            if not any(isinstance(top, Window) and top.title == window.title for top in self.stack):
                self._reader.forget(window.title)
            if kind == BACK and self._in_menu and window.title != menus.MENU and not self.stack:
                yield Command.MENU  # Esc steps back one window at a time.
            self._in_menu = bool(self.stack) and (self._in_menu or window.title == menus.MENU)

    def _hit_tape_player(self, playing: TapePlayer, control: str) -> Iterator[Result]:
        if control == BACK:
            self.stack.pop()
            if not self._session.recorder:
                self._host.exit()
        elif control == HELP:
            yield help.page(help.pages((), "", self._reader.touch)[-1:])
        elif control == tape_controls.SEEK and self._reader.pointer:
            playing.seek(tape_controls.frame_at(self._reader.pointer.x, playing.tape.length))
        elif control == tape_controls.TAKE_OVER and (hand := playing.state.hand):
            playing.playing = False
            too_long = Note("That hand is too long to take over")
            yield too_long if len(hand.log) > HAND_LIMIT else TakeOver(playing.state.screen, hand)
        else:
            playing.press(control)

    def _hit_table(self, button: str, target: str) -> Iterator[Result]:
        state = self._session.state
        if hand := state.hand:
            unsettled = hand.put_down() != hand
            undo = self.surface().keys[UNDO_KEYS[0]]
            if button == MIDDLE and undo != UNDO:
                button, target = LEFT, undo
            elif button == MIDDLE or (target == BACK and unsettled):
                target = TABLE
            elif target == BACK:
                target = state.table.NEW_HAND if state.table.covered else QUIT
            elif target == state.table.NEW_HAND and unsettled:
                yield Press(LEFT, TABLE)  # A question left open must be asked afresh.
                if self.stack:  # Another copy's progress has come in instead.
                    return
        elif target == BACK:
            target = Command.EXIT
        way, _, game = target.partition(".")
        if way in launcher.DEALS:
            yield Today(game) if way == launcher.TODAY else menus.keypad(game)
        elif target != NOTHING:
            yield target if isinstance(target, Command) else Press(button, target)
