"""Formats 1 and 2, from before a table had places, in today's terms.

Today a table has three places for a hand: the player's own, the daily and practice.

In the old formats each rule set had a practice hand, which hid the own hand for as long as it
existed. A retry gave up the own hand, and the daily was the own hand of deal YYYYMMDD.
"""

from dataclasses import replace
from datetime import date

from retro.machine.calendar import Calendar, Day
from retro.machine.events import QUIT, Enter, Event, Press, Reload, TakeOver
from retro.machine.hand import LEFT, MIDDLE
from retro.machine.state import LAUNCHER, State
from retro.machine.step import waited
from retro.machine.table import AnyTable, Place

FIRST_WITH_PLACES = 3
RETRY = "retry"  # A target that only the old formats have.


def upgraded(state: State, event: Event, frames: int) -> list[Event]:
    """Today's events for an old format's event, which came so many frames after this state."""
    match event:
        case Enter():
            return _upgraded_enter(waited(state, frames), event)
        case TakeOver():
            return [*_rule_change(waited(state, frames), event.game, event.hand.rules), event]
        case Press() if event.on == RETRY:
            # The middle button is UNDO wherever it falls, and the launcher has no hand to retry.
            if event.button != MIDDLE and state.screen != LAUNCHER:
                return _retry(waited(state, frames))
    return [event]


def _upgraded_enter(state: State, enter: Enter) -> list[Event]:
    """Today's events for an old format's Enter, which could also retry a finished hand, refill
    the player's money or change the rule set."""
    rule_change = _rule_change(state, enter.game, enter.rules)
    table = state.progress.tables[enter.game].swapped_for(enter.rules)
    is_at_table = state.screen == enter.game and not rule_change
    asks_for_finished_hand = _asks_for_shown_hand(enter, table) and table.shown.over
    if is_at_table and enter.chosen and asks_for_finished_hand:
        return _retry(state)  # Choosing the deal that had just ended played it again.
    todays_enter = _with_place(enter, table)
    if is_at_table and not table.can_deal:
        # A player who was out of money left the table and came back, which gives fresh money.
        return [Press(LEFT, QUIT), todays_enter]
    return [*rule_change, todays_enter]


def _asks_for_shown_hand(enter: Enter, table: AnyTable) -> bool:
    return not enter.afresh and table.has_hand and table.shown.deal == enter.deal


def _with_place(enter: Enter, table: AnyTable) -> Enter:
    """An old format's Enter, given the place where its deal is already on the table.

    If the deal is neither the hand showing nor the own hand, it is dealt afresh.
    """
    if not enter.chosen:  # The player chose a game but no deal, so stay where they were.
        return replace(enter, place=None)
    if _asks_for_shown_hand(enter, table):
        return replace(enter, place=table.place)
    if enter.afresh:
        return enter
    can_resume_own_hand = table.resume(Place.OWN, enter.deal) is not None
    if can_resume_own_hand:
        return replace(enter, place=Place.OWN)
    return replace(enter, afresh=True)


def _rule_change(state: State, game: str, rules: str) -> list[Event]:
    """The event, if any is needed, that changes a game's rule set as the old formats did.

    The practice hand stays behind with the set that it was under.
    """
    table = state.progress.tables[game]
    swapped = table.swapped_for(rules)
    if swapped is table:
        return []
    return [Reload(state.progress.with_table(game, swapped))]


def _retry(state: State) -> list[Event]:
    """The old retry: give up an unfinished own hand, and deal it again as practice."""
    table = state.table
    hand = table.shown
    if not hand.moves and not hand.over:  # It is still at its start.
        return []
    deal_as_practice = TakeOver(state.screen, table.dealt(hand.deal))
    if table.practising or hand.over:
        return [deal_as_practice]
    given_up = state.with_table(table.give_up().after)
    return [Reload(given_up.progress), deal_as_practice]


def old_calendar(table: AnyTable, scored: tuple[int, ...]) -> Calendar:
    """The calendar of dailies for an old save, which has none.

    In the old formats a day's daily was deal number YYYYMMDD. So each such deal that was begun or
    scored counts as one try on that day.
    """
    calendar = {}
    begun = [hand for each in table.each_set for hand in each.unfinished if hand.moves]
    for hand in begun:
        day = _day_named_by(hand.deal)
        if day:
            calendar[day] = Day(tries=1, score=hand.score, on_time=True)
    for deal in scored:
        day = _day_named_by(deal)
        if day:
            calendar[day] = Day(tries=1, score=table.score_of(deal), over=True, on_time=True)
    return calendar


def _day_named_by(deal: int) -> date | None:
    """The date that a deal's number spells as YYYYMMDD, if it spells one."""
    if len(str(deal)) != len("YYYYMMDD"):
        return None
    try:
        return date.fromisoformat(str(deal))
    except ValueError:
        return None
