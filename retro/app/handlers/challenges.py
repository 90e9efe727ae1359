"""A hand that has come from outside: whose it is, and the window that offers it."""

from dataclasses import replace
from typing import NamedTuple

from retro.app.context import Context
from retro.app.records import old_hands
from retro.formats import identity, list_entry
from retro.formats.played_hand import PlayedHand, on_tables
from retro.formats.tape_player import TapePlayer
from retro.ui.shell import challenge, requests


class Received(NamedTuple):
    played: PlayedHand
    has_id: bool  # Whether its file says which hand it is.
    tape_player: TapePlayer


def offer(context: Context, hands: list[Received]) -> None:
    """List each friend's hand, and offer to beat the last. The player's own is shown only if it
    came alone, since a reply may quote it."""
    if context.session.recorder:  # Otherwise the program was started only to watch a tape.
        context.screens.close_all()
    friends = [_listed(context, each) for each in hands if not _is_own(context, each)]
    played, _, tape_player = (friends or hands)[-1]
    game = context.games[played.game]
    if not friends:
        context.open(challenge.own_hand(game, played, tape_player))
        return
    in_play = on_tables(context.state.progress).values()
    mine = context.session.hands.best_try(played, in_play)
    if mine:
        context.open(challenge.already_tried(game, played, tape_player, mine.hand))
    else:
        context.open(challenge.offer(game, played, tape_player, context.host.today()))


def _is_own(context: Context, received: Received) -> bool:
    hand_list = context.session.hands
    if not received.has_id:
        row = old_hands.row_of(hand_list, received.played)
    elif context.session.on_a_table(received.played):
        return True
    else:
        row = hand_list.find(list_entry.key_of(received.played))
    return row is not None and not row.from_friend


def _listed(context: Context, received: Received) -> Received:
    """The hand as a friend's, with a row and an identity of its own here."""
    hand_list = context.session.hands
    hand = received.played.hand
    hand_id = identity.as_a_friends(hand if received.has_id else hand.branched())
    played = received.played._replace(hand=replace(hand, id=hand_id), from_friend=True)
    has_old_row = not received.has_id and old_hands.row_of(hand_list, played)
    if not has_old_row and not hand_list.find(list_entry.key_of(played)):
        hand_list.write(hand_list.entry_for(played, context.host.today()))
    return received._replace(played=played)


def play_tape(context: Context, request: requests.PlayTape) -> None:
    """Play a tape that is loaded already, from its start. A friend's moves count as a hint."""
    if request.played.from_friend:
        context.session.count_as_hinted(request.played.game, request.played.hand)
    request.tape_player.seek(0)
    request.tape_player.playing = True
    context.watch(request.tape_player)
