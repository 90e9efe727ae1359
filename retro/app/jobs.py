"""Work done in slices between frames, since the browser has no threads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from retro.machine.events import Advice
from retro.machine.hand import FPS
from retro.solver.answer import Sliced
from retro.solver.deadline import Clock

SLICE, BACKGROUND_SLICE = 0.009, 0.003  # Seconds of a frame.


class Job(NamedTuple):
    note: str
    slices: Iterator[Any]  # What it yields or returns, other than None, is done next.
    fills: bool = False  # Whether it fills in a live window, which then stands for its note.


class Jobs:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._frames = clock, 0
        self.waiting: dict[str, Job] = {}  # By note, and in turn. Asking twice does a thing once.
        self.unasked: Iterator[Any] | None = None  # Done quietly, when nothing is waiting.

    @property
    def first(self) -> Job | None:
        """A live window is filled in only when the player is waiting for nothing else."""
        return min(self.waiting.values(), key=lambda job: job.fills, default=None)

    @property
    def stoppable(self) -> bool:
        return bool(self.first and not self.first.fills)

    def stop_filling(self) -> None:
        self.waiting = {note: job for note, job in self.waiting.items() if not job.fills}

    def seconds(self) -> float:
        """A job's own clock, which stands still while a hidden window has no frames."""
        return self._frames / FPS

    def work(self, spare: Iterator[None] | None) -> Any:
        """One frame's worth, or as much as gives a result."""
        self._frames += 1
        job = self.first
        if not (slices := job.slices if job else self.unasked or spare):
            return None
        end, result = self._clock() + (SLICE if job else BACKGROUND_SLICE), None
        try:
            while result is None and self._clock() < end:
                result = next(slices)
        except StopIteration as done:
            if job:
                del self.waiting[job.note]
            else:
                self.unasked = None
            return done.value
        return result


def about(checksum: str, work: Sliced[Advice] | Sliced[Advice | None]) -> Sliced[Advice | None]:
    """Advice names its position, since the hand may have moved on by the time that it comes."""
    advice = yield from work
    return advice and advice._replace(about=checksum)
