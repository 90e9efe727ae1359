"""Serves the list of hands, and the page of one hand."""

from collections.abc import Iterator
from dataclasses import replace

from retro.app.context import Context
from retro.app.records import old_hands
from retro.app.records.storage import LISTING
from retro.formats import list_entry
from retro.formats.fields import Malformed
from retro.formats.played_hand import visible_hand
from retro.ui.shell import hand_page, list_window, requests
from retro.ui.shell.window import Window


def show_list(context: Context, request: requests.ShowHands) -> None:
    context.fill(_filling_list(context, request))


def show_listed(context: Context, request: requests.ShowListed) -> None:
    """Open the page of a listed hand. If it is gone or damaged, go back to the list."""
    entry = context.session.hands.find(list_entry.key_in(request.name))
    if not entry:  # Another copy of the game has deleted it.
        show_list(context, request.back)
        return
    try:
        played = entry.replayed(context.games)
    except Malformed as error:
        show_list(context, request.back)
        # The notice lies on top. Once it is read, the player is asked whether to delete the entry.
        ask_to_delete(context, requests.AskToDelete(request.name, request.back))
        context.tell("Cannot open it", f"This entry is damaged: {error}.")
    else:
        show_hand(context, requests.ShowHand(played, request.back))


def show_this_hand(context: Context, _: requests.ShowThisHand) -> None:
    show_hand(context, requests.ShowHand(visible_hand(context.state)))


def show_hand(context: Context, request: requests.ShowHand) -> None:
    session = context.session
    played = session.on_a_table(request.played) or request.played
    row = session.hands.find(list_entry.key_of(played))
    rival = None if played.from_friend else session.hands.friends_try(played)
    today = context.host.today()
    last_move = session.file.last_seen.unlisted.get(played.hand.id)
    facts = hand_page.Facts(
        today=today,
        played=last_move or (row.played_on if row else today),
        name=row.name if row else None,
        is_kept=row is not None and row.kept,
        is_showing=context.state.hand is not None and context.hand.id == played.hand.id,
        rival=rival.hand if rival else None,
    )
    game = context.games[played.game]
    context.open(hand_page.window(game, replace(request, played=played), facts))


def keep(context: Context, request: requests.KeepHand) -> None:
    try:
        context.session.keep(request.played)
    except OSError as error:
        context.tell("Keep", f"It could not be kept: {error.strerror}.")
    show_hand(context, request.page)


def ask_to_delete(context: Context, request: requests.AskToDelete) -> None:
    context.open(list_window.ask_to_delete(request))


def delete(context: Context, request: requests.DeleteHand) -> None:
    """Delete a hand, and go back to the list if the player came from there."""
    try:
        context.session.delete(list_entry.key_in(request.name))
    except OSError as error:
        context.tell("Delete", f"It could not be deleted: {error.strerror}.")
        return
    context.screens.close_all()
    if request.back:
        show_list(context, request.back)


def _list_page(context: Context, request: requests.ShowHands) -> Window:
    """The page that is asked for or, if that runs past an end of the list, the nearest full one."""
    hand_list = context.session.hands
    names = hand_list.names()
    if request.kept_only:
        names = [name for name in names if list_entry.is_kept(name)]
    first = max(0, min(request.first, len(names) - list_window.ROWS))
    entries = {name: hand_list.read(name) for name in names[first : first + list_window.ROWS]}
    page = replace(request, first=first)
    host = context.host
    return list_window.list_page(
        context.games, page, entries, len(names), host.today(), host.can_pick
    )


def _filling_list(context: Context, request: requests.ShowHands) -> Iterator[Window | None]:
    """Yield the list's page at once, and again as each old recording's hands are added to it."""
    yield _list_page(context, request)
    storage = context.host.storage
    with storage.attempt(LISTING):
        for has_grown in old_hands.listing_kept_recordings(
            context.games, storage, context.session.hands
        ):
            yield _list_page(context, request) if has_grown else None
