"""The save file: progress, settings, calendars, and the deals that are spent.

A deal is spent once it has been scored in the statistics, or its moves have been shown. A calendar
holds how each day's daily deal went. A hand's cost is what its errors lost, as its review found.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from retro.formats import fields, snapshot, upgrade
from retro.formats.settings import OPTIONS, Settings
from retro.machine.calendar import Calendar, Day
from retro.machine.state import Games, Progress
from retro.rules.cards import LAST_DEAL

VERSION = 3
SAVE_LIMIT = 16 * 2**20
Deals = Mapping[str, tuple[int, ...]]  # By game.


class Save(NamedTuple):
    progress: Progress
    settings: Settings
    scored: Deals = {}
    shown: Deals = {}  # By the solver, or in a friend's replay.
    calendars: Mapping[str, Calendar] = {}  # By game.
    costs: Mapping[str, tuple[int, ...]] = {}  # Of the recent hands, in points, by `costs_key`.
    uncosted: Deals = {}  # Counted, but with their cost still to be worked out.
    tried: Deals = {}  # As the daily, or as practice.
    levels: Mapping[str, int] = {}  # Of each game's puzzles.

    def spent(self, game: str) -> set[int]:
        """The deals that the player has scored, been shown or tried. Since they are known, they
        can never again be dealt as the own hand, only as a daily or practice."""
        return {*self.scored.get(game, ()), *self.shown.get(game, ()), *self.tried.get(game, ())}

    def calendar(self, game: str) -> Calendar:
        return self.calendars.get(game, {})


def costs_key(game: str, rules: str) -> str:
    """The key in `Save.costs` for a game, and for its rule set if it has one."""
    return f"{game}.{rules}" if rules else game


def write_save(save: Save) -> str:
    calendars = {game: _dump_calendar(calendar) for game, calendar in save.calendars.items()}
    return fields.encode(
        {
            "save": VERSION,
            "settings": save.settings._asdict(),
            "scored": save.scored,
            "shown": save.shown,
            "tried": save.tried,
            "calendars": calendars,
            "costs": save.costs,
            "uncosted": save.uncosted,
            "levels": save.levels,
            "progress": snapshot.dump(save.progress),
        }
    )


def read_save(games: Games, text: str) -> Save:
    """A save of this or any earlier format. Raises Malformed if the text is not one."""
    if len(text) > SAVE_LIMIT:
        raise fields.Malformed(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    value = fields.decode(text)
    version = fields.version(value, "save", VERSION)
    entry = fields.record(value, "the save", ("save", *Save._fields))
    settings = _load_settings(entry.get("settings"))
    scored = _load_deals(games, entry.get("scored"), "scored")
    shown = _load_deals(games, entry.get("shown", {}), "shown")
    progress = snapshot.load(games, entry.get("progress"))
    if version < upgrade.FIRST_WITH_PLACES:
        tables = progress.tables
        calendars = {
            game: upgrade.old_calendar(tables[game], scored.get(game, ())) for game in games
        }
    else:
        given = fields.record(entry.get("calendars", {}), "calendars", games)
        calendars = {game: _load_calendar(days) for game, days in given.items()}
    costs = _load_costs(games, entry.get("costs", {}))
    uncosted = _load_deals(games, entry.get("uncosted", {}), "uncosted")
    tried = _load_deals(games, entry.get("tried", {}), "tried")
    levels = fields.record(entry.get("levels", {}), "levels", games)
    return Save(
        progress=progress,
        settings=settings,
        scored=scored,
        shown=shown,
        calendars=calendars,
        costs=costs,
        uncosted=uncosted,
        tried=tried,
        levels={game: fields.whole(level, "a level") for game, level in levels.items()},
    )


def _load_settings(value: object) -> Settings:
    settings: dict[str, Any] = {}
    for name, given in fields.record(value, "settings", Settings._fields).items():
        if name in OPTIONS:
            settings[name] = fields.word(given, name, OPTIONS[name])
        else:
            settings[name] = fields.flag(given, name)
    return Settings(**settings)


def _load_deals(games: Games, value: object, kind: str) -> Deals:
    """Each game's list of deal numbers."""
    deals = {}
    for game, numbers in fields.record(value, kind, games).items():
        deals[game] = fields.wholes(numbers, f"each {kind} deal", 1, LAST_DEAL)
    return deals


def _load_costs(games: Games, value: object) -> dict[str, tuple[int, ...]]:
    """The costs of the recent hands, for each game and rule set."""
    keys = []
    for name, game in games.items():
        rule_sets = game.table.RULES or [""]  # "" stands for a game that has none.
        keys += [costs_key(name, rules) for rules in rule_sets]
    given = fields.record(value, "costs", keys)
    return {key: fields.wholes(costs, "a hand's cost") for key, costs in given.items()}


def _dump_calendar(calendar: Calendar) -> dict[str, Day]:
    """Each day is written as a list of its fields, since a calendar may hold years of them."""
    return {day.isoformat(): record for day, record in calendar.items()}


def _load_calendar(value: object) -> Calendar:
    if not isinstance(value, dict):
        raise fields.Malformed(f"a calendar must be a JSON object, not {fields.quoted(value)}")
    return {snapshot.load_day(day): _load_day_result(record) for day, record in value.items()}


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
