"""Where a deal that is asked for goes: the own hand, the daily or practice (P2, D3, D5, C3)."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from retro.machine.calendar import Calendar, Day
from retro.machine.events import Enter
from retro.machine.hand import AnyHand
from retro.machine.table import AnyTable, Place
from retro.rules.cards import Deal

ANY_RULES = ""  # In place of a rule set's name.


@dataclass(frozen=True)
class Wish:
    """A deal that the player asks for: by number, by date, or as the lines of a deal file."""

    game: str
    deal: Deal | date
    rules: str = ""  # The set that came with it, if any.
    retry: bool = False  # From the start, though it has been played.
    never_own: bool = False  # As for a challenge, which risks nothing (C3).


class Circumstances(NamedTuple):
    """What decides a deal's place, besides the table."""

    today: date
    calendar: Calendar = {}
    spent: Container[Deal] = ()  # The deals that have been scored or shown.
    at_table: bool = False  # Whether the player asks from that game's table.


def placed(wish: Wish, table: AnyTable, known: Circumstances) -> Enter:
    """The event that takes a wish to its place, without ending any hand that is in play.

    An unfinished hand of the deal is resumed. Otherwise the deal becomes the own hand if it may
    still count and there is room for it, and else practice.
    """
    if isinstance(wish.deal, date):
        return _for_day(wish, wish.deal, table, known.calendar.get(wish.deal, Day()), known.today)
    practice = Enter(wish.game, wish.deal, place=Place.PRACTICE, afresh=True, rules=wish.rules)
    if wish.retry or isinstance(wish.deal, str):  # A string is a deal file.
        return practice
    if wish.never_own:
        return replace(practice, afresh=not _is_unfinished(table.practice, wish.deal, wish.rules))
    resumed = _resumed(wish, wish.deal, table)
    if resumed:
        return resumed
    # A table may refuse to deal another own hand until the player leaves and comes back (G8).
    must_leave_first = known.at_table and not table.can_deal
    if wish.deal in known.spent or must_leave_first or not _has_room(wish, table):
        return practice
    return replace(practice, place=Place.OWN)


def _for_day(wish: Wish, day: date, table: AnyTable, record: Day, today: date) -> Enter:
    """The event for a date's deal: as the daily while it may be tried, or else as practice.

    An unfinished hand of it is resumed, unless the wish is to retry.
    """
    deal = table.daily_deal(day)
    daily = Enter(wish.game, deal, place=Place.DAILY, rules=wish.rules, day=day)
    # A daily that has been begun is resumed even if the wish names other rules.
    is_begun = table.daily is not None and table.daily.moves > 0
    rules_needed = ANY_RULES if is_begun else wish.rules
    starts_again = wish.retry and table.DAILY_RETRIES
    if _is_unfinished(table.daily, deal, rules_needed) and not starts_again and not record.over:
        return daily
    if day <= today and not record.over:
        if record.tries and not table.DAILY_RETRIES and _is_unfinished(table.hand, deal, ANY_RULES):
            return Enter(wish.game, deal, place=Place.OWN)  # The day's one try is the own hand.
        return replace(daily, afresh=True)
    resumes_practice = _is_unfinished(table.practice, deal, wish.rules) and not wish.retry
    return replace(daily, place=Place.PRACTICE, day=None, afresh=not resumes_practice)


def _resumed(wish: Wish, deal: Deal, table: AnyTable) -> Enter | None:
    """The event that goes back to the deal, if it lies unfinished in one of the places."""
    for rule_set in table.each_set:
        for hand in rule_set.unfinished:
            is_under_other_rules = rule_set is not table
            if is_under_other_rules and hand.moves == 0:
                continue  # A hand with no move is not worth switching the player's rules for.
            if _is_unfinished(hand, deal, wish.rules):
                return Enter(wish.game, deal, place=Place.OWN, rules=hand.rules)
    for place in (Place.DAILY, Place.PRACTICE):
        hand = table.hand_at(place)
        if hand and _is_unfinished(hand, deal, wish.rules):
            return Enter(wish.game, deal, place=place, rules=hand.rules, day=hand.day)
    return None


def _is_unfinished(hand: AnyHand | None, deal: Deal, rules: str) -> bool:
    """Whether a hand is an unfinished one of this deal, under these rules if any are named."""
    if hand is None or hand.over:
        return False
    return hand.deal == deal and rules in (ANY_RULES, hand.rules)


def _has_room(wish: Wish, table: AnyTable) -> bool:
    """Whether the deal can become the own hand.

    No own hand may be under way, in the present rule set or the one wished for, and the deal may
    not have been begun under any other.
    """
    if table.under_way or table.under(wish.rules).under_way:
        return False
    return all(hand.deal != wish.deal for hand in table.begun)


def place_to_visit(table: AnyTable, rules: str, today: date) -> Place:
    """The place for a player who asks for no deal: where they last were, or the own hand.

    They go back to a daily or practice hand unless it is over, of another day, or of other rules.
    """
    if table.shows_own:
        return Place.OWN
    hand = table.visible
    is_of_another_day = hand.day not in (None, today)
    has_other_rules = rules not in (ANY_RULES, hand.rules)
    if hand.over or is_of_another_day or has_other_rules:
        return Place.OWN
    return table.place
