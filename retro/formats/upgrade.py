"""The files of earlier releases, in today's terms.

In formats 1 and 2 a table had no places. Each rule set had a practice hand, which hid the own hand
for as long as it existed. A retry gave up the own hand, and the daily was the own hand of deal
YYYYMMDD. Before format 4, hands had no identity.
"""

from dataclasses import replace
from datetime import date

from retro.formats import identity
from retro.formats.save_content import Save
from retro.machine.calendar import Calendar, Day
from retro.machine.events import QUIT, Enter, Event, Press, Reload, TakeOver
from retro.machine.hand import LEFT, MIDDLE, AnyHand
from retro.machine.state import LAUNCHER, State
from retro.machine.step import waited
from retro.machine.table import AnyTable, Place

FIRST_WITH_PLACES = 3
FIRST_WITH_IDS = 4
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
    asks_for_finished_hand = _asks_for_shown_hand(enter, table) and table.visible.over
    if is_at_table and enter.chosen and asks_for_finished_hand:
        return _retry(state)  # Choosing the deal that had just ended played it again.
    todays_enter = _with_place(enter, table)
    if is_at_table and not table.can_deal:
        # A player who was out of money left the table and came back, which gives fresh money.
        return [Press(LEFT, QUIT), todays_enter]
    return [*rule_change, todays_enter]


def _asks_for_shown_hand(enter: Enter, table: AnyTable) -> bool:
    return not enter.afresh and table.has_hand and table.visible.deal == enter.deal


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
    hand = table.visible
    if not hand.moves and not hand.over:  # It is still at its start.
        return []
    deal_as_practice = TakeOver(state.screen, table.dealt(hand.deal))
    if table.practising or hand.over:
        return [deal_as_practice]
    given_up = state.with_table(table.give_up().after)
    return [Reload(given_up.progress), deal_as_practice]


def upgraded_save(save: Save, version: int) -> Save:
    """A save of any version, with what that version lacked worked out from the rest."""
    tables = save.progress.tables
    if version < FIRST_WITH_PLACES:
        calendars = {game: _old_calendar(save, game) for game in tables}
        save = save._replace(calendars=calendars)
    if version < FIRST_WITH_IDS:
        rehearsed = {game: _old_rehearsed(save, game) for game in save.tried}
        save = with_old_days_closed(save._replace(rehearsed=rehearsed))
    return _identified(save)


def _identified(save: Save) -> Save:
    """The save with an identity for each hand that lacks one. Its row is then yet to be found."""
    unlisted = dict(save.unlisted)
    taken = set()

    def identified(hand: AnyHand) -> AnyHand:
        hand_id = hand.id or identity.derived(hand.deal, hand.rules, list(hand.log))
        while hand_id in taken:  # As when a hand and its branch are alike.
            hand_id = identity.derived(hand_id)
        taken.add(hand_id)
        if hand_id != hand.id and (hand.moves or hand.over):
            unlisted[hand_id] = None
        return replace(hand, id=hand_id)

    progress = save.progress.with_hands(identified)
    return save._replace(progress=progress, unlisted=unlisted)


def _old_rehearsed(save: Save, game: str) -> tuple[int, ...]:
    """The tried deals that no daily accounts for."""
    table = save.progress.tables[game]
    dailies = {table.daily_deal(day) for day, record in save.calendar(game).items() if record.tries}
    return tuple(deal for deal in save.tried[game] if deal not in dailies)


def without_spare_practice(save: Save) -> Save:
    """The save with no practice hand left under a rule set that is not in use."""
    progress = save.progress
    for game, table in progress.tables.items():
        others = tuple(other.without(Place.PRACTICE) for other in table.other_sets)
        progress = progress.with_table(game, replace(table, other_sets=others))
    return save._replace(progress=progress)


def _old_calendar(save: Save, game: str) -> Calendar:
    """The calendar for a save that has none: a try for each deal YYYYMMDD, begun or scored."""
    table = save.progress.tables[game]
    scores: dict[int, int | None] = {hand.deal: hand.score for hand in table.begun}
    scores |= dict.fromkeys(save.scored.get(game, ()))
    calendar = {}
    for deal, score in scores.items():
        day = _day_named_by(deal)
        if day:
            calendar[day] = Day(tries=1, score=score, on_time=True)
    return calendar


def with_old_days_closed(save: Save) -> Save:
    """The save with a result for each day whose try was an own hand that has now been scored."""
    calendars = {}
    for game, calendar in save.calendars.items():
        table = save.progress.tables[game]
        scored = set(save.scored.get(game, ()))
        tried = set(save.tried.get(game, ()))
        closed = {}
        for day, record in calendar.items():
            deal = day.year * 10_000 + day.month * 100 + day.day
            is_open = record.tries > 0 and not record.over
            if is_open and deal in scored and table.daily_deal(day) not in tried:
                closed[day] = record._replace(score=table.score_of(deal), over=True)
        calendars[game] = {**calendar, **closed}
    return save._replace(calendars=calendars)


def _day_named_by(deal: int) -> date | None:
    """The date that a deal's number spells as YYYYMMDD, if it spells one."""
    if len(str(deal)) != len("YYYYMMDD"):
        return None
    try:
        return date.fromisoformat(str(deal))
    except ValueError:
        return None
