"""Brings the hands that earlier releases stored into the list.

Those hands had no identity, so here alone a hand is known by its presses.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise

from retro.app.records.hand_list import HandList, order_at
from retro.app.records.storage import Storage
from retro.formats import fields, identity, list_entry, snapshot, upgrade
from retro.formats.fields import Malformed
from retro.formats.list_entry import Entry
from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.recording import VERSION
from retro.formats.save_content import Save
from retro.formats.tape_hands import hands_in
from retro.machine.hand import TimedPress
from retro.ui.game import Games

SEEN_FILES = "seen-files"  # Stored beside the entries: the kept files that have been gone through.
RECEIVED = "received-"  # How 1.1 named a friend's recording when it kept it.


def adopt_rows(hand_list: HandList, save: Save) -> None:
    """Give each hand of an old save the row that it had. May raise OSError."""
    for hand_id, played in on_tables(save.progress).items():
        is_from_old_save = hand_id in save.unlisted and save.unlisted[hand_id] is None
        if not is_from_old_save or hand_list.find(list_entry.key_of(played)):
            continue
        entry = hand_list.entry_for(played, None)
        rows = hand_list.of_deal(played.game, played.hand.deal)
        row = next((row for row in rows if not row.from_friend and row.leads_to(entry)), None)
        if row:
            hand_list.store(row._replace(id=hand_id))
            hand_list.delete(row.key)


def row_of(hand_list: HandList, played: PlayedHand) -> Entry | None:
    """The row of a hand from a recording that gives no identities, if it has one."""
    pace = _pace(list(played.hand.presses()))
    for row in hand_list.of_deal(played.game, played.hand.deal):
        with suppress(Malformed):
            listed_pace = _pace([snapshot.load_press(press) for press in row.presses])
            if row.rules == played.hand.rules and listed_pace == pace:
                return row
    return None


def _pace(presses: list[TimedPress]) -> list[TimedPress]:
    """Each press with the frames since the last. Sharing a hand gave each a frame of its own."""
    pairs = pairwise([TimedPress(0, "", ""), *presses])
    return [press._replace(frame=max(1, press.frame - last.frame)) for last, press in pairs]


def listing_kept_recordings(games: Games, storage: Storage, hand_list: HandList) -> Iterator[bool]:
    """List the hands in the recordings that 1.0 or 1.1 kept, once. At each pause, yields whether
    a row has been added. May raise OSError."""
    seen = _seen_files(storage)
    for name in sorted(set(storage.kept_names()) - seen):
        if _is_old_recording(storage, name):
            for _ in _listing_hands(games, storage, hand_list, name):
                yield False
            yield True
        seen.add(name)  # So that none of its hands comes back once it is deleted.
        storage.write_entry(SEEN_FILES, fields.encode(sorted(seen)))
        yield False


def _seen_files(storage: Storage) -> set[str]:
    """If the note is damaged, going through the files again does no harm."""
    with suppress(ValueError, RecursionError):
        names = fields.items(json.loads(storage.read_entry(SEEN_FILES) or "[]"), SEEN_FILES)
        return {name for name in names if isinstance(name, str)}
    return set()


def _is_old_recording(storage: Storage, name: str) -> bool:
    lines = (line for line in storage.lines(name) if line.strip())
    try:
        header = fields.decode(next(lines, ""))
        return fields.version(header, "retro", VERSION) < upgrade.FIRST_WITH_PLACES
    except Malformed:
        return False


def _listing_hands(
    games: Games, storage: Storage, hand_list: HandList, name: str
) -> Iterator[None]:
    """Add each hand of a recording to the list as kept, dated when the file was written."""
    found = yield from hands_in(games, storage.lines(name))
    stamp = storage.time_kept(name)
    day = date.fromisoformat(stamp.rpartition("-")[0])
    for number, played in enumerate(found.hands if found else []):
        entry = row_of(hand_list, played)
        if not entry:
            entry = hand_list.entry_for(played._replace(from_friend=name.startswith(RECEIVED)), day)
            hand_id = identity.derived(entry.rules, entry.presses)
            entry = entry._replace(id=hand_id, order=order_at(stamp) + number)
        hand_list.store(entry._replace(kept=True))
        yield
