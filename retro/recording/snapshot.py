"""Progress as JSON, for saves, recording headers and TAKE OVER.

A hand is kept as its deal and its presses, and is played again on loading. So no file can hold a
position that the rules could not reach.
"""

import dataclasses
import re
from dataclasses import replace
from typing import Any

from retro.machine.hand import BUTTONS, Hand
from retro.machine.state import GAMES, Progress
from retro.machine.table import Table
from retro.recording import fields
from retro.recording.fields import Malformed
from retro.rules.cards import LAST_DEAL

_PRESS = re.compile(r"([0-9]{1,12}) (\S+) (\S+)")


def dump(progress: Progress) -> dict[str, object]:
    tables = {
        game: {name: _dump_part(part) for name, part in _parts(table).items() if part is not None}
        for game, table in progress.tables.items()
    }
    return {**tables, "taught": sorted(progress.taught)}


def load(value: Any) -> Progress:
    saved = fields.record(value, "progress", (*GAMES, "taught"))
    taught = fields.items(saved.get("taught"), "taught")
    return Progress(
        {game: _load_table(game, saved.get(game, {})) for game in GAMES},
        frozenset(fields.text(lesson, "a lesson") for lesson in taught),
    )


def dump_hand(hand: Hand) -> dict[str, object]:
    presses = list(hand.log.entries())
    return {"deal": hand.deal, "frames": hand.log.frames, "hinted": hand.hinted, "presses": presses}


def load_hand(game: str, value: Any) -> Hand:
    saved = fields.record(value, "a hand", ("deal", "frames", "hinted", "presses"))
    hand: Hand = GAMES[game].HAND.dealt(deal_number(saved.get("deal")))
    for entry in fields.items(saved.get("presses"), "presses"):
        if not (press := _PRESS.fullmatch(fields.text(entry, "a press"))):
            raise Malformed(f'a press must be "frame button target", not {fields.quoted(entry)}')
        button = fields.word(press[2], "button", BUTTONS)
        target = fields.word(press[3], "target", hand.TARGETS)
        hand = hand.at(int(press[1])).press(button, target).after
    hand = hand.at(fields.whole(saved.get("frames"), "frames"))
    return replace(hand, hinted=fields.flag(saved.get("hinted"), "hinted"))


def deal_number(value: Any) -> int:
    return fields.whole(value, "the deal", 1, LAST_DEAL)


def _parts(table: Table[Any]) -> dict[str, Any]:
    return {field.name: getattr(table, field.name) for field in dataclasses.fields(table)}


def _dump_part(part: Any) -> object:
    if isinstance(part, Hand):
        return dump_hand(part)
    return part if isinstance(part, int) else part._asdict()


def _load_table(game: str, value: Any) -> Table[Any]:
    """A table's parts are hands, money and statistics; a fresh table shows which is which."""
    parts = _parts(GAMES[game])
    for name, part in fields.record(value, game, parts).items():
        if parts[name] is None:
            parts[name] = load_hand(game, part)
        elif isinstance(parts[name], int):
            parts[name] = fields.whole(part, name)
        else:
            parts[name] = _load_statistics(parts[name], part)
    return replace(GAMES[game], **parts)


def _load_statistics(fresh: Any, value: Any) -> Any:
    figures = {
        name: tuple(fields.whole(point, name) for point in fields.items(figure, name))
        if isinstance(getattr(fresh, name), tuple)
        else fields.whole(figure, name)
        for name, figure in fields.record(value, "statistics", fresh._fields).items()
    }
    return fresh._replace(**figures)
