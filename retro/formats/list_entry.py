"""An entry in the list of hands: its name and its text.

Each entry is stored by itself, so two copies of the game never write over each other's. Its name
says enough to sort, prune and find it, so only the entries that are looked at are ever read.
"""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from retro.formats import fields, identity, snapshot
from retro.formats.played_hand import PlayedHand
from retro.machine.state import Games
from retro.machine.table import Place
from retro.rules.cards import Deal

VERSION = 2
KEPT = "-kept"
ORDER_DIGITS = 14
LAST_ORDER = 10**ORDER_DIGITS - 1
_NAME = re.compile(r"([0-9]{14})-(?:([0-9]{1,12})-)?([a-z]+-\w+)(-kept)?")  # ORDER-ID-GAME-DEAL
FIELDS = (
    *("listed", "order", "kept", "game", "place", "played"),
    *("friend", "over", "score", "result", "hand"),
)


class Key(NamedTuple):
    """What finds a hand's entry."""

    id: int
    game_and_deal: str


class Entry(NamedTuple):
    """A listed hand. All that a row of the list shows can be had without playing it again."""

    id: int
    order: int  # It sorts the list: a time as YYYYMMDDHHMMSS, raised if need be.
    kept: bool
    game: str
    deal: Deal
    rules: str
    day: date | None  # A daily's date.
    place: Place  # Where it was played.
    played_on: date  # When its last move was made.
    from_friend: bool
    over: bool
    score: int
    result: str
    hinted: bool
    presses: list[object]  # As text. They are checked when they are played.
    saved: Mapping[str, object]  # The rest of the hand, as a save holds it.

    @property
    def key(self) -> Key:
        return Key(self.id, game_and_deal(self.game, self.deal))

    @property
    def name(self) -> str:
        """The name to store it under, such as 20270131184502-ID-GAME-DEAL-kept."""
        name = f"{self.order:0{ORDER_DIGITS}}-{self.id}-{self.key.game_and_deal}"
        return name + KEPT if self.kept else name

    @property
    def hand(self) -> dict[str, object]:
        """The hand, as a save holds it."""
        return {**self.saved, "id": self.id, "hinted": self.hinted, "presses": self.presses}

    def replayed(self, games: Games) -> PlayedHand:
        """Play the hand again from its deal. May raise Malformed."""
        hand = snapshot.load_hand(games[self.game].table, self.hand)
        return PlayedHand(self.game, hand, self.place, self.from_friend)

    def leads_to(self, later: "Entry") -> bool:
        """Whether the other has come the same way, and is at this point or further on."""
        if (self.deal, self.rules, self.place) != (later.deal, later.rules, later.place):
            return False
        return self.presses == later.presses[: len(self.presses)]


def entry_of(played: PlayedHand, order: int, day: date, result: str) -> Entry:
    """The entry for a hand that was played on a day, with its result in a few words."""
    hand = played.hand
    return Entry(
        id=hand.id,
        order=order,
        kept=False,
        game=played.game,
        deal=hand.deal,
        rules=hand.rules,
        day=hand.day,
        place=played.place,
        played_on=day,
        from_friend=played.from_friend,
        over=hand.over,
        score=hand.score,
        result=result,
        hinted=hand.hinted,
        presses=[press.text for press in hand.presses()],  # Unlike the log, fit for practice.
        saved=_rest_of(snapshot.dump_hand(hand)),
    )


def write(entry: Entry) -> str:
    return fields.encode(
        {
            "listed": VERSION,
            "order": entry.order,
            "kept": entry.kept,
            "game": entry.game,
            "place": entry.place,
            "played": entry.played_on.isoformat(),
            "friend": entry.from_friend,
            "over": entry.over,
            "score": entry.score,
            "result": entry.result,
            "hand": entry.hand,
        }
    )


def read(games: Games, text: str) -> Entry:
    """The entry that a text holds. May raise Malformed."""
    value = fields.decode(text)
    fields.version(value, "listed", VERSION)
    given = fields.record(value, "a listed hand", FIELDS)
    game = fields.word(given.get("game"), "game", games)
    table = games[game].table
    saved = fields.record(given.get("hand"), "a hand", snapshot.HAND_NAMES)
    presses = snapshot.presses_within_limit(saved.get("presses"))
    entry = Entry(
        id=snapshot.load_id(saved) or identity.chosen_by(identity.derived(saved)),
        order=fields.whole(given.get("order", 0), "order", 0, LAST_ORDER),
        kept=fields.flag(given.get("kept", False), "kept"),
        game=game,
        deal=snapshot.load_deal(table, saved),
        rules=snapshot.load_rules(table, saved),
        day=snapshot.load_day(saved["day"]) if "day" in saved else None,
        place=snapshot.load_place(given.get("place")),
        played_on=snapshot.load_day(given.get("played")),
        from_friend=fields.flag(given.get("friend"), "friend"),
        over=fields.flag(given.get("over"), "over"),
        score=fields.whole(given.get("score"), "score"),
        result=fields.text(given.get("result"), "result"),
        hinted=fields.flag(saved.get("hinted"), "hinted"),
        presses=presses,
        saved=_rest_of(saved),
    )
    snapshot.check_place(table, entry.place, entry.deal, entry.day)
    return entry


def read_stored(games: Games, name: str, text: str) -> Entry:
    """The entry that is stored under a name, which has the last word on what it says."""
    entry = read(games, text)
    return entry._replace(id=key_in(name).id, order=order_of(name), kept=is_kept(name))


def _rest_of(hand: Mapping[str, object]) -> dict[str, object]:
    return {name: hand[name] for name in hand if name not in ("id", "hinted", "presses")}


def game_and_deal(game: str, deal: Deal) -> str:
    """The GAME-DEAL part of an entry's name. For a deal file, DEAL is "file"."""
    return f"{game}-{deal if isinstance(deal, int) else 'file'}"


def key_of(played: PlayedHand) -> Key:
    return Key(played.hand.id, game_and_deal(played.game, played.hand.deal))


def key_in(name: str) -> Key:
    """The key in an entry's name. One of version 1 has no identity, and is known by its order."""
    parts = _NAME.fullmatch(name)
    assert parts, "it is no entry's name"
    order, digits, game_and_deal, _ = parts.groups()
    if digits:
        return Key(int(digits), game_and_deal)
    return Key(identity.chosen_by(int(order)), game_and_deal)


def hand_in(name: str) -> str:
    """The part of a name that stays the same when its row is written again."""
    plain = name.removesuffix(KEPT)
    return plain[ORDER_DIGITS:] if has_id(name) else plain


def has_id(name: str) -> bool:
    return name[ORDER_DIGITS + 1].isdigit()


def order_of(name: str) -> int:
    return int(name[:ORDER_DIGITS])


def is_kept(name: str) -> bool:
    return name.endswith(KEPT)


def is_of(name: str, game_and_deal: str) -> bool:
    return name.removesuffix(KEPT).endswith(f"-{game_and_deal}")


def newest_first(names: Iterable[str]) -> list[str]:
    """Those of the names that are entries' names, from the newest to the oldest."""
    return sorted(filter(_NAME.fullmatch, names), reverse=True)
