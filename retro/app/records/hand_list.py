"""The list of hands: a row for each of the last 200, and for every one that must stay (P6, P7)."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date

from retro.app.host import Host
from retro.app.records.storage import LISTING
from retro.formats import identity, list_entry
from retro.formats.fields import Malformed
from retro.formats.list_entry import Entry, Key
from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.save_content import Save
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.rules.cards import Deal
from retro.ui.game import Games
from retro.ui.shell.results import in_brief

RECENT_HANDS = 200
PRUNED_AT_ONCE = 10  # An import may leave far more than one frame could delete.
NO_TIME = 9999 * 10**10  # An order this high is no clock's, and nothing need follow it.


class HandList:
    """Reads the storage afresh at every call, since another copy of the game may change it."""

    def __init__(self, games: Games, host: Host, save: Callable[[], Save]) -> None:
        self._games = games
        self._host = host
        self._storage = host.storage
        self._storage.prunable_entries = self._prunable
        self._save = save
        self.waiting: list[Entry] = []  # Hands that the storage has not taken yet.

    def names(self) -> list[str]:
        """The names of all the entries, the newest first."""
        try:
            names = list_entry.newest_first(self._storage.entry_names())
        except OSError:
            return []
        by_hand: dict[str, str] = {}
        for name in names:  # A killed game may have left a row's last name beside its new one.
            by_hand.setdefault(list_entry.hand_in(name), name)
        return list(by_hand.values())

    def read(self, name: str) -> Entry | None:
        """The entry of this name, or None if it has gone or cannot be read."""
        with suppress(OSError, Malformed):
            text = self._storage.read_entry(name)
            if text is not None:
                return list_entry.read_stored(self._games, name, text)
        return None

    def find(self, key: Key) -> Entry | None:
        names = self._names_of(key)
        return self.read(names[0]) if names else None

    def of_deal(self, game: str, deal: Deal) -> list[Entry]:
        """Every listed hand of a deal, the newest first."""
        entries = map(self.read, self._names_of_deal(list_entry.game_and_deal(game, deal)))
        return [entry for entry in entries if entry and entry.deal == deal]

    def friends_try(self, played: PlayedHand) -> PlayedHand | None:
        """The best hand from a friend that this one can be set beside."""
        rivals = self._comparable(played)
        own = self._own_as_received(played) if rivals else set()
        rivals = [entry for entry in rivals if entry.id not in own]
        return self._first_whole(sorted(rivals, key=_merit, reverse=True))

    def best_try(self, friends: PlayedHand, in_play: Iterable[PlayedHand]) -> PlayedHand | None:
        """The player's best hand, listed or in play, that can be set beside a friend's. If theirs
        is a daily, the player's own daily comes before any practice."""
        begun = [
            each for each in in_play if each.hand.moves and each.hand.deal == friends.hand.deal
        ]
        unlisted = [self.entry_for(played, None) for played in begun]
        tries = self._comparable(friends, also=unlisted)
        dailies = [entry for entry in tries if entry.day and entry.day == friends.hand.day]
        return self._first_whole(sorted(dailies or tries, key=_merit, reverse=True))

    def own_hand(self, game: str, deal: Deal) -> AnyHand | None:
        """The latest hand of a deal that was played as the player's own."""
        mine = [entry for entry in self.of_deal(game, deal) if not entry.from_friend]
        played = self._first_whole([entry for entry in mine if entry.place is Place.OWN])
        return played.hand if played else None

    def unfinished_daily(self, game: str, day: date, rules: str) -> PlayedHand | None:
        """The player's latest unfinished try at a day's daily. Empty `rules` match any set."""
        entries = self.of_deal(game, self._games[game].table.daily_deal(day))
        tries = [entry for entry in entries if entry.day == day and not entry.from_friend]
        unfinished = [entry for entry in tries if not entry.over and rules in ("", entry.rules)]
        return self._first_whole(unfinished)

    def entry_for(self, played: PlayedHand, day: date | None) -> Entry:
        """A hand's entry, dated by the day of its last move. If that is not known, it takes the
        date and the order of any row that the hand has."""
        result = in_brief(self._games[played.game], played.hand)
        row = None if day else self.find(list_entry.key_of(played))
        if row:
            return list_entry.entry_of(played, row.order, row.played_on, result)
        day = day or played.hand.day or self._host.today()
        return list_entry.entry_of(played, self._next_order(), day, result)

    def write(self, entry: Entry) -> None:
        """Write a hand's row. If the storage fails, the player is told, and `flush` tries again."""
        self.waiting.append(entry)
        self.flush()

    def flush(self) -> None:
        """Store the hands that are waiting."""
        if not self.waiting:
            return
        with self._storage.attempt(LISTING):
            while self.waiting:
                self.store(self.waiting[0])
                del self.waiting[0]

    def store(self, entry: Entry) -> None:
        """Write a hand's row in place. A new row prunes the oldest. May raise OSError."""
        earlier = self._names_of(entry.key)
        entry = entry._replace(kept=entry.kept or any(map(list_entry.is_kept, earlier)))
        self._storage.write_entry(entry.name, list_entry.write(entry))
        too_old = [] if earlier else self._prunable(sparing=RECENT_HANDS)
        for name in {*earlier, *too_old[-PRUNED_AT_ONCE:]} - {entry.name}:
            self._storage.delete_entry(name)

    def delete(self, key: Key) -> None:
        """Take a hand off the list, whether or not it is kept. May raise OSError."""
        for name in self._names_of(key):
            self._storage.delete_entry(name)

    def _prunable(self, sparing: int = 0) -> list[str]:
        """The rows that may go (P7), the newest first, apart from so many of the latest hands."""
        save = self._save()
        on_a_table = {list_entry.key_of(played) for played in on_tables(save.progress).values()}
        open_dailies = set()
        for game, calendar in save.calendars.items():
            table = self._games[game].table
            days = [day for day, record in calendar.items() if record.tries and not record.over]
            open_dailies |= {list_entry.game_and_deal(game, table.daily_deal(day)) for day in days}
        unkept = [name for name in self.names() if not list_entry.is_kept(name)]
        keys = {name: list_entry.key_in(name) for name in unkept[sparing:]}
        return [
            name
            for name, key in keys.items()
            if key not in on_a_table and key.game_and_deal not in open_dailies
        ]

    def _comparable(self, played: PlayedHand, also: Iterable[Entry] = ()) -> list[Entry]:
        """The other player's hands of this one's deal and rules or, failing those, of its day."""
        hand = played.hand
        entries = [*also, *self.of_deal(played.game, hand.deal)]
        of_the_deal = [
            each for each in entries if (each.game, each.deal) == (played.game, hand.deal)
        ]
        others = [entry for entry in of_the_deal if entry.from_friend != played.from_friend]
        same_rules = [entry for entry in others if entry.rules == hand.rules]
        return same_rules or [entry for entry in others if hand.day and entry.day == hand.day]

    def _own_as_received(self, played: PlayedHand) -> set[int]:
        """The identities that the player's hands of this deal get if they are sent to another of
        the player's devices, which takes them for a friend's."""
        hands = [played.hand]
        for entry in self.of_deal(played.game, played.hand.deal):
            with suppress(Malformed):
                if not entry.from_friend:
                    hands.append(entry.replayed(self._games).hand)
        return set(map(identity.as_a_friends, hands))

    def _first_whole(self, entries: list[Entry]) -> PlayedHand | None:
        """The first of these hands that is not damaged."""
        for entry in entries:
            with suppress(Malformed):
                return entry.replayed(self._games)
        return None

    def _names_of_deal(self, game_and_deal: str) -> list[str]:
        """The names of a deal's entries, the newest first."""
        try:
            names = self._storage.entry_names()
        except OSError:
            return []
        return list_entry.newest_first(
            name for name in names if list_entry.is_of(name, game_and_deal)
        )

    def _names_of(self, key: Key) -> list[str]:
        return [
            name
            for name in self._names_of_deal(key.game_and_deal)
            if list_entry.key_in(name) == key
        ]

    def _next_order(self) -> int:
        """A new row's order: the time now, or one more than the newest's if that is later."""
        stored = (list_entry.order_of(name) for name in self.names())
        newest = next((order for order in stored if order < NO_TIME), 0)
        waiting = [entry.order + 1 for entry in self.waiting]
        return max(order_at(self._host.stamp()), newest + 1, *waiting)


class Rows(Mapping[Key, Entry]):
    """The list as it stands, by hand. A row is read only when it is asked for."""

    def __init__(self, hand_list: HandList) -> None:
        self._list = hand_list
        self.names = {list_entry.key_in(name): name for name in hand_list.names()}

    def __getitem__(self, key: Key) -> Entry:
        entry = self._list.read(self.names[key])
        if entry is None:
            raise KeyError(key)
        return entry

    def __iter__(self) -> Iterator[Key]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def _merit(entry: Entry) -> tuple[int, bool, bool, int]:
    return entry.score, entry.over, not entry.hinted, -len(entry.presses)


def order_at(stamp: str) -> int:
    """A time such as 2027-01-31-184502, as the number that its digits make."""
    return int(re.sub(r"\D", "", stamp))
