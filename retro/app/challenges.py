"""A hand that has come from outside: whose it is, and the window that offers it."""

from dataclasses import replace

from retro.app import old_hands
from retro.app.context import Context
from retro.formats import identity, listed
from retro.formats.played import PlayedHand
from retro.formats.tape_player import TapePlayer
from retro.ui.shell import challenge, requests


def offer(context: Context, received: PlayedHand, has_id: bool, tape_player: TapePlayer) -> None:
    """List a friend's hand, and offer to beat it. The player's own is only shown."""
    hand_list = context.session.hands
    game = context.games[received.game]
    if context.session.recorder:  # Otherwise the program was started only to watch a tape.
        context.screens.close_all()
    old_row = None if has_id else old_hands.row_of(hand_list, received)
    is_own = _is_own(context, received) if has_id else old_row and not old_row.from_friend
    if is_own:
        context.open(challenge.own_hand(game, received, tape_player))
        return
    played = _as_a_friends(received, has_id)
    if not old_row and not hand_list.find(listed.key_of(played)):
        hand_list.write(hand_list.entry_for(played, context.host.today()))
    mine = hand_list.finished_try(played)
    if mine:
        context.open(challenge.already_tried(game, played, tape_player, mine.hand))
    else:
        context.open(challenge.offer(game, played, tape_player, context.host.today()))


def _is_own(context: Context, received: PlayedHand) -> bool:
    if context.session.on_a_table(received):
        return True
    row = context.session.hands.find(listed.key_of(received))
    return row is not None and not row.from_friend


def _as_a_friends(received: PlayedHand, has_id: bool) -> PlayedHand:
    """The hand with an identity of its own here, the same however often it is sent."""
    hand = received.hand
    origin = hand.id if has_id else list(hand.log)
    hand_id = identity.derived(origin, hand.rules, hand.moves, hand.cards())
    return received._replace(hand=replace(hand, id=hand_id), from_friend=True)


def play_tape(context: Context, request: requests.PlayTape) -> None:
    """Play a tape that is loaded already, from its start. A friend's moves count as a hint."""
    if request.played.from_friend:
        context.session.count_as_hinted(request.played.game, request.played.hand)
    request.tape_player.seek(0)
    request.tape_player.playing = True
    context.watch(request.tape_player)
