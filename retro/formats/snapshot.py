"""Progress as JSON, for saves, recording headers and TAKE OVER.

A hand is kept as its deal and its presses, and is played again on loading. So no file can hold a
position that the rules could not reach.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from retro.formats import fields
from retro.formats.fields import Malformed
from retro.machine.hand import BUTTONS, Hand
from retro.machine.state import Games, Progress
from retro.machine.table import Table
from retro.rules.cards import LAST_DEAL, Deal
from retro.rules.deal_files import BadDeal

_PRESS = re.compile(r"([0-9]{1,12}) (\S+) (\S+)")


def dump(progress: Progress) -> dict[str, object]:
    tables = {game: _dump_table(table) for game, table in progress.tables.items()}
    return {**tables, "taught": sorted(progress.taught)}


def load(games: Games, value: Any) -> Progress:
    saved = fields.record(value, "progress", (*games, "taught"))
    taught = fields.items(saved.get("taught"), "taught")
    return Progress(
        {name: _load_table(game.table, name, saved.get(name, {})) for name, game in games.items()},
        frozenset(fields.text(lesson, "a lesson") for lesson in taught),
    )


def dump_deal(deal: Deal) -> dict[str, object]:
    return {"deal": deal} if isinstance(deal, int) else {"cards": deal.split("\n")}


def load_deal(table: Table[Any], saved: dict[str, Any]) -> Deal:
    if "cards" not in saved:
        return deal_number(saved.get("deal"))
    deal = "\n".join(fields.text(line, "cards") for line in fields.items(saved["cards"], "cards"))
    try:
        table.dealt(deal := deal.upper())
    except BadDeal as fault:
        raise Malformed(f"in the cards, {fault}") from None
    return deal


def fresh_table(table: Table[Any], saved: dict[str, Any]) -> Table[Any]:
    """A new table for the rule set that an entry names, if it does."""
    if "rules" not in saved:
        return table
    if not table.RULES:
        raise Malformed(f"{table.TITLE} has no rule sets")
    name = saved["rules"]
    if type(name) in (int, float):
        name = str(fields.whole(name, "rules"))
    return replace(table.under(fields.word(name, "rules", table.RULES)), others=())


def dump_hand(hand: Hand) -> dict[str, object]:
    return dump_deal(hand.deal) | {
        "frames": hand.frames,
        "hinted": hand.hinted,
        "presses": [*hand.log],
    }


def load_hand(table: Table[Any], value: Any) -> Hand:
    saved = fields.record(value, "a hand", ("deal", "cards", "frames", "hinted", "presses"))
    dealt = table.dealt(load_deal(table, saved))
    presses = fields.items(saved.get("presses"), "presses")
    hand = _pressed(dealt, tuple(fields.text(entry, "a press") for entry in presses))
    hand = hand.at(fields.whole(saved.get("frames"), "frames"))
    return replace(hand, hinted=fields.flag(saved.get("hinted"), "hinted"))


@lru_cache(maxsize=16)  # A play's header repeats the hands of the save that has just been read.
def _pressed(hand: Hand, presses: tuple[str, ...]) -> Hand:
    for entry in presses:
        if not (press := _PRESS.fullmatch(entry)):
            raise Malformed(f'a press must be "frame button target", not {fields.quoted(entry)}')
        button = fields.word(press[2], "button", BUTTONS)
        target = fields.word(press[3], "target", hand.TARGETS)
        hand = hand.at(int(press[1])).press(button, target).after
    return hand


def deal_number(value: Any) -> int:
    return fields.whole(value, "the deal", 1, LAST_DEAL)


def _dump_table(table: Table[Any]) -> dict[str, object]:
    hands = {name: dump_hand(hand) for name in table.HANDS if (hand := getattr(table, name))}
    figures = {name: getattr(table, name) for name in table.FIGURES}
    rules = {"rules": table.rules} if table.rules else {}
    others = {"others": [*map(_dump_table, table.others)]} if table.others else {}
    return {**rules, **hands, **figures, "statistics": table.statistics._asdict(), **others}


def _load_table(fresh: Table[Any], what: str, value: Any) -> Table[Any]:
    saved = fields.record(
        value, what, (*fresh.HANDS, *fresh.FIGURES, "statistics", "rules", "others")
    )
    others = [
        _load_table(fresh, what, other) for other in fields.items(saved.get("others", []), "others")
    ]
    fresh = replace(fresh_table(fresh, saved), others=tuple(others))
    names = [table.rules for table in (fresh, *others)]
    if len(set(names)) < len(names) or any(other.others for other in others):
        raise Malformed(f"{what} must have one table for each rule set")
    parts: dict[str, Any] = {n: load_hand(fresh, saved[n]) for n in fresh.HANDS if n in saved}
    parts |= {name: fields.whole(saved[name], name) for name in fresh.FIGURES if name in saved}
    if any(
        isinstance(parts[name].deal, str) for name in parts.keys() & {*fresh.HANDS} - {"practice"}
    ):
        raise Malformed("a deal file's hand can be only practice")
    kinds = type(fresh.statistics).__annotations__
    figures = {
        name: (fields.whole if kinds[name] is int else fields.wholes)(figure, name)
        for name, figure in fields.record(saved.get("statistics", {}), "statistics", kinds).items()
    }
    return replace(fresh, **parts, statistics=fresh.statistics._replace(**figures))
