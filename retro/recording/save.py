"""The save file: progress, settings, and the deals that have been scored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from retro.machine.state import GAMES, Progress
from retro.recording import fields, snapshot
from retro.shell.settings import OPTIONS, Settings

VERSION = 1
SAVE_LIMIT = 16 * 2**20


class Save(NamedTuple):
    progress: Progress = Progress()
    settings: Settings = Settings()
    scored: Mapping[str, tuple[int, ...]] = dict.fromkeys(GAMES, ())


def write_save(save: Save) -> str:
    parts = {"settings": save.settings._asdict(), "scored": save.scored}
    return fields.encode({"save": VERSION, **parts, "progress": snapshot.dump(save.progress)})


def read_save(text: str) -> Save:
    if len(text) > SAVE_LIMIT:
        raise fields.Malformed(f"it is over the limit of {SAVE_LIMIT >> 20} MB")
    entry = fields.decode(text)
    fields.version(entry, "save", VERSION)
    fields.record(entry, "the save", ("save", *Save._fields))
    scored = fields.record(entry.get("scored"), "scored", GAMES)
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
        {
            game: tuple(map(snapshot.deal_number, fields.items(scored.get(game, []), "scored")))
            for game in GAMES
        },
    )
