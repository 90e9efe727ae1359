"""Serves the requests that go to another hand."""

from retro.app.context import Context
from retro.formats.played_hand import PlayedHand, visible_hand
from retro.machine.calendar import Day
from retro.machine.events import Enter, TakeOver
from retro.machine.messages import has_visited
from retro.machine.placing import Wish
from retro.machine.table import Place
from retro.ui.shell import menus, requests


def play_today(context: Context, request: requests.PlayToday) -> None:
    context.send(Wish(request.game, context.host.today()))


def choose_rules(context: Context, request: requests.ChooseRules) -> None:
    """Make a rule set the player's. A daily that is showing is played under it too (D2)."""
    game = context.state.screen
    day = context.hand.day  # None unless a daily is showing.
    # The rules change by going to the own hand under them. Any daily is then brought back.
    context.send(Enter(game, chosen=False, place=Place.OWN, rules=request.rules))
    if not day:
        return
    earlier_try = context.session.hands.unfinished_daily(game, day, request.rules)
    if earlier_try and _is_open(context, earlier_try):
        context.send(TakeOver(game, earlier_try.hand, Place.DAILY))
    else:
        context.send(Wish(game, day, request.rules, retry=True))


def go_on(context: Context, request: requests.GoOn) -> None:
    """Continue a hand in its place or, if it can no longer count there, branch it as practice."""
    played = context.session.latest(request.played)
    game, hand, place, _ = played
    table = context.state.progress.tables[game]
    is_on_a_table = context.session.on_a_table(played) is not None
    is_open_daily = _is_open(context, played)
    if is_on_a_table and (place is not Place.DAILY or is_open_daily):
        context.send(Enter(game, hand.deal, place=place, rules=hand.rules, day=hand.day))
    elif hand.day and is_open_daily and not table.DAILY_RETRIES:
        context.send(Wish(game, hand.day))  # That finds the day's one try.
    elif is_open_daily or place is Place.PRACTICE:
        context.send(TakeOver(game, hand, place))
    else:
        context.send(TakeOver(game, hand.branched()))


def _is_open(context: Context, played: PlayedHand) -> bool:
    """Whether the hand is a daily whose day has no final result yet."""
    day = played.hand.day
    calendar = context.session.catch_up().calendar(played.game)
    return day is not None and not calendar.get(day, Day()).over


def retry_this_hand(context: Context, _: requests.Retry) -> None:
    """Deal the showing hand again from its start, or say in the message line why not."""
    why_not = context.state.table.retry_barred
    context.note = why_not
    if not why_not:
        context.send(_wish_for(visible_hand(context.state), retry=True))


def retry(context: Context, request: requests.RetryHand) -> None:
    """Deal a hand again: as the daily if its day is still open, and otherwise as practice."""
    game, hand, place, _ = request.played
    why_not = context.state.progress.tables[game].going_to(place).with_visible(hand).retry_barred
    if why_not:
        context.tell("Retry", f"{why_not}.")
    else:
        context.send(_wish_for(request.played, retry=True))


def beat_it(context: Context, request: requests.BeatIt) -> None:
    """Play a friend's deal (C3). An earlier try at it goes on, unless that is stuck."""
    played = request.played
    is_newcomer = not has_visited(context.state, played.game)
    context.send(_wish_for(played, retry=False))
    if context.state.screen != played.game:
        return  # Another copy has saved, and the press was not played.
    if context.hand.stuck and context.hand.moves:
        context.send(_wish_for(played, retry=True))
    context.note = context.note or f"To beat: {context.game.words.result_to_beat(played.hand)}"
    if is_newcomer:
        context.open(menus.welcome_to_a_challenge(context.game, context.state.table))


def _wish_for(played: PlayedHand, retry: bool) -> Wish:
    """The wish for a hand's deal under its rules, as the daily or as practice."""
    hand = played.hand
    return Wish(played.game, hand.day or hand.deal, hand.rules, retry, never_own=True)
