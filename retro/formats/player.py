"""Plays a recording's lines through the machine, checking its sums on the way."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from retro.formats.fields import Malformed
from retro.formats.recording import FILE_LIMIT, LINE_LIMIT, Decoder, Header
from retro.geometry import Pointer
from retro.machine.effects import Effect
from retro.machine.events import Event
from retro.machine.state import Games, Progress, State
from retro.machine.step import Step, step
from retro.rules.deal_files import is_board

TOO_LARGE = f"the file is over the limit of {FILE_LIMIT >> 20} MB"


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


def file_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    try:
        if os.path.getsize(path) > FILE_LIMIT:
            raise Malformed(TOO_LARGE)
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            while line := file.readline(LINE_LIMIT + 1):
                yield line
    except OSError as error:
        raise Malformed(f"cannot read it: {error.strerror}") from None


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
                if is_board(text):
                    raise Malformed("this is a board of cards, not a recording: --deal plays one")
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
