"""The save file: progress, settings, and the deals that are spent."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from retro.formats import fields, snapshot
from retro.formats.settings import OPTIONS, Settings
from retro.machine.state import Games, Progress
from retro.rules.cards import LAST_DEAL, Deal

VERSION = 2
SAVE_LIMIT = 16 * 2**20
Deals = Mapping[str, tuple[int, ...]]  # By game.


class Save(NamedTuple):
    progress: Progress
    settings: Settings
    scored: Deals = {}
    shown: Deals = {}  # By the solver.

    def is_spent(self, game: str, deal: Deal) -> bool:
        """Whether the deal can be only practice from now on."""
        return deal in self.scored.get(game, ()) or deal in self.shown.get(game, ())


def write_save(save: Save) -> str:
    parts = {"settings": save.settings._asdict(), "scored": save.scored, "shown": save.shown}
    return fields.encode({"save": VERSION, **parts, "progress": snapshot.dump(save.progress)})


def read_save(games: Games, text: str) -> Save:
    def deals(value: Any, what: str) -> Deals:
        lists = fields.record(value, what, games).items()
        return {g: fields.wholes(n, f"a {what} deal", 1, LAST_DEAL) for g, n in lists}

    if len(text) > SAVE_LIMIT:
        raise fields.Malformed(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    entry = fields.decode(text)
    fields.version(entry, "save", VERSION)
    fields.record(entry, "the save", ("save", *Save._fields))
    given = fields.record(entry.get("settings"), "settings", Settings._fields)
    settings: dict[str, Any] = {
        name: fields.word(value, name, OPTIONS[name])
        if name in OPTIONS
        else fields.flag(value, name)
        for name, value in given.items()
    }
    spent = deals(entry.get("scored"), "scored"), deals(entry.get("shown", {}), "shown")
    return Save(snapshot.load(games, entry.get("progress")), Settings(**settings), *spent)
