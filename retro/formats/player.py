"""Plays a recording's lines through the machine, checking its sums on the way."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from retro.formats.fields import Malformed
from retro.formats.recording import FILE_LIMIT, LINE_LIMIT, Decoder, Header
from retro.formats.text import TOO_LARGE
from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.events import Event
from retro.machine.state import Games, Progress, State
from retro.machine.step import Step, step


class Moment(NamedTuple):
    frame: int
    state: State
    pointer: Pointer | None = None
    event: Event | None = None
    effects: tuple[Effect, ...] = ()
    header: Header | None = None


def start(games: Games, header: Header) -> Step:
    state = State(header.progress or Progress.fresh(games))
    return step(state, header.enter) if header.enter else (state, ())


def play(games: Games, lines: Iterable[str], note: Callable[[str], object]) -> Iterator[Moment]:
    """The header's moment, then one for each line. `note` hears of a last line cut short."""
    state: State | None = None
    decoder = Decoder(games)
    frame = stepped = size = 0
    for number, text in enumerate(lines, 1):
        try:
            size += len(text)
            if size > FILE_LIMIT:
                raise Malformed(TOO_LARGE)
            if len(text) > LINE_LIMIT:
                raise Malformed(f"the line is over the limit of {LINE_LIMIT >> 20} MB")
            if text.isspace():
                continue
            if state is None:
                state, _ = start(games, header := decoder.header(text))
                yield Moment(0, state, header=header)
                continue
            if text[-1] != "\n" and _cut_short(text):
                note(f"line {number} is cut short, so the play ends before it")
                return
            wait, pointer, event, checksum = decoder.line(text)
            frame += wait
            effects: tuple[Effect, ...] = ()
            if event:
                state, effects = step(state, event, frame - stepped)
                stepped = frame
            if checksum and checksum != state.checksum():
                raise Malformed(f"the replay diverges: its checksum here is {state.checksum()}")
        except Malformed as error:
            raise Malformed(f"line {number}: {error}") from None
        yield Moment(frame, state, pointer, event, effects)
    if state is None:
        raise Malformed("line 1: the file is empty")


def _cut_short(text: str) -> bool:
    return text.lstrip().startswith("{") and text.count("{") > text.count("}")
