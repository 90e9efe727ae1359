"""Of all the fingers on a touch screen, follows the one that is playing."""

from collections import deque
from math import dist

from retro.geometry import SCREEN
from retro.machine.hand import LEFT
from retro.ui.input.gestures import FINGER_SLOP
from retro.ui.input.sample import Sample


class Fingers:
    def __init__(self) -> None:
        self.samples: deque[Sample] = deque()  # Of the playing finger, for the host to take.
        self._playing: int | None = None
        self._start = (0, 0)
        self._dragging = False

    def land(self, finger: int, x: int, y: int) -> None:
        """A finger touches the screen, and becomes the playing one. Any other's press is cancelled.
        The new finger is ignored if it is off the picture, or if another is dragging."""
        if self._dragging or not SCREEN.holds(x, y):
            return
        if self._playing is not None:
            self.lift(self._playing, *self._start, cancelled=True)
        self._playing = finger
        self._start = (x, y)
        self.samples.append(Sample(x, y, (LEFT,), held=True, touch=True))

    def move(self, finger: int, x: int, y: int) -> None:
        """Queue the playing finger's new position, and note if it has gone far enough to drag."""
        if finger != self._playing:
            return
        if dist((x, y), self._start) > FINGER_SLOP:
            self._dragging = True
        last_was_a_move = self.samples and not self.samples[-1].pressed
        if last_was_a_move:
            self.samples.pop()  # This move replaces it, since only the latest position matters.
        self.samples.append(Sample(x, y, held=True, touch=True))

    def lift(self, finger: int, x: int, y: int, cancelled: bool = False) -> None:
        """Queue the end of the playing finger's touch. Other fingers are ignored."""
        if finger != self._playing:
            return
        self._playing = None
        self._dragging = False
        self.samples.append(Sample(x, y, touch=True, cancelled=cancelled))
