"""Steps the machine and writes each event down. Live play has no other way to the machine."""

from collections.abc import Callable, Iterable, Iterator

from retro.formats.fields import encode
from retro.formats.player import start
from retro.formats.recording import WAIT_LIMIT, Decoder, Header, line_entry, write_header
from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.events import Enter, Event, Press
from retro.machine.hand import LEFT
from retro.machine.state import Games
from retro.machine.step import step

PACE = 30  # Frames between the clicks of a line that no person timed.
Presses = tuple[tuple[int, str, str], ...]  # Frame, button, target.


class Recorder:
    """It plays what it reads back from its own lines, so live play cannot differ from replay."""

    def __init__(self, games: Games, header: Header, write: Callable[[str], object]) -> None:
        self.decoder, self._write = Decoder(games), write
        self.state, self.opening = start(games, self.decoder.header(text := write_header(header)))
        self.waited = 0  # Frames since the last event.
        self._wait = 0  # Frames since the last line.
        self._pointer: Pointer | None = None
        self._checksum = self.state.checksum()
        write(text)

    def wait(self, frames: int) -> None:
        frames = min(frames, WAIT_LIMIT - self._wait)
        self._wait += frames
        self.waited += frames

    def point(self, pointer: Pointer | None) -> None:
        if pointer and pointer != self._pointer:
            self._add(line_entry(self._wait, pointer, None), pointer)

    def send(self, event: Event, pointer: Pointer | None = None) -> tuple[Effect, ...]:
        entry = line_entry(self._wait, pointer, event)
        written = self.decoder.line(encode(entry)).event
        assert written
        self.state, effects = step(self.state, written, self.waited)
        self.waited = 0
        before, self._checksum = self._checksum, self.state.checksum()
        self._add(entry if self._checksum == before else entry | {"sum": self._checksum}, pointer)
        return effects

    def _add(self, entry: dict[str, object], pointer: Pointer | None) -> None:
        self._write(encode(entry))
        self._wait, self._pointer = 0, pointer


def hand_lines(
    games: Games, enter: Enter, presses: Iterable[tuple[int, str, str]]
) -> Iterator[str]:
    """A recording of one hand, alone and from its deal."""
    lines: list[str] = []
    recorder = Recorder(games, Header(None, enter), lines.append)
    yield lines.pop()
    clock = -2 * PACE
    for frame, button, target in presses:
        recorder.wait(max(1, frame - clock))
        recorder.send(Press(button, target))
        clock = frame
        yield lines.pop()


def paced(clicks: Iterable[str], after: Presses = ()) -> Presses:
    """The clicks of a solver's line as presses, following on from a player's."""
    frame = after[-1][0] if after else 0
    return *after, *((frame + PACE * count, LEFT, on) for count, on in enumerate(clicks, 1))
