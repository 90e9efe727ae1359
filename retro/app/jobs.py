"""Work done in slices between frames, since the browser has no threads."""

from collections.abc import Iterator
from dataclasses import dataclass

from retro.machine.hand import FPS
from retro.machine.state import PositionKey
from retro.solver.deadline import Clock
from retro.ui.shell.window import Window

SLICE = 0.009  # Seconds of a frame, for work that the player is waiting for.
QUIET_SLICE = 0.003


@dataclass(eq=False)
class Job:
    """A generator that yields after each slice of work. It is dropped if its subject goes."""

    slices: Iterator[None]
    note: str = ""  # What the message line says meanwhile. A job that has one can be stopped.
    about: PositionKey | Window | None = None  # A position, or a window that it is filling in.
    purpose: object = None  # What tells it from another job with the same note.

    def repeats(self, other: "Job") -> bool:
        """Whether both are the same piece of work that the player waits for."""
        return self.note != "" and (self.note, self.purpose) == (other.note, other.purpose)

    @property
    def is_quiet(self) -> bool:
        """Whether it is background work: it has no note to show, and no window to fill."""
        return not self.note and not isinstance(self.about, Window)


class Jobs:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._frames = 0
        self.waiting: list[Job] = []

    @property
    def first(self) -> Job | None:
        """The job whose turn it is: one with a note, else one with a window, else a quiet one."""
        with_note = [job for job in self.waiting if job.note]
        with_window = [job for job in self.waiting if isinstance(job.about, Window)]
        by_urgency = [*with_note, *with_window, *self.waiting]
        return by_urgency[0] if by_urgency else None

    @property
    def note(self) -> str:
        """The note of the job that the player is waiting for, if there is one."""
        return self.first.note if self.first else ""

    def start(self, job: Job) -> None:
        """Queue a job. It replaces one that it repeats, so asking twice does a thing once."""
        others = [each for each in self.waiting if not job.repeats(each)]
        self.waiting = [*others, job]

    def drop(self, job: Job) -> None:
        self.waiting = [each for each in self.waiting if each is not job]

    def seconds(self) -> float:
        """Seconds as counted in frames, so that time stands still while the window is hidden."""
        return self._frames / FPS

    def work(self, spare: Iterator[None] | None) -> None:
        """Do one frame's worth of the first job or, if there is none, of the spare work."""
        self._frames += 1
        job = self.first
        if not job:
            if not spare:
                return
            job = Job(spare)
        end = self._clock() + (QUIET_SLICE if job.is_quiet else SLICE)
        for _ in job.slices:
            if self._clock() >= end:
                return
        self.drop(job)  # It has run to its end.
