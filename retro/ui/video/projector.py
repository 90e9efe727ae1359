"""Turns a tape player into pictures, a frame at a time."""

from retro.formats.settings import Settings
from retro.formats.tape_player import TapePlayer
from retro.geometry import Pointer
from retro.machine.events import Press
from retro.machine.hand import FPS
from retro.ui.game import Games
from retro.ui.video import launcher
from retro.ui.video.layout import BAR_Y, BOX_H
from retro.ui.video.motion import Motion
from retro.ui.video.tape_controls import Controls, Ghost
from retro.ui.video.view import View

FLASH = FPS // 4  # How long a press stays named beside the cursor.
GLIDE = 14


class Projector:
    def __init__(self, tape_player: TapePlayer, games: Games) -> None:
        self.tape_player, self.motion, self._games = tape_player, Motion(games), games
        self._seeks = tape_player.seeks if tape_player.frame == 0 else 0

    def view(self, settings: Settings) -> View:
        tape_player, tape = self.tape_player, self.tape_player.tape
        jump, self._seeks = (
            tape_player.seeks != self._seeks or tape_player.speed > 4,
            tape_player.seeks,
        )
        pointer = tape.pointer_at(tape_player.frame)
        waited = tape_player.frame - (
            tape.event_frames[tape_player.played - 1] if tape_player.played else 0
        )
        at, hint = tape_player.hint
        state = (
            tape_player.state._replace(hint=hint)
            if hint and at == tape_player.played
            else tape_player.state
        )
        view = self.motion.view(state, settings, pointer, waited, jump)
        return view._replace(alone=tape.alone)

    def controls(self) -> Controls:
        tape_player = self.tape_player
        switches = (
            tape_player.playing,
            tape_player.speed,
            tape_player.skips_idle,
            tape_player.state.hand is not None,
        )
        return Controls(tape_player.frame, tape_player.tape.length, *switches)

    def ghost(self, touch: bool = False) -> Ghost | None:
        tape_player, tape = self.tape_player, self.tape_player.tape
        pointer = tape.pointer_at(tape_player.frame) if tape.pointer_frames else self._stand_in()
        if not pointer or (tape_player.hint[1] and tape_player.hint[0] == tape_player.played):
            return None
        pressed = ""
        press = self._press(tape_player.played - 1)
        aimed = tape.pointer_frames or self._aim(press)
        if (
            press
            and aimed
            and tape_player.frame - tape.event_frames[tape_player.played - 1] < FLASH
        ):
            on_box = pointer.y >= BAR_Y - BOX_H and "." not in press.on and press.on != "table"
            button = (
                {"left": "tap", "right": "hold"}.get(press.button, "undo")
                if touch
                else press.button
            )
            pressed = f"{button}: {press.on}" if on_box else button
        return Ghost(pointer.x, pointer.y, pressed)

    def _stand_in(self) -> Pointer | None:
        """A recording with no pointer gets one that glides from each target to the next."""
        tape_player = self.tape_player
        last, ahead = (self._aim(self._press(tape_player.played + at)) for at in (-1, 0))
        if not ahead:
            return last
        left = (
            min(
                1,
                (tape_player.tape.event_frames[tape_player.played] - tape_player.frame - 1) / GLIDE,
            )
            if last
            else 0
        )
        x, y, _ = last or ahead
        behind = left**2
        return Pointer(
            round(ahead.x + (x - ahead.x) * behind), round(ahead.y + (y - ahead.y) * behind)
        )

    def _press(self, index: int) -> Press | None:
        events = self.tape_player.tape.events
        event = events[index] if 0 <= index < len(events) else None
        return event if isinstance(event, Press) else None

    def _aim(self, press: Press | None) -> Pointer | None:
        """Where a press's target lies, if it has a place on the screen."""
        state, on = self.tape_player.state, press.on if press else ""
        if not state.hand:
            rect = launcher.places(self._games, True).get(on)
        elif on in (board := self._games[state.screen].board).places:
            rect = board.spot(state.hand, on)
        else:
            rect = next((box.rect for box in board.boxes(state.table) if box.target == on), None)
        return Pointer(*rect.centre) if rect else None
