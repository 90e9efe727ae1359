"""Steps the machine and writes each event down. Live play has no other way to the machine."""

from collections.abc import Callable, Iterable, Iterator

from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.hand import LEFT, Hand
from retro.machine.state import GAMES, Enter, Event, Press
from retro.machine.step import step
from retro.recording.format import WAIT_LIMIT, Header, Line, write_header, write_line
from retro.recording.player import start

PACE = 30  # Frames between the clicks of a line that no person timed.
Presses = Iterable[tuple[int, str, str]]  # Frame, button, target.


class Recorder:
    def __init__(self, header: Header, write: Callable[[str], object]) -> None:
        self.state, self.opening = start(header)
        self.waited = 0  # Frames since the last event.
        self._wait = 0  # Frames since the last line.
        self._pointer: Pointer | None = None
        self._checksum = self.state.checksum()
        self._write = write
        write(write_header(header))

    def wait(self, frames: int = 1) -> None:
        frames = min(frames, WAIT_LIMIT - self._wait)
        self._wait += frames
        self.waited += frames

    def point(self, pointer: Pointer | None) -> None:
        if pointer and pointer != self._pointer:
            self._add(pointer)

    def send(self, event: Event, pointer: Pointer | None = None) -> tuple[Effect, ...]:
        self.state, effects = step(self.state, event, self.waited)
        self.waited = 0
        before, self._checksum = self._checksum, self.state.checksum()
        self._add(pointer, event, self._checksum if self._checksum != before else None)
        return effects

    def _add(
        self, pointer: Pointer | None, event: Event | None = None, checksum: str | None = None
    ) -> None:
        self._write(write_line(Line(self._wait, pointer, event, checksum)))
        self._wait, self._pointer = 0, pointer


def hand_lines(game: str, deal: int, presses: Presses, practice: bool = False) -> Iterator[str]:
    """A recording of one hand, alone and from its deal."""
    lines: list[str] = []
    recorder = Recorder(Header(None, Enter(game, deal, practice=practice)), lines.append)
    yield lines.pop()
    clock = -2 * PACE
    for frame, button, target in presses:
        recorder.wait(max(1, frame - clock))
        recorder.send(Press(button, target))
        clock = frame
        yield lines.pop()


def line_presses(game: str, line: Iterable[object], after: int = 0) -> Presses:
    """The presses that play a solver's line."""
    hand: type[Hand] = GAMES[game].HAND
    clicks = (target for move in line for target in hand.clicks(move))
    return ((after + PACE * count, LEFT, target) for count, target in enumerate(clicks, 1))
