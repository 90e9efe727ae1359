"""An export: the save's JSON object, with the whole list of hands in it as `hands`.

It may be many megabytes long, so it is written and read a hand at a time.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from retro.formats import fields, list_entry, snapshot
from retro.formats.fields import Malformed
from retro.formats.list_entry import Entry, Key
from retro.formats.save import decode_save, load_save, write_save
from retro.formats.save_content import Save
from retro.machine.state import Games
from retro.solver.answer import Sliced

_HANDS = re.compile(r'"hands"\s*:\s*\[', re.IGNORECASE)
_ENTRY = re.compile(r"\s*(\{(?:[^{}]++|\{[^{}]*+\})*+\})\s*,?")  # An object, with its hand in it.
_END = re.compile(r"\s*\]")


class Profile(NamedTuple):
    """All that a player has."""

    save: Save
    entries: Mapping[Key, Entry]


def export_lines(save: Save, entries: Iterable[Entry]) -> Iterator[str]:
    yield write_save(save).removesuffix("}\n") + ',"hands":['
    separator = "\n"
    for entry in entries:
        yield separator + list_entry.write(entry).rstrip()
        separator = ",\n"
    yield "\n]}\n"


def read_export(games: Games, text: str) -> Sliced[Profile]:
    """The profile in an export, or in a bare save. May raise Malformed."""
    save_text, entry_texts = yield from _split(text)
    value = decode_save(save_text)
    named = fields.mapping(value, "the save")
    fields.items(named.get("hands", []), "hands")
    snapshot.check_lengths(named.get("progress"))
    yield
    save = load_save(games, value)
    entries = {}
    for number, entry_text in enumerate(entry_texts, 1):
        yield
        try:
            entry = list_entry.read(games, entry_text)
        except Malformed as fault:
            raise Malformed(f"hand {number}: {fault}") from None
        while entry.key in entries:  # Two rows never become one.
            entry = entry._replace(id=entry.id + number)
        entries[entry.key] = entry
    return Profile(save, entries)


def _split(text: str) -> Sliced[tuple[str, list[str]]]:
    """The text with its list of hands emptied, and the text of each of those."""
    hands = _HANDS.search(text)
    if not hands:
        return text, []
    entries: list[str] = []
    at = hands.end()
    while not _END.match(text, at):
        entry = _ENTRY.match(text, at)
        if not entry:
            raise Malformed(f"hand {len(entries) + 1} is cut short, or is not a listed hand")
        entries.append(entry[1])
        at = entry.end()
        yield
    return text[: hands.end()] + text[at:], entries
