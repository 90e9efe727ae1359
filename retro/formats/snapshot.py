"""Progress as JSON, for saves, recording headers and TAKE OVER.

A hand is kept as its deal and its presses, and is played again on loading. So no file can hold a
position that the rules could not reach.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from retro.formats import fields
from retro.formats.fields import Malformed
from retro.machine.hand import BUTTONS, NO_ID, AnyHand, TimedPress
from retro.machine.state import Games, Progress
from retro.machine.table import AnyTable, Place
from retro.rules.cards import LAST_DEAL, Deal
from retro.rules.deal_files import BadDeal

JsonObject = Mapping[str, object]
_PRESS = re.compile(r"([0-9]{1,12}) (\S+) (\S+)")
_PLACES = list(Place)
HAND_LIMIT = 50_000  # Presses.
HAND_NAMES = ("id", "deal", "cards", "rules", "day", "frames", "hinted", "presses")


def dump(progress: Progress) -> dict[str, object]:
    tables = {game: _dump_table(table) for game, table in progress.tables.items()}
    return {**tables, "taught": sorted(progress.taught)}


def load(games: Games, value: object) -> Progress:
    saved = fields.record(value, "progress", (*games, "taught"))
    lessons = fields.items(saved.get("taught"), "taught")
    tables = {}
    for name, game in games.items():
        tables[name] = _load_table(game.table, name, saved.get(name, {}))
    return Progress(tables, frozenset(fields.text(lesson, "a lesson") for lesson in lessons))


def as_saved(progress: Progress) -> Progress:
    """The progress as it would load from a file, which does not hold any hand's `finish`."""
    return progress.with_hands(lambda hand: replace(hand, finish=()))


def dump_deal(deal: Deal) -> dict[str, object]:
    return {"deal": deal} if isinstance(deal, int) else {"cards": deal.split("\n")}


def load_deal(table: AnyTable, saved: JsonObject) -> Deal:
    """The deal that an entry names: a number, or the lines of a deal file for this table."""
    if "cards" not in saved:
        return deal_number(saved.get("deal"))
    lines = [fields.text(line, "cards") for line in fields.items(saved["cards"], "cards")]
    deal = "\n".join(lines).upper()
    try:
        table.dealt(deal)
    except BadDeal as fault:
        raise Malformed(f"in the cards, {fault}") from None
    return deal


def deal_number(value: object) -> int:
    return fields.whole(value, "the deal", 1, LAST_DEAL)


def load_rules(table: AnyTable, saved: JsonObject) -> str:
    """The name of the rule set that an entry gives, or "" if it gives none."""
    if "rules" not in saved:
        return ""
    if not table.RULES:
        raise Malformed(f"{table.TITLE} has no rule sets")
    name = saved["rules"]
    if type(name) in (int, float):  # A name such as 1988 may have lost its quotes.
        name = str(fields.whole(name, "rules"))
    return fields.word(name, "rules", table.RULES)


def load_place(value: object) -> Place:
    return Place(fields.word(value, "place", _PLACES))


def load_day(value: object) -> date:
    try:
        return date.fromisoformat(fields.text(value, "a day"))
    except ValueError:
        raise Malformed(f"a day is written as 2027-03-01, not {fields.quoted(value)}") from None


def dump_hand(hand: AnyHand) -> dict[str, object]:
    saved = dump_deal(hand.deal)
    if hand.id:
        saved["id"] = hand.id
    if hand.rules:
        saved["rules"] = hand.rules
    if hand.day:
        saved["day"] = hand.day.isoformat()
    return saved | {"frames": hand.frames, "hinted": hand.hinted, "presses": list(hand.log)}


def load_hand(table: AnyTable, value: object) -> AnyHand:
    """Deal a saved hand and play its presses. With no rules of its own, it takes the table's."""
    saved = fields.record(value, "a hand", HAND_NAMES)
    hand: AnyHand = table.dealt(load_deal(table, saved), load_rules(table, saved))
    for entry in fields.items(saved.get("presses"), "presses"):
        frame, button, target = load_press(entry)
        known_target = fields.word(target, "target", hand.TARGETS)
        hand = hand.at(frame).press(button, known_target).after
    return replace(
        hand.at(fields.whole(saved.get("frames"), "frames")),
        id=load_id(saved),
        hinted=fields.flag(saved.get("hinted"), "hinted"),
        day=load_day(saved["day"]) if "day" in saved else None,
    )


def load_id(saved: JsonObject) -> int:
    return fields.whole(saved.get("id", NO_ID), "id")


def check_lengths(value: object) -> None:
    """Raise Malformed if any hand in some JSON is too long, before time is spent playing it."""
    if isinstance(value, list):
        for each in value:
            check_lengths(each)
    elif isinstance(value, dict):
        for name, each in value.items():
            if name == "presses":
                presses_within_limit(each)
            else:
                check_lengths(each)


def presses_within_limit(value: object) -> list[object]:
    presses = fields.items(value, "presses")
    if len(presses) > HAND_LIMIT:
        raise Malformed(f"a hand is over the limit of {HAND_LIMIT:,} presses")
    return presses


def check_place(table: AnyTable, place: Place, deal: Deal, day: date | None) -> None:
    """Raise Malformed if a hand of this deal and day cannot lie in the place."""
    if isinstance(deal, str) and place is not Place.PRACTICE:
        raise Malformed("a deal file's hand can be only practice")
    if place is Place.DAILY and not day:
        raise Malformed("a daily hand must give its day")
    if day and deal != table.daily_deal(day):
        raise Malformed(f"the daily of {day} is deal {table.daily_deal(day)}")


def load_press(value: object) -> TimedPress:
    """A saved press, which is written "frame button target". Its target is not checked."""
    entry = fields.text(value, "a press")
    parts = _PRESS.fullmatch(entry)
    if not parts:
        raise Malformed(f'a press must be "frame button target", not {fields.quoted(entry)}')
    frame, button, target = parts.groups()
    return TimedPress(int(frame), fields.word(button, "button", BUTTONS), target)


def _dump_table(table: AnyTable) -> dict[str, object]:
    saved: dict[str, object] = {}
    if table.rules:
        saved["rules"] = table.rules
    # With no "place", a table loads showing its practice hand if it has one, or else its own hand.
    can_omit_place = table.shows_own and not table.practice
    if not can_omit_place:
        saved["place"] = table.place
    for name in table.HANDS:
        hand = getattr(table, name)
        if hand:
            saved[name] = dump_hand(hand)
    for name in table.FIGURES:
        saved[name] = getattr(table, name)
    saved["statistics"] = table.statistics._asdict()
    if table.other_sets:
        saved["others"] = [_dump_table(other) for other in table.other_sets]
    return saved


def _load_table(fresh: AnyTable, game: str, value: object) -> AnyTable:
    """A game's table from its JSON. `fresh` is that table as a new player finds it."""
    names = (*fresh.HANDS, *fresh.FIGURES, "statistics", "rules", "place", "others")
    saved = fields.record(value, game, names)
    table = replace(fresh, rules=load_rules(fresh, saved) or fresh.rules)
    parts: dict[str, Any] = {}
    for name in saved.keys() & table.HANDS:
        parts[name] = load_hand(table, saved[name])
    for name in saved.keys() & table.FIGURES:
        parts[name] = fields.whole(saved[name], name)
    others = fields.items(saved.get("others", []), "others")
    usual_place = Place.PRACTICE if "practice" in saved else Place.OWN
    table = replace(
        table,
        **parts,
        place=load_place(saved.get("place", usual_place)),
        statistics=table.statistics._replace(**_load_statistics(table, saved)),
        other_sets=tuple(_load_table(fresh, game, other) for other in others),
    )
    _check_table(table, game)
    return table


def _load_statistics(table: AnyTable, saved: JsonObject) -> dict[str, object]:
    """A saved table's statistics, by name. Each is a whole number or a list of them."""
    defaults = table.statistics._asdict()
    given = fields.record(saved.get("statistics", {}), "statistics", defaults)
    loaded: dict[str, object] = {}
    for name, value in given.items():
        is_list = isinstance(defaults[name], tuple)
        loaded[name] = fields.wholes(value, name) if is_list else fields.whole(value, name)
    return loaded


def _check_table(table: AnyTable, game: str) -> None:
    """Raise Malformed if no play could have left a table like this."""
    sets = [each.rules for each in table.each_set]
    has_set_twice = len(set(sets)) < len(sets)
    is_nested = any(other.other_sets for other in table.other_sets)
    if has_set_twice or is_nested:
        raise Malformed(f"{game} must have one table for each rule set")
    if not table.shows_own and not table.has_hand:
        raise Malformed(f"{game} has no {table.place} hand to show")
    for place, hand in table.placed_hands:
        check_place(table, place, hand.deal, hand.day)
        if place is Place.OWN and hand.rules != table.rules:
            raise Malformed("an own hand must be under its table's rules")
