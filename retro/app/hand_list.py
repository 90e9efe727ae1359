"""The list of hands: the last 200 that were played, and all that the player has kept.

Each hand is stored as one entry, whose name starts with its order: a time, as a number. An entry
that is marked as kept is never pruned. A hand is played in one of three places: as the player's
own, as the daily, or as practice. Kept files are another thing: whole recordings, from which the
hands of older versions are listed.
"""

import json
import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from retro.app.host import Host
from retro.app.storage import LISTING
from retro.formats import fields, listed
from retro.formats.fields import Malformed
from retro.formats.listed import Entry
from retro.formats.played import PlayedHand
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.rules.cards import Deal
from retro.ui.game import Games
from retro.ui.shell.hands import in_brief

RECENT_HANDS = 200
SEEN_FILES = "seen-files"  # Stored beside the entries: the kept files that have been gone through.


class Listed(NamedTuple):
    """An entry, and the name that it is stored under."""

    name: str
    entry: Entry


class HandList:
    """Reads the storage afresh at every call, since another copy of the game may change it."""

    def __init__(self, games: Games, host: Host) -> None:
        self._games = games
        self._host = host
        self._storage = host.storage
        self.waiting: list[Entry] = []  # Hands that the storage has not taken yet.

    def names(self) -> list[str]:
        """The names of all the entries, the newest first."""
        try:
            return listed.newest_first(self._storage.entry_names())
        except OSError:
            return []

    def read(self, name: str) -> Entry | None:
        """The entry of this name, or None if it has gone or cannot be read."""
        with suppress(OSError, Malformed):
            text = self._storage.read_entry(name)
            if text is not None:
                return listed.read(self._games, text)
        return None

    def find(self, played: PlayedHand) -> Listed | None:
        """The entry that holds this hand just as it stands, if there is one."""
        entry = self._entry(played, self._host.today())
        others = self._of_deal(entry.game, entry.deal)
        # An entry with more presses would be this hand played on, and not as it stands.
        same_length = [other for other in others if len(other.entry.presses) == len(entry.presses)]
        return _entry_holding(entry, same_length)

    def kept_in_any_state(self, played: PlayedHand) -> bool:
        """Whether this hand is kept, even if it has been played on since."""
        entry = self._entry(played, self._host.today())
        if not played.hand.moves:  # It would match the start of every hand of its deal.
            return False
        for name, other in self._of_deal(entry.game, entry.deal):
            is_same_or_later_state = listed.leads_to(earlier=entry, later=other)
            is_earlier_state = _is_outgrown(other, by=entry)
            if listed.is_kept(name) and (is_same_or_later_state or is_earlier_state):
                return True
        return False

    def friends_try(self, played: PlayedHand) -> PlayedHand | None:
        """The latest hand from a friend that has this hand's deal and rules."""
        for _, entry in self._of_deal(played.game, played.hand.deal):
            if entry.from_friend and entry.rules == played.hand.rules:
                with suppress(Malformed):
                    return entry.replayed(self._games)
        return None

    def finished_try(self, played: PlayedHand) -> AnyHand | None:
        """The player's first finished hand that has this hand's deal and rules, if any."""
        for _, entry in reversed(self._of_deal(played.game, played.hand.deal)):
            if entry.over and not entry.from_friend and entry.rules == played.hand.rules:
                with suppress(Malformed):
                    return entry.replayed(self._games).hand
        return None

    def own_hand(self, game: str, deal: Deal) -> AnyHand | None:
        """The latest listed hand of a deal that was played as the player's own, if any."""
        for _, entry in self._of_deal(game, deal):
            if entry.place is Place.OWN and not entry.from_friend:
                with suppress(Malformed):
                    return entry.replayed(self._games).hand
        return None

    def unfinished_daily(self, game: str, day: date, rules: str) -> PlayedHand | None:
        """The player's latest unfinished try at a day's daily. Empty `rules` match any set."""
        for _, entry in self._of_deal(game, self._games[game].table.daily_deal(day)):
            is_own_try = entry.day == day and not entry.from_friend
            if is_own_try and not entry.over and rules in ("", entry.rules):
                with suppress(Malformed):
                    return entry.replayed(self._games)
        return None

    def add(self, played: PlayedHand) -> None:
        """List a hand. If the storage fails, the player is told, and `flush` tries again."""
        self.waiting.append(self._entry(played, self._host.today()))
        self.flush()

    def flush(self) -> None:
        """Store the hands that are waiting."""
        if not self.waiting:
            return
        with self._storage.attempt(LISTING):
            while self.waiting:
                self._store(self.waiting[0], self._next_order(), keep=False)
                del self.waiting[0]

    def keep(self, played: PlayedHand) -> None:
        """List a hand so that it is never pruned. May raise OSError."""
        self._store(self._entry(played, self._host.today()), self._next_order(), keep=True)

    def keep_old(self, played: PlayedHand, stamp: str) -> None:
        """List a hand as kept, as if played at `stamp` (YYYY-MM-DD-HHMMSS). May raise OSError."""
        iso_day, _, _time = stamp.rpartition("-")
        day = date.fromisoformat(iso_day)
        taken = {listed.order_of(name) for name in self.names()}
        order = _order_at(stamp)
        while order in taken:
            order += 1
        self._store(self._entry(played, day), order, keep=True)

    def delete(self, name: str) -> None:
        """Take an entry off the list, whether or not it is kept. May raise OSError."""
        self._storage.delete_entry(name)

    def unseen_files(self) -> list[str]:
        """The kept files that have not yet been gone through for hands to list."""
        try:
            return sorted(set(self._storage.kept_names()) - self._seen_files())
        except OSError:
            return []

    def mark_seen(self, file: str) -> None:
        """Note that a kept file's hands are listed, so that none comes back once it is deleted."""
        seen = sorted({*self._seen_files(), file})
        self._storage.write_entry(SEEN_FILES, fields.encode(seen))

    def _seen_files(self) -> set[str]:
        """The names of the kept files whose hands have been listed already."""
        try:
            return set(json.loads(self._storage.read_entry(SEEN_FILES) or "[]"))
        except (ValueError, TypeError):
            return set()  # It is damaged, and going through the files again does no harm.

    def _entry(self, played: PlayedHand, day: date) -> Entry:
        return listed.entry_of(played, day, in_brief(self._games[played.game], played.hand))

    def _of_deal(self, game: str, deal: Deal) -> list[Listed]:
        """Every listed hand of a deal, the newest first."""
        ending = listed.deal_part(game, deal)
        found = []
        for name in self.names():
            if name.endswith((ending, ending + listed.KEPT)):
                entry = self.read(name)
                if entry and entry.deal == deal:
                    found.append(Listed(name, entry))
        return found

    def _next_order(self) -> int:
        """A new entry's order: the time now, or one more than the newest's if that is later."""
        now = _order_at(self._host.stamp())
        names = self.names()
        return max(now, listed.order_of(names[0]) + 1) if names else now

    def _store(self, entry: Entry, order: int, keep: bool) -> None:
        """Store an entry in place of the hand's earlier states, and prune the oldest entries.

        If the list holds the hand already, that entry stays, and is marked as kept if `keep` is
        set.
        """
        others = self._of_deal(entry.game, entry.deal)
        holder = _entry_holding(entry, others)
        if holder:
            if keep:
                self._mark_kept(holder)
            return
        outgrown = [name for name, other in others if _is_outgrown(other, by=entry)]
        kept = keep or any(listed.is_kept(name) for name in outgrown)
        self._storage.write_entry(listed.name_for(entry, order, kept), listed.write(entry))
        for name in outgrown:
            self.delete(name)
        for name in listed.not_kept(self.names())[RECENT_HANDS:]:
            self.delete(name)

    def _mark_kept(self, stored: Listed) -> None:
        """Rename an entry as kept. The new name is written first, so it is never off the list."""
        if not listed.is_kept(stored.name):
            self._storage.write_entry(stored.name + listed.KEPT, listed.write(stored.entry))
            self.delete(stored.name)


def _entry_holding(entry: Entry, others: list[Listed]) -> Listed | None:
    """The first of the others that holds `entry`'s hand already, as it is or played on."""
    for other in others:
        if _is_covered(entry, by=other.entry):
            return other
    return None


def _is_outgrown(entry: Entry, *, by: Entry) -> bool:
    """Whether `entry` is an unfinished hand that can leave the list, since `by` continues it."""
    is_same_player = entry.from_friend == by.from_friend
    return is_same_player and not entry.over and _is_covered(entry, by=by)


def _is_covered(entry: Entry, *, by: Entry) -> bool:
    """Whether `by` is the same hand as `entry`, as it is or played on, and can stand in for it."""
    if _is_own_daily(entry) and not _is_own_daily(by):
        return False  # The player's daily needs an entry of its own, to be resumed as the daily.
    return listed.leads_to(earlier=entry, later=by)


def _is_own_daily(entry: Entry) -> bool:
    return entry.place is Place.DAILY and not entry.from_friend


def _order_at(stamp: str) -> int:
    """A time such as 2027-01-31-184502, as the number that its digits make."""
    return int(re.sub(r"\D", "", stamp))
