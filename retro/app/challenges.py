"""When a try at a friend's deal ends, the two results are set side by side.

A try is one hand of that deal. The player's own hand is the one that counts in the statistics,
which waits out of sight while a daily or a practice hand is played.
"""

from retro.app.context import Context
from retro.formats.played import showing
from retro.machine.hand import AnyHand
from retro.machine.state import State
from retro.ui.shell import challenge
from retro.ui.shell.window import Window


def ending(context: Context, usual: Window | None) -> Window | None:
    """The window to open when a hand ends: the usual one, unless a friend has tried the deal.

    In that case it is a window that compares the two results. If the game has no usual window, the
    comparison is put in the message line instead, and None is returned.
    """
    rival = context.session.hands.friends_try(showing(context.state))
    if not rival:
        return usual
    if usual:
        return challenge.comparison(context.game, context.hand, rival.hand, usual)
    _compare_in_message_line(context, rival.hand)
    return None


def after_input(context: Context, before: State) -> None:
    """Compare results if the player has just abandoned a try at a friend's deal: by giving it up,
    or by going back to their own hand."""
    hand_before = before.hand
    now = context.state
    if not hand_before or hand_before.over or now.screen != before.screen:
        return
    hand_list = context.session.hands
    is_same_hand = now.table_key == before.table_key
    ended_without_a_move = (
        is_same_hand and context.hand.over and context.hand.moves == hand_before.moves
    )
    went_back_to_own_hand = not is_same_hand and now.table.shows_own
    if ended_without_a_move:
        rival = hand_list.friends_try(showing(now))
        if rival:
            _compare_in_message_line(context, rival.hand)
    elif went_back_to_own_hand and hand_before.moves > 0:
        rival = hand_list.friends_try(showing(before))
        if rival:
            context.open(challenge.comparison(context.game, hand_before, rival.hand, None))


def _compare_in_message_line(context: Context, friends_hand: AnyHand) -> None:
    context.note = challenge.in_a_line(context.game, context.hand, friends_hand)
