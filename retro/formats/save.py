"""The save, to and from JSON. docs/formats.md describes it."""

from contextlib import suppress
from datetime import date
from typing import Any

from retro.formats import fields, snapshot, upgrade
from retro.formats.save_content import Deals, HabitCosts, Save, costs_key
from retro.formats.settings import OPTIONS, Settings
from retro.machine.calendar import Calendar, Day
from retro.machine.state import Games
from retro.rules.cards import LAST_DEAL

VERSION = 4
SAVE_LIMIT = 16 * 2**20
DEAL_LISTS = {  # Each one's name in the file, and in a Save.
    "scored": "scored",
    "shown": "revealed",
    "tried": "tried",
    "rehearsed": "rehearsed",
    "uncosted": "uncosted",
}
NAMES = (
    "save",
    "settings",
    *DEAL_LISTS,
    "calendars",
    "costs",
    "habits",
    "levels",
    "unlisted",
    "progress",
)


def write_save(save: Save) -> str:
    calendars = {game: _dump_calendar(calendar) for game, calendar in save.calendars.items()}
    unlisted = {hand_id: day and day.isoformat() for hand_id, day in save.unlisted.items()}
    return fields.encode(
        {
            "save": VERSION,
            "settings": save.settings._asdict(),
            **{name: getattr(save, field) for name, field in DEAL_LISTS.items()},
            "calendars": calendars,
            "costs": save.costs,
            "habits": save.habits,
            "levels": save.levels,
            "unlisted": unlisted,
            "progress": snapshot.dump(save.progress),
        }
    )


def read_save(games: Games, text: str) -> Save:
    """A save of this or any earlier format. Raises Malformed if the text is not one."""
    return load_save(games, decode_save(text))


def decode_save(text: str) -> object:
    if len(text) > SAVE_LIMIT:
        raise fields.Malformed(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    return fields.decode(text)


def load_save(games: Games, value: object) -> Save:
    version = fields.version(value, "save", VERSION)
    # An export is a save too. Its hands are for Import.
    entry = fields.record(value, "the save", (*NAMES, "hands"))
    settings = _load_settings(entry.get("settings"))
    deals: dict[str, Any] = {
        field: _load_deals(games, entry, name) for name, field in DEAL_LISTS.items()
    }
    calendars = fields.record(entry.get("calendars", {}), "calendars", games)
    costs = fields.record(entry.get("costs", {}), "costs", _costs_keys(games))
    habits = fields.record(entry.get("habits", {}), "habits", _costs_keys(games))
    levels = fields.record(entry.get("levels", {}), "levels", games)
    save = Save(
        progress=snapshot.load(games, entry.get("progress")),
        settings=settings,
        calendars={game: _load_calendar(days) for game, days in calendars.items()},
        costs={key: fields.wholes(each, "a hand's cost") for key, each in costs.items()},
        habits={key: _load_habits(each) for key, each in habits.items()},
        levels={game: fields.whole(level, "a level") for game, level in levels.items()},
        unlisted=_load_unlisted(entry.get("unlisted", {})),
        **deals,
    )
    return upgrade.upgraded_save(save, version)


def _load_settings(value: object) -> Settings:
    """The settings that can be read. No setting is worth refusing a whole save for."""
    settings: dict[str, Any] = {}
    for name, given in fields.mapping(value, "settings").items():
        with suppress(fields.Malformed):
            if name in OPTIONS:
                settings[name] = fields.word(given, name, OPTIONS[name])
            elif name in Settings._fields:
                settings[name] = fields.flag(given, name)
    return Settings(**settings)


def _load_deals(games: Games, save: snapshot.JsonObject, kind: str) -> Deals:
    """Each game's list of deal numbers. Every save has had the scored ones."""
    value = save.get(kind) if kind == "scored" else save.get(kind, {})
    deals = {}
    for game, numbers in fields.record(value, kind, games).items():
        deals[game] = fields.wholes(numbers, f"each {kind} deal", 1, LAST_DEAL)
    return deals


def _costs_keys(games: Games) -> list[str]:
    keys = []
    for name, game in games.items():
        rule_sets = game.table.RULES or [""]  # "" stands for a game that has none.
        keys += [costs_key(name, rules) for rules in rule_sets]
    return keys


def _load_habits(value: object) -> tuple[HabitCosts, ...]:
    hands = []
    for hand in fields.items(value, "habits"):
        costs = fields.mapping(hand, "a hand's habits")
        hands.append({habit: fields.whole(cost, "a habit's cost") for habit, cost in costs.items()})
    return tuple(hands)


def _load_unlisted(value: object) -> dict[int, date | None]:
    unlisted = {}
    for hand_id, day in fields.mapping(value, "unlisted").items():
        unlisted[fields.whole(hand_id, "id")] = None if day is None else snapshot.load_day(day)
    return unlisted


def _dump_calendar(calendar: Calendar) -> dict[str, Day]:
    """Each day is written as a list of its fields, since a calendar may hold years of them."""
    return {day.isoformat(): record for day, record in calendar.items()}


def _load_calendar(value: object) -> Calendar:
    days = fields.mapping(value, "a calendar")
    return {snapshot.load_day(day): _load_day_result(record) for day, record in days.items()}


def _load_day_result(value: object) -> Day:
    parts = fields.items(value, "a day's result")
    if len(parts) != len(Day._fields):
        raise fields.Malformed(f"a day's result must list {', '.join(Day._fields)}")
    tries, score, over, hinted, on_time = parts
    return Day(
        tries=fields.whole(tries, "tries"),
        score=None if score is None else fields.whole(score, "score"),
        over=fields.flag(over, "over"),
        hinted=fields.flag(hinted, "hinted"),
        on_time=fields.flag(on_time, "on_time"),
    )
