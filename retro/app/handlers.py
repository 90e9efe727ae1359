"""Which function serves each request."""

from collections.abc import Callable
from typing import Any

from retro.app import dialogs, hands, hints, importing, library, puzzles, reviews, sharing
from retro.app.context import Context
from retro.ui.shell import requests
from retro.ui.shell.requests import Action, Request, TableRequest

HANDLERS: dict[type[Request], Callable[[Context, Any], None]] = {
    requests.ShowMenu: dialogs.show_menu,
    requests.ShowThisHand: hands.show_this_hand,
    requests.ShowHelp: dialogs.show_help,
    requests.ShowRules: dialogs.show_rules,
    requests.ChooseRules: dialogs.choose_rules,
    requests.Retry: hands.retry_this_hand,
    requests.PlayToday: dialogs.play_today,
    requests.ShowCalendar: dialogs.show_calendar,
    requests.ShowKeypad: dialogs.show_keypad,
    requests.ShowStatistics: dialogs.show_statistics,
    requests.ShowSettings: dialogs.show_settings,
    requests.NextValue: dialogs.next_value,
    requests.Copy: dialogs.copy,
    requests.Exit: dialogs.exit_program,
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
    requests.ShowHands: hands.show_list,
    requests.ShowListed: hands.show_listed,
    requests.GoOn: hands.go_on,
    requests.RetryHand: hands.retry,
    requests.BeatIt: hands.beat_it,
    requests.KeepHand: hands.keep,
    requests.AskToDelete: hands.ask_to_delete,
    requests.DeleteHand: hands.delete,
    requests.PlayTape: library.play_tape,
    requests.ShowRecordings: library.show_recordings,
    requests.Load: library.load,
    requests.Keep: library.keep,
    requests.OpenFile: library.pick_file,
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
