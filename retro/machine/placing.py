"""Where a deal that is asked for goes: the own hand, the daily or practice (P2, D3, D5)."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from retro.machine.calendar import Calendar, Day
from retro.machine.events import Enter
from retro.machine.hand import AnyHand
from retro.machine.table import AnyTable, Place
from retro.rules.cards import Deal


@dataclass(frozen=True)
class Wish:
    """A deal that the player asks for: by number, by date, or as the lines of a deal file."""

    game: str
    deal: Deal | date
    rules: str = ""  # The set that came with it, if any.
    retry: bool = False  # From the start, though it has been played.


class Circumstances(NamedTuple):
    """What decides a deal's place, besides the table."""

    today: date
    calendar: Calendar = {}
    spent: Container[Deal] = ()  # The deals that have been scored or shown.
    at_table: bool = False  # Whether the player asks from that game's table.


def placed(wish: Wish, table: AnyTable, known: Circumstances) -> Enter:
    """The event that grants a wish. It asks nothing, and ends no hand."""
    if isinstance(wish.deal, date):
        return _for_day(wish, wish.deal, table, known.calendar.get(wish.deal, Day()), known.today)
    practice = Enter(wish.game, wish.deal, place=Place.PRACTICE, afresh=True, rules=wish.rules)
    if wish.retry or isinstance(wish.deal, str):
        return practice
    resumed = _resumed(wish, wish.deal, table)
    if resumed:
        return resumed
    must_leave_first = known.at_table and not table.can_deal  # G8
    if wish.deal in known.spent or must_leave_first or not _has_room(wish, table):
        return practice
    return replace(practice, place=Place.OWN)


def _for_day(wish: Wish, day: date, table: AnyTable, record: Day, today: date) -> Enter:
    """A date's deal is the daily while its result is still open, and practice otherwise."""
    deal = table.daily_deal(day)
    daily = Enter(wish.game, deal, place=Place.DAILY, rules=wish.rules, day=day)
    is_begun = table.daily is not None and table.daily.moves > 0
    rules_needed = "" if is_begun else wish.rules  # A friend's rules do not put a try aside.
    if _goes_on(table.daily, deal, rules_needed) and not wish.retry:
        return daily
    may_try = table.DAILY_RETRIES or record.tries == 0
    if day <= today and may_try and not record.over:
        return replace(daily, afresh=True)
    practised = _goes_on(table.practice, deal, wish.rules) and not wish.retry
    return replace(daily, place=Place.PRACTICE, day=None, afresh=not practised)


def _resumed(wish: Wish, deal: Deal, table: AnyTable) -> Enter | None:
    """The event that goes back to the deal, if it lies unfinished in one of the places."""
    for own in table.each_set:
        for hand in own.unfinished:
            never_begun = own is not table and hand.moves == 0
            if _goes_on(hand, deal, wish.rules) and not never_begun:
                return Enter(wish.game, deal, place=Place.OWN, rules=hand.rules)
    for place in (Place.DAILY, Place.PRACTICE):
        hand = table.hand_at(place)
        if hand and _goes_on(hand, deal, wish.rules):
            return Enter(wish.game, deal, place=place, rules=hand.rules, day=hand.day)
    return None


def _goes_on(hand: AnyHand | None, deal: Deal, rules: str) -> bool:
    """Whether a hand is an unfinished one of this deal, under these rules if any are named."""
    if hand is None or hand.over:
        return False
    return hand.deal == deal and rules in ("", hand.rules)


def _has_room(wish: Wish, table: AnyTable) -> bool:
    """Whether the deal can be the own hand without displacing, hiding or doubling another."""
    if table.under_way or table.under(wish.rules).under_way:
        return False
    begun = [hand for own in table.each_set for hand in own.unfinished if hand.moves]
    return all(hand.deal != wish.deal for hand in begun)


def place_to_visit(table: AnyTable, rules: str, today: date) -> Place:
    """Where a player goes who asks for no deal: back to where they were, if that still matters.

    A finished daily or practice hand does not, nor another day's daily, nor a hand under other
    rules than those that are asked for.
    """
    if table.shows_own:
        return Place.OWN
    hand = table.shown
    is_past = hand.over or hand.day not in (None, today)
    if is_past or rules not in ("", hand.rules):
        return Place.OWN
    return table.place
