"""The save file: progress, settings, and the deals that have been scored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from retro.machine.state import GAMES, Progress
from retro.recording import fields, snapshot
from retro.shell.settings import OPTIONS, Settings

VERSION = 2
SAVE_LIMIT = 16 * 2**20


class Save(NamedTuple):
    progress: Progress = Progress()
    settings: Settings = Settings()
    scored: Mapping[str, tuple[int, ...]] = dict.fromkeys(GAMES, ())
    shown: Mapping[str, tuple[int, ...]] = dict.fromkeys(GAMES, ())  # By the solver.

    def is_spent(self, game: str, deal: int) -> bool:
        """Whether the deal can be only practice from now on."""
        return deal in self.scored[game] or deal in self.shown[game]


def write_save(save: Save) -> str:
    parts = {"settings": save.settings._asdict(), "scored": save.scored, "shown": save.shown}
    return fields.encode({"save": VERSION, **parts, "progress": snapshot.dump(save.progress)})


def read_save(text: str) -> Save:
    if len(text) > SAVE_LIMIT:
        raise fields.Malformed(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    entry = fields.decode(text)
    fields.version(entry, "save", VERSION)
    fields.record(entry, "the save", ("save", *Save._fields))
    settings: dict[str, Any] = {
        name: fields.word(value, name, OPTIONS[name])
        if name in OPTIONS
        else fields.flag(value, name)
        for name, value in fields.record(
            entry.get("settings"), "settings", Settings._fields
        ).items()
    }
    return Save(
        snapshot.load(entry.get("progress")),
        Settings(**settings),
        _read_deals(entry.get("scored"), "scored"),
        _read_deals(entry.get("shown", {}), "shown"),
    )


def _read_deals(value: Any, what: str) -> dict[str, tuple[int, ...]]:
    deals = fields.record(value, what, GAMES)
    return {
        game: tuple(map(snapshot.deal_number, fields.items(deals.get(game, []), what)))
        for game in GAMES
    }
