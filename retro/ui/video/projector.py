"""Turns a tape deck into pictures, a frame at a time."""

from retro.formats.deck import Deck
from retro.formats.settings import Settings
from retro.geometry import Pointer
from retro.machine.events import Press
from retro.machine.hand import FPS
from retro.ui.game import Games
from retro.ui.video import launcher
from retro.ui.video.deck import Controls, Ghost
from retro.ui.video.layout import BAR_Y, BOX_H
from retro.ui.video.motion import Motion
from retro.ui.video.view import View

FLASH = FPS // 4  # How long a press stays named beside the cursor.
GLIDE = 14


class Projector:
    def __init__(self, deck: Deck, games: Games) -> None:
        self.deck, self.motion, self._games = deck, Motion(games), games
        self._seeks = deck.seeks if deck.frame == 0 else 0

    def view(self, settings: Settings) -> View:
        deck, tape = self.deck, self.deck.tape
        jump, self._seeks = deck.seeks != self._seeks or deck.speed > 4, deck.seeks
        pointer = tape.pointer_at(deck.frame)
        waited = deck.frame - (tape.event_frames[deck.played - 1] if deck.played else 0)
        at, hint = deck.hint
        state = deck.state._replace(hint=hint) if hint and at == deck.played else deck.state
        view = self.motion.view(state, settings, pointer, waited, jump)
        return view._replace(alone=tape.alone)

    def controls(self) -> Controls:
        deck = self.deck
        switches = deck.playing, deck.speed, deck.skips_idle, deck.state.hand is not None
        return Controls(deck.frame, deck.tape.length, *switches)

    def ghost(self, touch: bool = False) -> Ghost | None:
        deck, tape = self.deck, self.deck.tape
        pointer = tape.pointer_at(deck.frame) if tape.pointer_frames else self._stand_in()
        if not pointer or (deck.hint[1] and deck.hint[0] == deck.played):
            return None
        pressed = ""
        press = self._press(deck.played - 1)
        aimed = tape.pointer_frames or self._aim(press)
        if press and aimed and deck.frame - tape.event_frames[deck.played - 1] < FLASH:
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
        deck = self.deck
        last, ahead = (self._aim(self._press(deck.played + at)) for at in (-1, 0))
        if not ahead:
            return last
        left = min(1, (deck.tape.event_frames[deck.played] - deck.frame - 1) / GLIDE) if last else 0
        x, y, _ = last or ahead
        behind = left**2
        return Pointer(
            round(ahead.x + (x - ahead.x) * behind), round(ahead.y + (y - ahead.y) * behind)
        )

    def _press(self, index: int) -> Press | None:
        events = self.deck.tape.events
        event = events[index] if 0 <= index < len(events) else None
        return event if isinstance(event, Press) else None

    def _aim(self, press: Press | None) -> Pointer | None:
        """Where a press's target lies, if it has a place on the screen."""
        state, on = self.deck.state, press.on if press else ""
        if not state.hand:
            rect = launcher.places(self._games, True).get(on)
        elif on in (board := self._games[state.screen].board).places:
            rect = board.spot(state.hand, on)
        else:
            rect = next((box.rect for box in board.boxes(state.table) if box.target == on), None)
        return Pointer(*rect.centre) if rect else None
