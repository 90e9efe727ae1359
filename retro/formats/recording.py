"""The lines of a recording, to and from JSON. docs/formats.md describes them."""

from dataclasses import replace
from typing import Any, NamedTuple

from retro.formats import fields, snapshot
from retro.formats.fields import Malformed
from retro.formats.snapshot import deal_number
from retro.geometry import Pointer
from retro.machine import events
from retro.machine.events import Advice, Enter, Event, Press, Reload, TakeOver
from retro.machine.hand import BUTTONS, FPS
from retro.machine.state import Games, Progress

VERSION = 2
FILE_LIMIT = 128 * 2**20
LINE_LIMIT = 4 * 2**20
WAIT_LIMIT = 24 * 60 * 60 * FPS
HAND_LIMIT = 50_000  # Presses in a hand that is taken over, which must fit on a line.
REACH = 1000  # No coordinate lies further than this from the screen's corner.

_COMMON = {"wait", "at", "drag", "sum"}
_FLAGS = ("chosen", "practice", "afresh")
_EVENTS = {
    "press": {"press", "on", "deal", *_COMMON},
    "game": {*Enter._fields, "cards", *_COMMON},
    "advice": {"advice", "about", "clicks", "proved", "aim", "reason", *_COMMON},
    "take_over": {"take_over", "rules", "hand", *_COMMON},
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


def line_entry(wait: int, pointer: Pointer | None, event: Event | None) -> dict[str, object]:
    entry: dict[str, object] = {} if wait == 1 else {"wait": wait}
    if event:
        entry |= _write_event(event)
    if pointer:
        entry |= {"at": pointer[:2], "drag": pointer.drag} if pointer.drag else {"at": pointer[:2]}
    return entry


def _write_event(event: Event) -> dict[str, object]:
    match event:
        case Press(button, target, deal):
            return {"press": button, "on": target} | ({"deal": deal} if deal else {})
        case Enter():
            usual = Enter._field_defaults.items()
            rest = {name: v for name, v in event._asdict().items() if (name, v) not in usual}
            return {"game": rest.pop("game"), **snapshot.dump_deal(rest.pop("deal")), **rest}
        case Advice(answer):
            rest = {name: v for name, v in event._asdict().items() if v and name != "answer"}
            return {"advice": answer, **rest}
        case TakeOver(game, hand):
            rules = {"rules": hand.rules} if hand.rules else {}
            return {"take_over": game, **rules, "hand": snapshot.dump_hand(hand)}
        case Reload(progress):
            return {"progress": snapshot.dump(progress)}


class Decoder:
    def __init__(self, games: Games) -> None:
        self._games = games
        own = ({game.table.NEW_HAND, *game.table.HAND.TARGETS} for game in games.values())
        self.targets = frozenset((*events.TARGETS, *games)).union(*own)

    def header(self, text: str) -> Header:
        entry, games = fields.decode(text), self._games
        fields.version(entry, "retro", VERSION)
        figures = {figure: name for name, game in games.items() for figure in game.table.FIGURES}
        fields.record(entry, "the header", {"retro", "progress", "cards", *Enter._fields, *figures})
        progress = snapshot.load(games, entry["progress"]) if "progress" in entry else None
        enter = None if entry.keys() == {"retro", "progress"} else self._enter(entry)
        for figure in figures.keys() & entry.keys():
            amount: Any = fields.whole(entry[figure], figure, 0, fields.NUMBER_LIMIT // 2)
            tables, taught = progress or Progress.fresh(games)
            table = replace(tables[figures[figure]], **{figure: amount})
            progress = Progress({**tables, figures[figure]: table}, taught)
        return Header(progress, enter)

    def line(self, text: str) -> Line:
        entry = fields.decode(text)
        event = None if isinstance(entry, dict) and entry.keys() <= _COMMON else self._event(entry)
        pointer = None
        if "at" in entry:
            drag = _read_pair(entry["drag"], "drag") if "drag" in entry else None
            pointer = Pointer(*_read_pair(entry["at"], "at"), drag)
        wait = fields.whole(entry["wait"], "wait", 0, WAIT_LIMIT) if "wait" in entry else 1
        checksum = fields.text(entry["sum"], "sum") if "sum" in entry else None
        return Line(wait, pointer, event, checksum)

    def _event(self, entry: Any) -> Event:
        kind = next((k for k in _EVENTS if isinstance(entry, dict) and k in entry), "press")
        fields.record(entry, "a line", _EVENTS[kind])
        if kind == "press":
            return Press(
                fields.word(entry.get("press"), "press", BUTTONS),
                fields.word(entry.get("on"), 'target ("on")', self.targets),
                deal_number(entry["deal"]) if "deal" in entry else None,
            )
        if kind == "game":
            return self._enter(entry)
        if kind == "advice":
            clicks = fields.items(entry.get("clicks", []), "clicks")
            return Advice(
                fields.word(entry["advice"], "advice", events.ANSWERS),
                fields.text(entry.get("about"), "about"),
                tuple(fields.word(target, "target", self.targets) for target in clicks),
                fields.flag(entry.get("proved", False), "proved"),
                *(fields.text(entry.get(name, ""), name)[:40] for name in ("aim", "reason")),
            )
        if kind == "take_over":
            game = fields.word(entry["take_over"], "game", self._games)
            table = snapshot.fresh_table(self._games[game].table, entry)
            return TakeOver(game, snapshot.load_hand(table, entry.get("hand")))
        return Reload(snapshot.load(self._games, entry["progress"]))

    def _enter(self, entry: dict[str, Any]) -> Enter:
        flags = {name: fields.flag(entry[name], name) for name in _FLAGS if name in entry}
        game = fields.word(entry.get("game"), "game", self._games)
        table = snapshot.fresh_table(self._games[game].table, entry)
        deal = snapshot.load_deal(table, entry)
        if isinstance(deal, str) and not flags.get("chosen", True):
            raise Malformed("a deal that is given by its cards must be chosen")
        return Enter(game, deal, **flags, rules=table.rules if "rules" in entry else "")


def _read_pair(value: Any, what: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise Malformed(f"{what} must be a pair of numbers, not {fields.quoted(value)}")
    return fields.whole(value[0], what, -REACH, REACH), fields.whole(value[1], what, -REACH, REACH)
