"""The requests of the list of hands, and of one hand's page.

A table has three places for a hand: the player's own, the daily and practice. A wish is an event
that asks for a deal, and leaves the choice of its place to the game. The generators here are work
done between frames, which yields after each small piece.
"""

from collections.abc import Iterator
from dataclasses import replace

from retro.app import library
from retro.app.context import Context
from retro.app.storage import LISTING
from retro.formats import fields, listed, upgrade
from retro.formats.fields import Malformed
from retro.formats.played import PlayedHand, in_places, showing
from retro.formats.recording import VERSION
from retro.machine.calendar import Day
from retro.machine.events import Enter, TakeOver
from retro.machine.placing import Wish
from retro.machine.table import AnyTable, Place
from retro.ui.shell import challenge, hands, requests
from retro.ui.shell.window import Window

RECEIVED = "received-"  # How 1.1 named a friend's recording when it kept it.


def show_list(context: Context, request: requests.ShowHands) -> None:
    context.fill(_filling_list(context, request))


def show_listed(context: Context, request: requests.ShowListed) -> None:
    """Open the page of a listed hand. If it is gone or damaged, go back to the list."""
    entry = context.session.hands.read(request.name)
    if not entry:  # Another copy of the game has deleted or replaced it.
        show_list(context, request.back)
        return
    try:
        played = entry.replayed(context.games)
    except Malformed as error:
        show_list(context, request.back)
        # The notice lies on top. Once it is read, the player is asked whether to delete the entry.
        context.open(hands.ask_to_delete(requests.AskToDelete(request.name, request.back)))
        context.tell("Cannot open it", f"This entry is damaged: {error}.")
    else:
        context.open(_page(context, played, request.back))


def show_this_hand(context: Context, _: requests.ShowThisHand) -> None:
    context.open(_page(context, showing(context.state), None))


def refresh_page(context: Context, played: PlayedHand) -> None:
    """If a hand's page is open, make it anew."""
    for window in context.screens.windows:
        if window.title == hands.HAND_PAGE:
            back = window.back if isinstance(window.back, requests.ShowHands) else None
            context.screens.replace(window, _page(context, played, back))


def keep(context: Context, request: requests.KeepHand) -> None:
    """Mark a hand as kept, so that it is never pruned from the list, and update its page."""
    try:
        context.session.hands.keep(request.played)
    except OSError as error:
        context.tell("Keep", f"It could not be kept: {error.strerror}.")
    refresh_page(context, request.played)


def ask_to_delete(context: Context, request: requests.AskToDelete) -> None:
    context.open(hands.ask_to_delete(request))


def delete(context: Context, request: requests.DeleteHand) -> None:
    """Delete a hand, and go back to the list if the player came from there."""
    try:
        context.session.hands.delete(request.name)
    except OSError as error:
        context.tell("Delete", f"It could not be deleted: {error.strerror}.")
        return
    context.screens.close_all()
    if request.back:
        show_list(context, request.back)


def go_on(context: Context, request: requests.GoOn) -> None:
    """Continue a listed hand: go back to it if it is still on its table, or lay it out again.

    It is laid out as the daily if its day has no final result yet, and otherwise as practice.
    """
    game, hand, place, _ = request.played
    save = context.session.current()
    table = save.progress.tables[game]
    if _is_in_play(request.played, table):
        context.send(Enter(game, hand.deal, place=place, rules=hand.rules, day=hand.day))
    elif hand.day and not table.DAILY_RETRIES:
        # Only one try is allowed, so ask by date: that resumes its latest state, not an older one.
        context.send(Wish(game, hand.day))
    elif hand.day and not save.calendar(game).get(hand.day, Day()).over:
        context.send(TakeOver(game, hand, Place.DAILY))
    else:
        context.send(TakeOver(game, hand, Place.PRACTICE))


def retry_this_hand(context: Context, _: requests.Retry) -> None:
    """Deal the showing hand again from its start, or say in the message line why not."""
    why_not = context.state.table.retry_barred
    context.note = why_not
    if not why_not:
        context.send(_wish_for(showing(context.state), retry=True))


def retry(context: Context, request: requests.RetryHand) -> None:
    """Deal a hand again: as the daily if its day is still open, and otherwise as practice."""
    why_not = _table_with(context, request.played).retry_barred
    if why_not:
        context.tell("Retry", f"{why_not}.")
    else:
        context.send(_wish_for(request.played, retry=True))


def beat_it(context: Context, request: requests.BeatIt) -> None:
    """Play a friend's deal. An earlier try at it goes on, unless that is stuck."""
    context.send(_wish_for(request.played, retry=False))
    if context.state.hand and context.hand.stuck and context.hand.moves:
        context.send(_wish_for(request.played, retry=True))


def _table_with(context: Context, played: PlayedHand) -> AnyTable:
    """A copy of the game's table with this hand showing. A friend's hand shows as practice."""
    table: AnyTable = context.state.progress.tables[played.game]
    place = Place.PRACTICE if played.from_friend else played.place
    return table.going_to(place).showing(played.hand)


def _wish_for(played: PlayedHand, retry: bool) -> Wish:
    """The wish for a hand's deal under its rules. A daily is asked for by its date."""
    hand = played.hand
    return Wish(played.game, hand.day or hand.deal, hand.rules, retry)


def _is_in_play(played: PlayedHand, table: AnyTable) -> bool:
    """Whether a table still holds this hand, unfinished, where it was played."""
    held = in_places(played.game, table)
    for rules_table in table.each_set:  # Each rule set has a table, with its own unfinished hands.
        held += [PlayedHand(played.game, hand, Place.OWN) for hand in rules_table.unfinished]
    return any(played.goes_on_as(each) and not each.hand.over for each in held)


def _page(context: Context, played: PlayedHand, back: requests.ShowHands | None) -> Window:
    """The window about one hand: whether it is listed and kept, and any friend's result."""
    hand_list = context.session.hands
    game = context.games[played.game]
    stored = hand_list.find(played)
    listing = hands.Listing(
        name=stored.name if stored else None,
        played=stored.entry.played if stored else context.host.today(),
        is_kept=hand_list.kept_in_any_state(played),
    )
    rival = None if played.from_friend else hand_list.friends_try(played)
    comparison = challenge.side_by_side(game, played.hand, rival.hand) if rival else ""
    return hands.hand_page(game, played, listing, comparison, back)


def _list_page(context: Context, request: requests.ShowHands) -> Window:
    """The page that is asked for or, if that runs past an end of the list, the nearest full one."""
    hand_list = context.session.hands
    names = hand_list.names()
    if request.kept_only:
        names = [name for name in names if listed.is_kept(name)]
    first = max(0, min(request.first, len(names) - hands.ROWS))
    entries = {name: hand_list.read(name) for name in names[first : first + hands.ROWS]}
    page = replace(request, first=first)
    host = context.host
    return hands.list_page(context.games, page, entries, len(names), host.today(), host.can_pick)


def _filling_list(context: Context, request: requests.ShowHands) -> Iterator[Window | None]:
    """Yield the list's page at once, and again as each old recording's hands are added to it."""
    yield _list_page(context, request)
    hand_list = context.session.hands
    with context.host.storage.attempt(LISTING):
        for name in hand_list.unseen_files():
            if _is_old_recording(context, name):
                yield from _listing_old_hands(context, name)
                yield _list_page(context, request)
            hand_list.mark_seen(name)
            yield None


def _is_old_recording(context: Context, name: str) -> bool:
    """Whether a kept file is a recording from before hands were listed as they were played."""
    lines = (line for line in context.host.storage.lines(name) if line.strip())
    try:
        header = fields.decode(next(lines, ""))
        return fields.version(header, "retro", VERSION) < upgrade.FIRST_WITH_PLACES
    except Malformed:
        return False


def _listing_old_hands(context: Context, name: str) -> Iterator[None]:
    """Add each hand of a recording to the list as kept, dated when the file was written."""
    storage = context.host.storage
    found = yield from library.hands_in(context, storage.lines(name))
    if not found:
        return
    for played in found.hands:
        played = played._replace(from_friend=name.startswith(RECEIVED))
        context.session.hands.keep_old(played, storage.time_kept(name))
        yield
