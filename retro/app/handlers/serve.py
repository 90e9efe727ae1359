"""Which function serves each request."""

from collections.abc import Callable
from typing import Any

from retro.app.context import Context
from retro.app.handlers import (
    challenges,
    dealing,
    dialogs,
    hints,
    importing,
    listing,
    opening,
    puzzles,
    recordings,
    reviews,
    sharing,
)
from retro.ui.shell import requests
from retro.ui.shell.requests import Action, Request, TableRequest
from retro.ui.video import scenes


def _exit(context: Context, _: requests.Exit) -> None:
    """Start the closing animation, at whose end the program exits, if this host can exit."""
    if context.host.can_exit:
        context.presenter.scene = scenes.Scene(scenes.EXIT)


HANDLERS: dict[type[Request], Callable[[Context, Any], None]] = {
    requests.ShowMenu: dialogs.show_menu,
    requests.ShowThisHand: listing.show_this_hand,
    requests.ShowHelp: dialogs.show_help,
    requests.ShowRules: dialogs.show_rules,
    requests.ChooseRules: dealing.choose_rules,
    requests.Retry: dealing.retry_this_hand,
    requests.PlayToday: dealing.play_today,
    requests.ShowCalendar: dialogs.show_calendar,
    requests.ShowKeypad: dialogs.show_keypad,
    requests.ShowStatistics: dialogs.show_statistics,
    requests.ShowSettings: dialogs.show_settings,
    requests.NextValue: dialogs.next_value,
    requests.Copy: sharing.copy,
    requests.Exit: _exit,
    requests.Hint: hints.hint,
    requests.PaidHint: hints.peeking_hint,
    requests.Peek: hints.peeking_hint,
    requests.Verdict: hints.verdict,
    requests.Review: reviews.review_last_played,
    requests.ReviewHand: reviews.review_hand,
    requests.OpenStudy: reviews.open_study,
    requests.PlayPuzzles: puzzles.start,
    requests.Rewind: sharing.rewind,
    requests.Share: sharing.share,
    requests.SaveGif: sharing.save_gif,
    requests.ShareHand: sharing.share_hand,
    requests.WatchHand: sharing.watch_hand,
    requests.ShowHands: listing.show_list,
    requests.ShowListed: listing.show_listed,
    requests.GoOn: dealing.go_on,
    requests.RetryHand: dealing.retry,
    requests.BeatIt: dealing.beat_it,
    requests.KeepHand: listing.keep,
    requests.AskToDelete: listing.ask_to_delete,
    requests.DeleteHand: listing.delete,
    requests.PlayTape: challenges.play_tape,
    requests.ShowRecordings: recordings.show_recordings,
    requests.Load: recordings.load,
    requests.KeepRecording: recordings.keep,
    requests.OpenFile: opening.pick_file,
    requests.Paste: opening.paste,
    requests.ShowWelcome: dialogs.show_welcome,
    requests.ShowHand: listing.show_hand,
    requests.SaveRecording: sharing.save_recording,
    requests.Export: importing.export,
    requests.Import: importing.take,
}


def do(context: Context, action: Action) -> None:
    """Carry out what a box or a key asks: serve a request, or send an event to the game.

    A request about the hand that is showing is ignored at the launcher, where there is none.
    """
    if action is None:
        return
    if not isinstance(action, Request):
        context.send(action)
        return
    lacks_its_hand = isinstance(action, TableRequest) and not context.state.hand
    if not lacks_its_hand:
        HANDLERS[type(action)](context, action)
