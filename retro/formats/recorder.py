"""Steps the machine and writes each event down. Live play has no other way to the machine."""

from collections.abc import Callable, Iterable, Iterator

from retro.formats.fields import encode
from retro.formats.recording import WAIT_LIMIT, Decoder, Header, line_entry, write_header
from retro.formats.snapshot import as_saved
from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.events import Enter, Event, Press, Reveal
from retro.machine.hand import LEFT, TimedPress
from retro.machine.state import FIRST_ID, Games, Progress, State
from retro.machine.step import step

PACE = 30  # Frames between the clicks of a line that no person timed.
OPENING_PAUSE = 2 * PACE  # Frames in which the deal is seen before the first press.
Presses = tuple[TimedPress, ...]


class Recorder:
    """Each event is played as it reads back from its line, so that live play is a replay too."""

    def __init__(self, games: Games, header: Header, write: Callable[[str], object]) -> None:
        self._decoder = Decoder(games)
        self._write = write
        progress = as_saved(header.progress or Progress.fresh(games))
        self.state = State(progress, next_id=header.first_id)
        self.opening: tuple[Effect, ...] = ()  # The effects of going to the header's table.
        if header.enter:
            self.state, self.opening = step(self.state, header.enter, 0)
        self.waited = 0  # Frames since the last event.
        self._frames_since_line = 0  # Unlike `waited`, a line for the pointer resets it too.
        self._pointer: Pointer | None = None
        self._checksum = self.state.checksum()
        write(write_header(header))

    def wait(self, frames: int) -> None:
        """Let frames pass, up to the longest wait that a line can hold."""
        frames = min(frames, WAIT_LIMIT - self._frames_since_line)
        self._frames_since_line += frames
        self.waited += frames

    def point(self, pointer: Pointer | None) -> None:
        """Write down where the pointer is, if it has moved."""
        if pointer and pointer != self._pointer:
            self._add(line_entry(self._frames_since_line, pointer, None), pointer)

    def send(self, event: Event, pointer: Pointer | None = None) -> tuple[Effect, ...]:
        """Play an event and write its line, with a checksum if the cards have changed."""
        entry = line_entry(self._frames_since_line, pointer, event)
        # Play the event as it reads back from its line, so that a replay is sure to match.
        as_written = self._decoder.line(encode(entry)).event
        assert as_written
        frames_since_event = self.waited
        self.state, effects = step(self.state, as_written, frames_since_event)
        self.waited = 0
        checksum = self.state.checksum()
        if checksum != self._checksum:
            entry["sum"] = checksum
        self._checksum = checksum
        self._add(entry, pointer)
        return effects

    def _add(self, entry: dict[str, object], pointer: Pointer | None) -> None:
        """Write a line, and start counting the wait for the next."""
        self._write(encode(entry))
        self._frames_since_line = 0
        self._pointer = pointer


def hand_lines(
    games: Games,
    enter: Enter,
    presses: Iterable[TimedPress],
    hinted: bool = False,
    hand_id: int = FIRST_ID,
) -> Iterator[str]:
    """Yield the lines of a recording of one hand: its deal, and then these presses."""
    just_written: list[str] = []  # The recorder puts each line here.
    recorder = Recorder(games, Header(None, enter, hand_id), just_written.append)
    yield just_written.pop()
    if hinted:
        recorder.send(Reveal(enter.game, enter.deal))
        yield just_written.pop()
    last_frame = -OPENING_PAUSE  # So that the deal is seen for a while before the first press.
    for frame, button, target in presses:
        recorder.wait(max(1, frame - last_frame))  # Each press gets a frame of its own.
        recorder.send(Press(button, target))
        last_frame = frame
        yield just_written.pop()


def paced(clicks: Iterable[str], after: Presses = ()) -> Presses:
    """Time these clicks as left presses PACE frames apart, and append them to `after`."""
    start = after[-1].frame if after else 0
    timed = [TimedPress(start + PACE * count, LEFT, on) for count, on in enumerate(clicks, 1)]
    return (*after, *timed)
