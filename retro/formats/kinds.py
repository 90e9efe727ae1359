"""What kind of file is this? Its content alone decides, for the command line, a drop and Open."""

import io
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from retro.formats import challenge, fields, links, list_entry
from retro.formats.fields import Malformed
from retro.formats.save import SAVE_LIMIT
from retro.formats.text import joined
from retro.machine.state import Games
from retro.rules.deal_files import is_board

OPENING = 2**16  # Characters at the start of a file, within which it must show what it is.
MESSAGE_LIMIT = 2**20  # Characters that are searched for a challenge.
NONE_OF_OURS = "not a recording, a challenge, exported progress or a board of cards"
_NAME_OF_A_SAVE = r'"(save|scored)"\s*:|"hands"\s*:\s*\['
_START_OF_JSON_LIST = r'\s*\[\s*[][{"0-9]'


class Kind(StrEnum):
    RECORDING = "a recording"
    CHALLENGE = "a challenge"  # A message with a code in it, or with a link to a replay.
    LISTED = "a listed hand"
    PROGRESS = "exported progress"
    BOARD = "a board of cards"


HOW_TO_OPEN = {
    Kind.RECORDING: "retro replay plays it",
    Kind.CHALLENGE: "retro replay opens it",
    Kind.LISTED: "retro replay plays it",
    Kind.PROGRESS: "drop it on the game's window to import it",
    Kind.BOARD: "--deal plays it",
}


class Identified(NamedTuple):
    kind: Kind
    lines: Iterator[str]  # The whole file, from its first line.


def identify(lines: Iterable[str]) -> Identified:
    """Say which of our kinds a file is. If it is of none, raise Malformed with what it is."""
    rest = iter(lines)
    text = joined(rest, OPENING)
    if not text.strip():
        raise Malformed("line 1: the file is empty")
    if _opens_as_a_save(text):  # An export may be too long to parse at once.
        return Identified(Kind.PROGRESS, chain([text], rest))
    if text.lstrip().startswith("{") and not _has_recording_header(text):
        text += joined(rest, SAVE_LIMIT)  # The name that marks a save may come last in it.
    try:
        kind = _kind_of(text)
    except Malformed as fault:
        raise Malformed(f"line {_first_line_with_text(text)}: {fault}") from None
    return Identified(kind, chain(io.StringIO(text), rest))


def expect(wanted: Kind, lines: Iterable[str]) -> Iterator[str]:
    """Return a file's lines if it is of the wanted kind. If not, raise Malformed."""
    return _lines_of_kind(wanted, identify(lines))


def recordings_in(games: Games, file: Identified) -> list[Iterator[str]]:
    """A recording of whatever play a file holds, or of each challenge. If none, raise Malformed."""
    if file.kind is Kind.LISTED:
        entry = list_entry.read(games, joined(file.lines, SAVE_LIMIT))
        return [entry.replayed(games).recording(games)]
    if file.kind is not Kind.CHALLENGE:
        return [_lines_of_kind(Kind.RECORDING, file)]
    message = joined(file.lines, MESSAGE_LIMIT)
    link = links.REPLAY_LINK.search(message)
    return [links.replay_lines(link[0])] if link else challenge.recordings_in(games, message)


def recording_of(games: Games, file: Identified) -> Iterator[str]:
    """The last of those."""
    return recordings_in(games, file)[-1]


def _lines_of_kind(wanted: Kind, file: Identified) -> Iterator[str]:
    if file.kind != wanted:
        raise Malformed(f"it is {file.kind}, not {wanted}: {HOW_TO_OPEN[file.kind]}")
    return file.lines


def _opens_as_a_save(text: str) -> bool:
    """Whether the text opens a JSON object that is long, and has a name that only a save has."""
    if len(text) <= OPENING or not re.match(r"\s*\{", text):
        return False
    return re.search(_NAME_OF_A_SAVE, text[:OPENING], re.IGNORECASE) is not None


def _kind_of(text: str) -> Kind:
    """The kind of file that begins with this text. If none, raise Malformed with the cause."""
    if _has_recording_header(text):
        return Kind.RECORDING
    if text.lstrip().startswith("{"):
        return _kind_of_json(text)
    if challenge.CODE.search(text) or links.REPLAY_LINK.search(text):
        return Kind.CHALLENGE
    if any(is_board(line) for line in text.splitlines()):
        return Kind.BOARD
    if fields.is_binary(text):
        raise Malformed(f"this is binary data, {NONE_OF_OURS}")
    if _has_name("retro", text):
        raise Malformed('a recording must begin with its header, the line that has "retro" in it')
    if _has_name("save", text):
        raise Malformed("exported progress must begin with its {, and have no text before that")
    if "beat it" in text.lower():  # The words that come before a code.
        raise Malformed(challenge.MISTYPED)
    if re.match(_START_OF_JSON_LIST, text):
        raise Malformed(f"this is a JSON list, {NONE_OF_OURS}")
    raise Malformed(f'this is text, but {NONE_OF_OURS} such as "AS TD 7H"')


def _kind_of_json(text: str) -> Kind:
    """The kind of a text that begins with a JSON object, though not with a recording's header."""
    try:
        names = fields.first_names(text)
    except Malformed:
        # A damaged save may have lost its "save" field, but no other file has "scored".
        if _has_name("save", text) or _has_name("scored", text):
            return Kind.PROGRESS  # It is damaged, and its own reader will say how.
        raise
    if "save" in names:
        return Kind.PROGRESS
    if "listed" in names:
        return Kind.LISTED
    if "retro" in names:
        raise Malformed("a recording must have each JSON object on one line")
    raise Malformed(f'this is JSON, but {NONE_OF_OURS}: no "retro" or "save" gives its version')


def _has_recording_header(text: str) -> bool:
    first_line = text.lstrip().partition("\n")[0]
    return first_line.startswith("{") and _has_name("retro", first_line)


def _has_name(name: str, text: str) -> bool:
    """Whether the name appears as that of a JSON field, even if the JSON is broken."""
    return re.search(rf'"{name}"\s*:', text, re.IGNORECASE) is not None


def _first_line_with_text(text: str) -> int:
    """The number, counted from 1, of the first line that is not blank."""
    blank_start = text.removesuffix(text.lstrip())
    return blank_start.count("\n") + 1
