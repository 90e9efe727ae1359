"""The page of one hand. It leads with what the hand calls for, and has the rest under More."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from retro.formats.played_hand import PlayedHand
from retro.machine.hand import AnyHand
from retro.machine.table import Place
from retro.ui.game import AnyGame
from retro.ui.shell import challenge, requests, results
from retro.ui.shell.requests import ShowHand
from retro.ui.shell.window import WIDER, Choice, Row, Window, in_rows

TITLE = "This hand"
LEADING = 2  # Boxes.
ACROSS = 3


class Facts(NamedTuple):
    """What is known of a hand, apart from its play."""

    today: date
    played: date
    name: str | None  # Its row's, if it has one.
    is_kept: bool
    is_showing: bool
    rival: AnyHand | None  # A friend's hand of its deal.


def window(game: AnyGame, request: ShowHand, facts: Facts) -> Window:
    """Every box's key works on both halves of the page."""
    choices = _choices(game, request, facts)
    rows: tuple[Row, ...]
    if request.more:
        back: requests.Action = replace(request, more=False)
        rest = [choice._replace(detail="") for choice in choices[LEADING:]]
        rows = in_rows([*rest, Choice("Back", back)], ACROSS)
    else:
        back = request.back
        more = Choice("More", replace(request, more=True), "m")
        rows = (tuple(choices[:LEADING]), (more, Choice("Back" if back else "Close", back)))
    boxed = {choice.key for row in rows for choice in row}
    keys = {each.key: each.action for each in choices if each.key and each.key not in boxed}
    text = _text(game, request.played, facts)
    name = f"{TITLE}, more" if request.more else TITLE
    return Window(TITLE, text, rows, WIDER, back=back, shortcuts=keys, name=name)


def _text(game: AnyGame, played: PlayedHand, facts: Facts) -> str:
    hand = played.hand
    origin = (
        f"From a friend on {facts.played}" if played.from_friend else f"Played on {facts.played}"
    )
    if facts.is_kept:
        origin += ", KEPT"
    if not hand.moves and not hand.over:
        how = "No move has been made yet."
    elif facts.rival:
        verdict = challenge.verdict(game, hand, facts.rival)
        how = f"{verdict.words}\n{challenge.side_by_side(game, hand, facts.rival)}"
    else:
        how = results.capitalised(results.outcome(game, played))
    if played.from_friend and challenge.is_early(hand, facts.today):
        how += f"\n\n{challenge.EARLY}"
    return "\n".join([results.title(game, played), origin, "", how])


def _choices(game: AnyGame, request: ShowHand, facts: Facts) -> list[Choice]:
    """All that can be done with the hand, with what it calls for first."""
    played = request.played
    hand = played.hand
    go_on = Choice("Go on", requests.GoOn(played), "g", detail="from where you left it")
    retry = Choice("Retry", requests.RetryHand(played), "r", stays=True, detail="from the deal")
    share = Choice("Share", requests.ShareHand(played), "s", detail="challenge a friend")
    watch = Choice("Watch", requests.WatchHand(played), "b", stays=True, detail="move by move")
    reviewing = requests.ReviewHand(played.game, hand)
    review = [Choice("Review", reviewing, "v", stays=True, detail="learn from it")]
    if not game.has_solver:
        review = []
    if played.from_friend:
        beat_it = challenge.beat_it_box(played, facts.today)
        choices = [beat_it, watch._replace(detail=challenge.WATCHING), *review, share]
    elif hand.over:
        choices = [share, *review, watch, retry]
    elif hand.stuck:
        choices = [*review, retry, share, watch, go_on]
    elif facts.is_showing:
        choices = [retry, share, *review, watch, go_on]
    else:
        choices = [go_on, *review, retry, share, watch]
    return [*choices, *_keep_and_delete(game, request, facts)]


def _keep_and_delete(game: AnyGame, request: ShowHand, facts: Facts) -> list[Choice]:
    played = request.played
    boxes = []
    if played.hand.moves and not facts.is_kept:
        boxes.append(Choice("Keep", requests.KeepHand(played, replace(request, more=False)), "k"))
    is_one_try_daily = played.place is Place.DAILY and not game.table.DAILY_RETRIES
    is_mine_to_finish = not played.hand.over and not played.from_friend
    must_stay = is_one_try_daily and is_mine_to_finish  # If deleted, it could never be finished.
    if facts.name and not must_stay:
        boxes.append(Choice("Delete", requests.AskToDelete(facts.name, request.back), stays=True))
    return boxes
