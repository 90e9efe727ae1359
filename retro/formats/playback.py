"""Plays a recording's lines through the game, and verifies its checksums on the way."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from retro.formats.fields import Malformed
from retro.formats.recording import FILE_LIMIT, LINE_LIMIT, Decoder, Header
from retro.formats.text import TOO_LARGE
from retro.formats.upgrade import upgraded
from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.events import Event
from retro.machine.state import Games, Progress, State
from retro.machine.step import step


class Moment(NamedTuple):
    frame: int
    state: State
    pointer: Pointer | None = None
    event: Event | None = None
    effects: tuple[Effect, ...] = ()
    header: Header | None = None


def play(games: Games, lines: Iterable[str], note: Callable[[str], object]) -> Iterator[Moment]:
    """Yield the moment of the header, and then of each line. May raise Malformed.

    If the last line is cut short, play ends before it, and `note` is called with a warning.
    """
    playback = None
    size = 0
    for number, text in enumerate(lines, 1):
        size += len(text)
        try:
            _check_size(size, text)
            if text.isspace():
                continue
            if playback is None:
                playback = _Playback(games, text)
                yield playback.opening
            elif _is_cut_short(text):
                note(f"line {number} is cut short, so the play ends before it")
                return
            else:
                yield from playback.moments(text)
        except Malformed as error:
            raise Malformed(f"line {number}: {error}") from None
    if playback is None:
        raise Malformed("line 1: the file is empty")


class _Playback:
    """The machine as it follows one recording."""

    def __init__(self, games: Games, header_text: str) -> None:
        """Read the recording's first line, and go to the table that it names."""
        self._decoder = Decoder(games)
        header = self._decoder.header(header_text)
        self._state = State(header.progress or Progress.fresh(games), next_id=header.first_id)
        self._frame = 0
        self._last_event_frame = 0
        if header.enter:
            self._apply(header.enter, None)
        self.opening = Moment(0, self._state, header=header)

    def moments(self, text: str) -> list[Moment]:
        """Play one line. Raises Malformed if its checksum is not that of the cards."""
        line = self._decoder.line(text)
        self._frame += line.wait
        moments = self._apply(line.event, line.pointer) if line.event else []
        if line.checksum and line.checksum != self._state.checksum():
            raise Malformed(f"the replay diverges: its checksum here is {self._state.checksum()}")
        return moments or [Moment(self._frame, self._state, line.pointer)]

    def _apply(self, event: Event, pointer: Pointer | None) -> list[Moment]:
        """Play an event, or the several that an old format's event stands for, a moment each."""
        events = [event]
        if self._decoder.is_old:
            events = upgraded(self._state, event, self._frame - self._last_event_frame)
        moments = []
        for each in events:
            waited = self._frame - self._last_event_frame
            self._state, effects = step(self._state, each, waited)
            self._last_event_frame = self._frame
            moments.append(Moment(self._frame, self._state, pointer, each, effects))
        return moments


def _check_size(size_so_far: int, line: str) -> None:
    if size_so_far > FILE_LIMIT:
        raise Malformed(TOO_LARGE)
    if len(line) > LINE_LIMIT:
        raise Malformed(f"the line is over the limit of {LINE_LIMIT >> 20} MB")


def _is_cut_short(line: str) -> bool:
    """Whether this is a last line that stops inside its object, as a killed game can leave."""
    if line.endswith("\n"):
        return False
    return line.lstrip().startswith("{") and line.count("{") > line.count("}")
