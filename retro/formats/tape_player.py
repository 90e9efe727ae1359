"""The tape player: a second machine state that follows a tape. It touches no progress."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from retro.formats.tape import Tape
from retro.machine.effects import Effect
from retro.machine.hand import FPS

SPEEDS = (1, 2, 4, 8, 16)
LINGER = FPS // 2  # What skipping leaves of an idle stretch, at each of its ends.


class TapePlayer:
    def __init__(self, tape: Tape, caption: str = "") -> None:
        self.tape, self.caption = tape, caption
        self.playing, self.speed, self.skips_idle = True, 1, True
        self.hint: tuple[int, tuple[str, ...]] = 0, ()  # Clicks to mark, after so many events.
        self.seeks = 0  # Counted so that the picture can tell a jump from a move.
        self.seek(0)

    def seek(self, frame: int) -> None:
        self.frame = max(0, min(frame, self.tape.length))
        self.played = self.tape.played_by(self.frame)
        self.state = self.tape.state_after(self.played)
        self.seeks += 1

    def tick(self) -> tuple[Effect, ...]:
        """Play on for one frame of the viewer's time."""
        if not self.playing:
            return ()
        frame = self.frame + self.speed
        if self.skips_idle:
            marks = self.tape.event_frames, self.tape.pointer_frames
            last = max(self._before(frames, self.frame + 1) for frames in marks)
            if self.frame - last >= LINGER:
                frame = max(frame, min(self._after(frames) for frames in marks) - LINGER)
        self.frame = min(frame, self.tape.length)
        self.playing = self.frame < self.tape.length
        effects: tuple[Effect, ...] = ()
        for index in range(self.played, self.tape.played_by(self.frame)):
            self.state, effects = self.tape.step(self.state, index)
            self.played = index + 1
        return effects

    def press(self, control: str) -> None:
        tape = self.tape
        match control.split("."):
            case ["play"]:
                self.playing = not self.playing
                if self.playing and self.frame == tape.length:
                    self.seek(0)
            case ["speed"]:
                self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
            case ["faster"]:
                self.speed = min(SPEEDS[-1], self.speed * 2)
            case ["slower"]:
                self.speed = max(SPEEDS[0], self.speed // 2)
            case ["idle"]:
                self.skips_idle = not self.skips_idle
            case ["tenth", count]:
                self.seek(tape.length * int(count) // 10)
            case ["skip", way]:
                self.seek(self.frame + (1 if way == "on" else -1) * max(FPS, tape.length // 20))
            case ["frame", way]:
                self._pause_at(self.frame + (1 if way == "on" else -1))
            case ["move", "on"]:
                self._pause_at(self._after(tape.move_frames))
            case ["move", "back"]:  # To the move before the one whose result is showing.
                showing = self._before(tape.move_frames, self.frame + 1)
                self._pause_at(self._before(tape.move_frames, showing))
            case ["hand", "on"]:
                self.seek(self._after(tape.hand_frames))
            case ["hand", "back"]:  # As on a CD player, a second press goes to the one before.
                self.seek(
                    self._before(tape.hand_frames, self.frame - self.playing * self.speed * FPS)
                )

    def _pause_at(self, frame: int) -> None:
        self.playing = False
        self.seek(frame)

    def _after(self, marks: Sequence[int]) -> int:
        at = bisect_right(marks, self.frame)
        return marks[at] if at < len(marks) else self.tape.length

    @staticmethod
    def _before(marks: Sequence[int], frame: int) -> int:
        at = bisect_left(marks, frame)
        return marks[at - 1] if at else 0
