"""When a try at a friend's deal ends, the two results are set side by side."""

from retro.app.context import Context
from retro.formats.played import showing
from retro.machine.state import State
from retro.ui.shell import challenge
from retro.ui.shell.window import Window


def ending(context: Context, usual: Window | None) -> Window | None:
    """The window for the hand that has just been played out, given the one that it usually gets.

    A game that has none must not be covered, so its two results go in the message line.
    """
    rival = context.session.hands.friends_try(showing(context.state))
    if not rival:
        return usual
    if usual:
        return challenge.comparison(context.game, context.hand, rival.hand, usual)
    context.note = challenge.in_a_line(context.game, context.hand, rival.hand)
    return None


def after_input(context: Context, before: State) -> None:
    """Show the two results if the player has just given up a try, or left it for the own hand."""
    tried = before.hand
    now = context.state
    if not tried or tried.over or now.screen != before.screen:
        return
    if now.table_key == before.table_key:
        was_given_up = context.hand.over and context.hand.moves == tried.moves
        if was_given_up:
            ending(context, usual=None)
    elif tried.moves and now.table.shows_own:
        rival = context.session.hands.friends_try(showing(before))
        if rival:
            context.open(challenge.comparison(context.game, tried, rival.hand, None))
