"""The lines of a recording, to and from JSON. docs/formats.md describes them."""

from dataclasses import replace
from typing import Any, NamedTuple

from retro.geometry import Pointer
from retro.machine.hand import BUTTONS, FPS
from retro.machine.state import (
    ANSWERS,
    GAMES,
    TARGETS,
    Advice,
    Enter,
    Event,
    Press,
    Progress,
    Reload,
    TakeOver,
)
from retro.recording import fields, snapshot
from retro.recording.fields import Malformed
from retro.recording.snapshot import deal_number

VERSION = 2
FILE_LIMIT = 128 * 2**20
LINE_LIMIT = 4 * 2**20
WAIT_LIMIT = 24 * 60 * 60 * FPS
HAND_LIMIT = 50_000  # Presses in a hand that is taken over, which must fit on a line.
REACH = 1000  # No coordinate lies further than this from the screen's corner.

_COMMON = {"wait", "at", "drag", "sum"}
_ENTER = {"deal", "chosen", "practice", "afresh"}
_EVENTS = {
    "press": {"press", "on", "deal", *_COMMON},
    "game": {"game", *_ENTER, *_COMMON},
    "advice": {"advice", "about", "clicks", "proved", *_COMMON},
    "take_over": {"take_over", "hand", *_COMMON},
    "progress": {"progress", *_COMMON},
}


class Header(NamedTuple):
    """A play starts at the launcher with this progress, or at once in a game."""

    progress: Progress | None  # None for a hand alone, with no player's money behind it.
    enter: Enter | None


class Line(NamedTuple):
    wait: int
    pointer: Pointer | None = None
    event: Event | None = None
    checksum: str | None = None


def write_header(header: Header) -> str:
    entry = _write_event(header.enter) if header.enter else {}
    if header.progress:
        entry["progress"] = snapshot.dump(header.progress)
    return fields.encode({"retro": VERSION, **entry})


def read_header(text: str) -> Header:
    entry = fields.decode(text)
    fields.version(entry, "retro", VERSION)
    fields.record(entry, "the header", {"retro", "game", "bankroll", "progress", *_ENTER})
    progress = snapshot.load(entry["progress"]) if "progress" in entry else None
    enter = None if entry.keys() == {"retro", "progress"} else _read_enter(entry)
    if "bankroll" in entry:
        bankroll = fields.whole(entry["bankroll"], "bankroll", 0, fields.NUMBER_LIMIT // 2)
        progress = progress or Progress()
        table: Any = progress.tables["gambler"]
        tables = {**progress.tables, "gambler": replace(table, bankroll=bankroll)}
        progress = progress._replace(tables=tables)
    return Header(progress, enter)


def write_line(line: Line) -> str:
    entry: dict[str, object] = {} if line.wait == 1 else {"wait": line.wait}
    if line.event:
        entry |= _write_event(line.event)
    if line.pointer:
        entry["at"] = line.pointer[:2]
        if line.pointer.drag:
            entry["drag"] = line.pointer.drag
    if line.checksum:
        entry["sum"] = line.checksum
    return fields.encode(entry)


def read_line(text: str) -> Line:
    entry = fields.decode(text)
    event = None
    if not isinstance(entry, dict) or not entry.keys() <= _COMMON:
        event = _read_event(entry)
    pointer = None
    if "at" in entry:
        drag = _read_pair(entry["drag"], "drag") if "drag" in entry else None
        pointer = Pointer(*_read_pair(entry["at"], "at"), drag)
    wait = fields.whole(entry["wait"], "wait", 0, WAIT_LIMIT) if "wait" in entry else 1
    return Line(wait, pointer, event, fields.text(entry["sum"], "sum") if "sum" in entry else None)


def _write_event(event: Event) -> dict[str, object]:
    match event:
        case Press(button, target, deal):
            return {"press": button, "on": target} | ({"deal": deal} if deal else {})
        case Enter():
            usual = Enter._field_defaults.items()
            return {name: v for name, v in event._asdict().items() if (name, v) not in usual}
        case Advice(answer, about, clicks, proved):
            return {"advice": answer, "about": about, "clicks": clicks, "proved": proved}
        case TakeOver(game, hand):
            return {"take_over": game, "hand": snapshot.dump_hand(hand)}
        case Reload(progress):
            return {"progress": snapshot.dump(progress)}


def _read_event(entry: Any) -> Event:
    kind = next((kind for kind in _EVENTS if isinstance(entry, dict) and kind in entry), "press")
    fields.record(entry, "a line", _EVENTS[kind])
    if kind == "press":
        return Press(
            fields.word(entry.get("press"), "press", BUTTONS),
            fields.word(entry.get("on"), 'target ("on")', TARGETS),
            deal_number(entry["deal"]) if "deal" in entry else None,
        )
    if kind == "game":
        return _read_enter(entry)
    if kind == "advice":
        clicks = fields.items(entry.get("clicks", []), "clicks")
        return Advice(
            fields.word(entry["advice"], "advice", ANSWERS),
            fields.text(entry.get("about"), "about"),
            tuple(fields.word(target, "target", TARGETS) for target in clicks),
            fields.flag(entry.get("proved", False), "proved"),
        )
    if kind == "take_over":
        game = fields.word(entry["take_over"], "game", GAMES)
        return TakeOver(game, snapshot.load_hand(game, entry.get("hand")))
    return Reload(snapshot.load(entry["progress"]))


def _read_enter(entry: dict[str, Any]) -> Enter:
    return Enter(
        fields.word(entry.get("game"), "game", GAMES),
        deal_number(entry.get("deal")),
        fields.flag(entry.get("chosen", True), "chosen"),
        fields.flag(entry.get("practice", False), "practice"),
        fields.flag(entry.get("afresh", False), "afresh"),
    )


def _read_pair(value: Any, what: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Malformed(f"{what} must be a pair of numbers, not {fields.quoted(value)}")
    return fields.whole(value[0], what, -REACH, REACH), fields.whole(value[1], what, -REACH, REACH)
