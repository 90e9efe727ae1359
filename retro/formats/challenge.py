"""A challenge's code: a hand in a few hundred letters and digits, to travel in a chat.

It holds the moves and the total time, and leaves idle presses and each one's timing to a recording.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice, product
from typing import NamedTuple

from retro.formats import snapshot
from retro.formats.fields import NUMBER_LIMIT, Malformed, TooNew
from retro.formats.played_hand import PlayedHand
from retro.formats.recorder import hand_lines
from retro.machine.effects import Cue
from retro.machine.events import Enter
from retro.machine.hand import BUTTONS, FPS, AnyHand, TimedPress
from retro.machine.state import Games
from retro.machine.table import AnyTable, Place
from retro.solver.answer import Sliced

VERSION = 1
CODE = re.compile(r"(?<![a-z])retro([0-9])x", re.IGNORECASE)  # How a code begins: with its version.
MISTYPED = "the challenge is cut short or mistyped. Copy the whole message"

_FIELDS = struct.Struct(">BBB?IQI")  # Those of _Header.
_CHECK_SIZE = 4  # Bytes of a CRC-32.
_UNPACKED_LIMIT = snapshot.HAND_LIMIT + 2**13  # With room for a deal file.
_MOST_CODES = 8  # In one message.
_END_OF_CARDS = b"\0"
_FOLDS = re.compile(r"[\s>\xad\u200b]+")  # A long word may be folded, and a mail quoted.
_BASE32 = re.compile("[A-Z2-7]*")

ButtonOn = tuple[str, str]  # A button, and its target.


class _Header(NamedTuple):
    game: int  # These three are positions in the lists of games, rule sets and places.
    rules: int
    place: int
    hinted: bool
    deal: int  # A daily's date as an ordinal, or 0 for a deal file.
    id: int
    seconds: int


def code_of(games: Games, played: PlayedHand) -> Sliced[str]:
    hand = played.hand
    table = games[played.game].table
    numbers = {press: number for number, press in enumerate(_every_press(table))}
    presses = yield from _telling_presses(table, hand)
    cards = hand.deal if isinstance(hand.deal, str) else ""
    body = cards.encode() + _END_OF_CARDS + bytes(numbers[press] for press in presses)
    header = _FIELDS.pack(*_header_of(games, played))
    data = _check(header + body) + header + zlib.compress(body, 9, wbits=-zlib.MAX_WBITS)
    letters = base64.b32encode(data).decode().rstrip("=")
    return f"retro{VERSION}x{letters.lower()}"


def recordings_in(games: Games, text: str) -> list[Iterator[str]]:
    """Each whole code in some text, as the lines of a recording. If none is, raise Malformed."""
    recordings = []
    fault = Malformed(MISTYPED)
    for start in islice(CODE.finditer(text), _MOST_CODES):
        try:
            recordings.append(_recording(games, int(start[1]), text[start.end() :]))
        except Malformed as error:  # A chat's preview may show a link cut short.
            fault = error
    if not recordings:
        raise fault
    return recordings


def _recording(games: Games, version: int, letters: str) -> Iterator[str]:
    if version > VERSION:
        raise TooNew("the challenge needs a newer Retro Solitaire")
    header, body = _unpacked(letters)
    cards, _, numbers = body.partition(_END_OF_CARDS)
    try:
        enter = _enter(games, header, cards.decode())
        every_press = _every_press(games[enter.game].table)
        presses = [every_press[number] for number in numbers]
    except (IndexError, ValueError, OverflowError):
        raise Malformed(MISTYPED) from None
    timed = _evenly_timed(presses, header.seconds)
    return hand_lines(games, enter, timed, header.hinted, min(header.id, NUMBER_LIMIT))


def _header_of(games: Games, played: PlayedHand) -> _Header:
    hand = played.hand
    deal = hand.deal if isinstance(hand.deal, int) else 0
    return _Header(
        game=list(games).index(played.game),
        rules=_rule_sets(games[played.game].table).index(hand.rules),
        place=list(Place).index(played.place),
        hinted=hand.hinted,
        deal=hand.day.toordinal() if hand.day else deal,
        id=hand.id,
        seconds=hand.frames // FPS,
    )


def _enter(games: Games, header: _Header, cards: str) -> Enter:
    """The event that deals the hand. Raises ValueError or IndexError if there is no such hand."""
    game = list(games)[header.game]
    table = games[game].table
    rules = _rule_sets(table)[header.rules]
    place = list(Place)[header.place]
    if place is Place.DAILY:
        day = date.fromordinal(header.deal)
        return Enter(game, table.daily_deal(day), place=place, rules=rules, day=day)
    saved = snapshot.dump_deal(cards or header.deal)
    return Enter(game, snapshot.load_deal(table, saved), place=place, rules=rules)


def _rule_sets(table: AnyTable) -> list[str]:
    return list(table.RULES) or [""]


def _every_press(table: AnyTable) -> list[ButtonOn]:
    return list(product(BUTTONS, sorted(table.HAND.TARGETS)))


def _telling_presses(table: AnyTable, hand: AnyHand) -> Sliced[list[ButtonOn]]:
    """The presses that made a move or ended the hand, each after the one that selected its card."""
    telling = []
    now = table.dealt(hand.deal, hand.rules)
    selecting: list[ButtonOn] = []
    for _, button, target in hand.presses():
        after, _, effects = now.press(button, target)
        if Cue.MOVE in effects or after.over != now.over:
            unselected = now.put_down().press(button, target).after
            needs_selection = unselected.position != after.position
            telling += [*selecting, (button, target)] if needs_selection else [(button, target)]
        selecting = [(button, target)] if after.selected else []
        now = after
        yield
    return telling


def _evenly_timed(presses: Sequence[ButtonOn], seconds: int) -> Iterator[TimedPress]:
    """The presses at an even pace. The clock starts at the first move, which may take two."""
    frames = seconds * FPS + FPS // 2
    gaps = max(1, len(presses) - 2)
    for number, (button, target) in enumerate(presses):
        yield TimedPress(frames * max(0, number - 1) // gaps, button, target)


def _unpacked(letters: str) -> tuple[_Header, bytes]:
    """A code's header and its body. Words may follow it."""
    data = _decoded(letters)
    body_at = _CHECK_SIZE + _FIELDS.size
    check, header = data[:_CHECK_SIZE], data[_CHECK_SIZE:body_at]
    unpacker = zlib.decompressobj(wbits=-zlib.MAX_WBITS)
    try:
        body = unpacker.decompress(data[body_at:], _UNPACKED_LIMIT)
    except zlib.error:
        raise Malformed(MISTYPED) from None
    if len(body) == _UNPACKED_LIMIT:
        raise Malformed(f"the challenge is over the limit of {snapshot.HAND_LIMIT:,} presses")
    if not unpacker.eof or check != _check(header + body):
        raise Malformed(MISTYPED)
    return _Header(*_FIELDS.unpack(header)), body


def _decoded(text: str) -> bytes:
    """The bytes of the Base32 that some text begins with."""
    found = _BASE32.match(_FOLDS.sub("", text).upper())
    letters = found[0] if found else ""
    padded = letters + "A" * (-len(letters) % 8)
    return base64.b32decode(padded)[: len(letters) * 5 // 8]


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_SIZE)
