"""Formats 1 and 2, from before a table had places, in today's terms.

Then each rule set had a practice hand of its own, which hid the own hand for as long as it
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
    """The events that do what an old event did, when it came so many frames after this state."""
    match event:
        case Enter():
            return _upgraded_enter(waited(state, frames), event)
        case TakeOver():
            return [*_rule_change(waited(state, frames), event.game, event.hand.rules), event]
        case Press() if event.on == RETRY and event.button != MIDDLE and state.screen != LAUNCHER:
            return _retry(waited(state, frames))
    return [event]


def _upgraded_enter(state: State, enter: Enter) -> list[Event]:
    """An old request for a deal, with the place that it came to."""
    rule_change = _rule_change(state, enter.game, enter.rules)
    table = state.progress.tables[enter.game].swapped_for(enter.rules)
    stays = state.screen == enter.game and not rule_change
    resumes_shown = not enter.afresh and table.has_hand and table.shown.deal == enter.deal
    if enter.chosen and stays and resumes_shown and table.shown.over:
        return _retry(state)
    if not enter.chosen:
        enter = replace(enter, place=None)
    elif resumes_shown:
        enter = replace(enter, place=table.place)
    elif not enter.afresh and table.resume(Place.OWN, enter.deal):
        enter = replace(enter, place=Place.OWN)
    else:
        enter = replace(enter, afresh=True)
    if stays and not table.can_deal:  # Any request then counted as coming back to the table.
        return [Press(LEFT, QUIT), enter]
    return [*rule_change, enter]


def _rule_change(state: State, game: str, rules: str) -> list[Event]:
    """A change of rule set, which left the practice hand behind with the set it was under."""
    table = state.progress.tables[game]
    swapped = table.swapped_for(rules)
    if swapped is table:
        return []
    return [Reload(state.progress.with_table(game, swapped))]


def _retry(state: State) -> list[Event]:
    """The old retry: give up an unfinished own hand, and deal it again as practice."""
    table = state.table
    hand = table.shown
    if not hand.moves and not hand.over:
        return []
    again = TakeOver(state.screen, table.dealt(hand.deal))
    if table.practising or hand.over:
        return [again]
    return [Reload(state.with_table(table.give_up().after).progress), again]


def old_calendar(table: AnyTable, scored: tuple[int, ...]) -> Calendar:
    """The days whose number, YYYYMMDD, an old save had begun or scored as an own hand."""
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
