"""The tape player: it plays a recording (a tape) on a state of its own, and saves nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from retro.formats.tape import Tape
from retro.geometry import clamp
from retro.machine.effects import Effect
from retro.machine.hand import FPS

SPEEDS = (1, 2, 4, 8, 16)
LINGER = FPS // 2  # What skipping leaves of an idle stretch, at each of its ends.
SKIPS = 20  # How many skips cross a whole tape, unless that makes each less than a second.


class TapePlayer:
    def __init__(self, tape: Tape, caption: str = "") -> None:
        self.tape = tape
        self.caption = caption
        self.playing = True
        self.speed = 1
        self.skips_idle = True
        self.seeks = 0  # Counted so that the picture can tell a jump from a move.
        self.seek(0)

    @property
    def waited(self) -> int:
        """The frames since the last event."""
        return self.frame - self.tape.frame_after(self.played)

    def seek(self, frame: int) -> None:
        """Jump to a frame, or to the nearer end of the tape."""
        self.frame = clamp(frame, 0, self.tape.length)
        self.played = self.tape.played_by(self.frame)
        self.state = self.tape.state_after(self.played)
        self.seeks += 1

    def tick(self) -> tuple[Effect, ...]:
        """Play on for one frame of the viewer's time. Returns the last event's effects."""
        if not self.playing:
            return ()
        frame = self.frame + self.speed
        if self.skips_idle:
            frame = max(frame, self._end_of_idling())
        self.frame = min(frame, self.tape.length)
        self.playing = self.frame < self.tape.length
        effects: tuple[Effect, ...] = ()
        for index in range(self.played, self.tape.played_by(self.frame)):
            self.state, effects = self.tape.step(self.state, index)
            self.played = index + 1
        return effects

    def press(self, control: str) -> None:
        """Obey one of the controls, such as "play", "tenth.5" or "move.back"."""
        match control.split("."):
            case ["play"]:
                self._play_or_pause()
            case ["speed"]:
                self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
            case ["faster"]:
                self.speed = min(SPEEDS[-1], self.speed * 2)
            case ["slower"]:
                self.speed = max(SPEEDS[0], self.speed // 2)
            case ["idle"]:
                self.skips_idle = not self.skips_idle
            case ["tenth", count]:
                self.seek(self.tape.length * int(count) // 10)
            case [step, way]:  # Such as "frame.on" or "hand.back".
                self.seek(self._step_on(step) if way == "on" else self._step_back(step))
                if step in ("frame", "move"):
                    self.playing = False

    def _play_or_pause(self) -> None:
        """Switch between playing and paused. Playing from the end starts again at the start."""
        self.playing = not self.playing
        if self.playing and self.frame == self.tape.length:
            self.seek(0)

    def _step_on(self, step: str) -> int:
        """The frame that lies one frame, move, hand or skip ahead."""
        if step == "move":
            return self._next_of(self.tape.move_frames)
        if step == "hand":
            return self._next_of(self.tape.hand_frames)
        return self.frame + self._frames_in(step)

    def _step_back(self, step: str) -> int:
        """The frame that lies one frame, move, hand or skip behind."""
        if step == "move":  # Go to the move before the one whose result is showing.
            move_showing = _last_before(self.tape.move_frames, self.frame + 1)
            return _last_before(self.tape.move_frames, move_showing)
        if step == "hand":  # Go to this hand's start or, if it has only just begun, the one before.
            frames_in_last_second = self.speed * FPS if self.playing else 0
            return _last_before(self.tape.hand_frames, self.frame - frames_in_last_second)
        return self.frame - self._frames_in(step)

    def _frames_in(self, step: str) -> int:
        """The length of a step of one "frame", or of one "skip"."""
        return 1 if step == "frame" else max(FPS, self.tape.length // SKIPS)

    def _end_of_idling(self) -> int:
        """The frame to skip to: shortly before the next event or movement of the pointer.

        Just after an event or movement nothing is skipped, so that its result can be seen.
        """
        activity = (self.tape.event_frames, self.tape.pointer_frames)
        latest = max(_last_before(frames, self.frame + 1) for frames in activity)
        if self.frame - latest < LINGER:
            return self.frame
        return min(self._next_of(frames) for frames in activity) - LINGER

    def _next_of(self, frames: Sequence[int]) -> int:
        """The first of these frames that is still to come, or else the end of the tape."""
        passed = bisect_right(frames, self.frame)
        return frames[passed] if passed < len(frames) else self.tape.length


def _last_before(frames: Sequence[int], limit: int) -> int:
    """The last of these frames that comes before the limit, or else 0."""
    earlier = bisect_left(frames, limit)
    return frames[earlier - 1] if earlier else 0
