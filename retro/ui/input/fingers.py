"""Of all the fingers on a touch screen, follows the one that is playing."""

from collections import deque
from math import dist

from retro.geometry import HEIGHT, WIDTH
from retro.machine.hand import LEFT
from retro.ui.input.reader import FINGER_SLOP
from retro.ui.input.sample import Sample


class Fingers:
    def __init__(self) -> None:
        self.samples: deque[Sample] = deque()
        self._finger: int | None = None
        self._start = (0, 0)
        self._resting = True

    def land(self, finger: int, x: int, y: int) -> None:
        """It takes over from a finger that only rests, but not from one that drags."""
        if 0 <= x < WIDTH and 0 <= y < HEIGHT and (self._finger is None or self._resting):
            if self._finger is not None:
                self.lift(self._finger, *self._start, cancelled=True)
            self._finger, self._start, self._resting = finger, (x, y), True
            self.samples.append(Sample(x, y, (LEFT,), held=True, touch=True))

    def move(self, finger: int, x: int, y: int) -> None:
        if finger == self._finger:
            self._resting &= dist((x, y), self._start) <= FINGER_SLOP
            if self.samples and not self.samples[-1].pressed:
                self.samples.pop()  # Of the moves within a frame, only the last matters.
            self.samples.append(Sample(x, y, held=True, touch=True))

    def lift(self, finger: int, x: int, y: int, cancelled: bool = False) -> None:
        if finger == self._finger:
            self._finger = None
            self.samples.append(Sample(x, y, touch=True, cancelled=cancelled))
