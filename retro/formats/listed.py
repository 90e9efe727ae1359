"""An entry in the list of hands: its name and its text.

Each entry is stored by itself, so two copies of the game never write over each other's. Its name
says enough to sort, prune and find it, so only the entries that are looked at are ever read.

A name begins with the entry's order, which is a time as a number. A name that ends in KEPT is never
pruned.
"""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from retro.formats import fields, snapshot
from retro.formats.played import PlayedHand
from retro.machine.hand import TimedPress
from retro.machine.state import Games
from retro.machine.table import Place
from retro.rules.cards import Deal

VERSION = 1
KEPT = "-kept"
_NAME = re.compile(r"[0-9]{14}-\w+-\w+(-kept)?")  # As in 20270131184502-GAME-DEAL-kept.
_FIELDS = ("listed", "game", "place", "played", "friend", "over", "score", "result", "hand")


class Entry(NamedTuple):
    """A listed hand. All that a row of the list shows can be had without playing it again."""

    game: str
    deal: Deal
    rules: str
    day: date | None  # A daily's date.
    place: Place  # Where it was played.
    played: date
    from_friend: bool
    over: bool
    score: int
    result: str
    presses: tuple[TimedPress, ...]
    saved: Mapping[str, object]  # The hand, as a save holds it.

    def replayed(self, games: Games) -> PlayedHand:
        """Play the hand again from its deal. May raise Malformed."""
        hand = snapshot.load_hand(games[self.game].table, self.saved)
        return PlayedHand(self.game, hand, self.place, self.from_friend)


def entry_of(played: PlayedHand, day: date, result: str) -> Entry:
    """The entry for a hand that was played on a day, with its result in a few words."""
    hand = played.hand
    # Unlike the hand's raw log, these presses can be played again as practice.
    presses = tuple(hand.presses())
    as_text = [press.text for press in presses]
    return Entry(
        game=played.game,
        deal=hand.deal,
        rules=hand.rules,
        day=hand.day,
        place=played.place,
        played=day,
        from_friend=played.from_friend,
        over=hand.over,
        score=hand.score,
        result=result,
        presses=presses,
        saved=snapshot.dump_hand(hand) | {"presses": as_text},
    )


def write(entry: Entry) -> str:
    return fields.encode(
        {
            "listed": VERSION,
            "game": entry.game,
            "place": entry.place,
            "played": entry.played.isoformat(),
            "friend": entry.from_friend,
            "over": entry.over,
            "score": entry.score,
            "result": entry.result,
            "hand": entry.saved,
        }
    )


def read(games: Games, text: str) -> Entry:
    """The entry that a text holds. May raise Malformed."""
    value = fields.decode(text)
    fields.version(value, "listed", VERSION)
    given = fields.record(value, "a listed hand", _FIELDS)
    game = fields.word(given.get("game"), "game", games)
    saved = fields.record(given.get("hand"), "a hand", snapshot.HAND_NAMES)
    presses = fields.items(saved.get("presses"), "presses")
    return Entry(
        game=game,
        deal=snapshot.load_deal(games[game].table, saved),
        rules=snapshot.load_rules(games[game].table, saved),
        day=snapshot.load_day(saved["day"]) if "day" in saved else None,
        place=snapshot.load_place(given.get("place")),
        played=snapshot.load_day(given.get("played")),
        from_friend=fields.flag(given.get("friend"), "friend"),
        over=fields.flag(given.get("over"), "over"),
        score=fields.whole(given.get("score"), "score"),
        result=fields.text(given.get("result"), "result"),
        presses=tuple(snapshot.load_press(press) for press in presses),
        saved=saved,
    )


def leads_to(earlier: Entry, later: Entry) -> bool:
    """Whether `later` is the same hand as `earlier`, at the same point or played on."""
    if (earlier.game, earlier.deal, earlier.rules) != (later.game, later.deal, later.rules):
        return False
    return _with_gaps(earlier.presses) == _with_gaps(later.presses[: len(earlier.presses)])


def _with_gaps(presses: Iterable[TimedPress]) -> list[tuple[int, str, str]]:
    """Each press with the frames since the one before, in place of its own frame.

    Sharing a hand moves presses that were in the same frame one frame apart. So a gap of 0 counts
    as 1 here, and the shared copy still matches its original.
    """
    paced = []
    last_frame = 0
    for frame, button, target in presses:
        paced.append((max(1, frame - last_frame), button, target))
        last_frame = frame
    return paced


def name_for(entry: Entry, order: int, kept: bool) -> str:
    """The name to store an entry under, such as 20270131184502-GAME-DEAL-kept.

    `order` sorts the list. It is a time as YYYYMMDDHHMMSS, raised if need be to make it unique.
    """
    name = f"{order:014}{deal_part(entry.game, entry.deal)}"
    return name + KEPT if kept else name


def deal_part(game: str, deal: Deal) -> str:
    """The "-GAME-DEAL" part of an entry's name. For a deal file, DEAL is "file"."""
    return f"-{game}-{deal if isinstance(deal, int) else 'file'}"


def order_of(name: str) -> int:
    return int(name.partition("-")[0])


def is_kept(name: str) -> bool:
    return name.endswith(KEPT)


def newest_first(names: Iterable[str]) -> list[str]:
    """Those of the names that are entries' names, from the newest to the oldest."""
    return sorted(filter(_NAME.fullmatch, names), reverse=True)


def not_kept(names: Iterable[str]) -> list[str]:
    return [name for name in names if not is_kept(name)]
