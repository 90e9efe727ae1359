"""Work done in slices between frames, since the browser has no threads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from retro.machine.hand import FPS
from retro.solver.answer import Sliced
from retro.solver.deadline import Clock

SLICE, BACKGROUND_SLICE = 0.006, 0.003  # Seconds of a frame.


class Job(NamedTuple):
    note: str
    slices: Sliced[Any]  # Returns what is to be done next.


class Jobs:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._frames = clock, 0
        self.waiting: dict[str, Job] = {}  # By note, and in turn. Asking twice does a thing once.

    @property
    def first(self) -> Job | None:
        return next(iter(self.waiting.values()), None)

    def seconds(self) -> float:
        """A job's own clock, which stands still while a hidden window has no frames."""
        return self._frames / FPS

    def work(self, background: Iterator[None] | None) -> Any:
        """One frame's worth. Returns the result of a job that has finished."""
        self._frames += 1
        job = self.first
        if not (slices := job.slices if job else background):
            return None
        end = self._clock() + (SLICE if job else BACKGROUND_SLICE)
        try:
            while self._clock() < end:
                next(slices)
        except StopIteration as done:
            del self.waiting[next(iter(self.waiting))]
            return done.value
        return None
