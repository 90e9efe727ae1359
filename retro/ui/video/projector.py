"""Turns a tape player into pictures, a frame at a time."""

import re

from retro.formats.settings import Settings
from retro.formats.tape_player import TapePlayer
from retro.geometry import Pointer, Rect
from retro.machine.events import Press
from retro.machine.hand import FPS, LEFT, MIDDLE, RIGHT, TABLE
from retro.machine.state import State
from retro.phrases import Phrase, worded
from retro.ui.game import Games
from retro.ui.video import launcher
from retro.ui.video.layout import BAR_Y, BOX_H
from retro.ui.video.motion import Motion
from retro.ui.video.tape_controls import Controls, Ghost
from retro.ui.video.view import View

FLASH = FPS // 4  # Frames for which a press stays named beside the cursor.
GLIDE = 14  # Frames that a stand-in cursor takes from one target to the next.
ANIMATED_SPEED = 4  # Any faster, and the cards jump.
MOUSE_WORDS = {LEFT: "click", RIGHT: "right-click", MIDDLE: "undo"}
TOUCH_WORDS = {LEFT: "tap", RIGHT: "hold", MIDDLE: "undo"}
NAME_OF_A_BOX = re.compile("[A-Z]{4}")  # Messages write these in capitals, and nothing else.


class Projector:
    def __init__(self, tape_player: TapePlayer, games: Games) -> None:
        self.tape_player = tape_player
        self.motion = Motion(games)
        self._games = games
        # `view` makes the cards jump into place whenever the player's count of seeks differs from
        # this one. At a tape's start the two are made equal, so that the deal is animated.
        opens_at_start = tape_player.frame == 0
        self._seeks_shown = tape_player.seeks if opens_at_start else 0

    def view(self, settings: Settings) -> View:
        """Advance the animation one frame, and give the view of the tape as it now stands. After a
        seek, or at high speed, the cards jump into place."""
        player = self.tape_player
        jump = player.seeks != self._seeks_shown or player.speed > ANIMATED_SPEED
        self._seeks_shown = player.seeks
        pointer = player.tape.pointer_at(player.frame)
        state = _for_a_watcher(player.state)
        view = self.motion.view(state, settings, pointer, player.waited, jump)
        return view._replace(alone=player.tape.alone)

    def controls(self) -> Controls:
        player = self.tape_player
        return Controls(
            frame=player.frame,
            length=player.tape.length,
            playing=player.playing,
            speed=player.speed,
            skips_idle=player.skips_idle,
            can_take_over=player.state.hand is not None,
        )

    def ghost(self, touch: bool = False) -> Ghost | None:
        """The cursor to draw at this frame, recorded or stand-in, with a caption for any press.
        None if there is no cursor."""
        player = self.tape_player
        if player.tape.pointer_frames:
            pointer = player.tape.pointer_at(player.frame)
        else:
            pointer = self._stand_in()
        if not pointer:
            return None
        return Ghost(pointer.x, pointer.y, self._press_caption(pointer, touch))

    def _press_caption(self, pointer: Pointer, touch: bool) -> str:
        """The caption beside the cursor: the mouse button that has just been pressed, or else "".

        A press on one of the table's boxes names the box too, since the tape's controls hide it.
        """
        player = self.tape_player
        press = self._press_at(player.played - 1)
        if not press or player.waited >= FLASH:
            return ""
        if not player.tape.pointer_frames and not self._middle_of_target(press):
            return ""  # The stand-in cursor is not where this press was made.
        button = TOUCH_WORDS[press.button] if touch else MOUSE_WORDS[press.button]
        is_numbered_pile = "." in press.on  # Its name has the form "kind.number".
        may_be_box = not is_numbered_pile and press.on != TABLE
        is_under_controls = pointer.y >= BAR_Y - BOX_H
        if may_be_box and is_under_controls:
            return f"{button}: {press.on}"
        return button

    def _stand_in(self) -> Pointer | None:
        """A cursor for a recording that has none. It glides from each target to the next."""
        player = self.tape_player
        last_press = self._press_at(player.played - 1)
        next_press = self._press_at(player.played)
        start = self._middle_of_target(last_press)
        end = self._middle_of_target(next_press)
        if not (start and end):
            return start or end
        next_press_frame = player.tape.event_frames[player.played]
        frames_left = next_press_frame - player.frame - 1
        share_left = min(1, frames_left / GLIDE) ** 2  # Squared, so that it slows as it arrives.
        x = end.x + (start.x - end.x) * share_left
        y = end.y + (start.y - end.y) * share_left
        return Pointer(round(x), round(y))

    def _press_at(self, index: int) -> Press | None:
        """The tape's event at an index, if there is one and it is a press."""
        events = self.tape_player.tape.events
        event = events[index] if 0 <= index < len(events) else None
        return event if isinstance(event, Press) else None

    def _middle_of_target(self, press: Press | None) -> Pointer | None:
        """The middle of a press's target, if that is on the screen."""
        rect = self._rect_of(press.on) if press else None
        return Pointer(*rect.centre) if rect else None

    def _rect_of(self, target: str) -> Rect | None:
        """Where an icon, a pile's cards or a box lies on the tape's present screen."""
        state = self.tape_player.state
        if not state.hand:
            return launcher.targets(self._games, can_exit=True).get(target)
        board = self._games[state.screen].board
        if target in board.targets:
            return board.spot(state.hand, target)
        boxes = {box.target: box.rect for box in board.boxes(state.table)}
        return boxes.get(target)


def _for_a_watcher(state: State) -> State:
    """The state without the lines of its message that tell the player what to press: a lesson, or
    one that names a box which the tape player lacks. A refusal keeps its reason."""
    if not state.hand or not state.message:
        return state

    def wording(touch: bool) -> str:
        lessons = "\n".join(worded(lesson.text, touch) for lesson in state.table.lessons())
        lines = worded(state.message, touch).splitlines()
        if state.refused:
            return lines[0]
        told = [line for line in lines if line not in lessons.splitlines()]
        return "\n".join(line for line in told if not NAME_OF_A_BOX.search(line))

    return state._replace(message=Phrase(wording(touch=False), touch=wording(touch=True)))
