"""The list of hands, the page of one hand, and the words that name a hand and its result.

A box is a button, written `Choice(label, action, key)`. With `stays`, pressing it leaves its window
open. Old hands drop off the list in time, unless the player keeps them.
"""

from datetime import date
from typing import NamedTuple

from retro.formats import listed
from retro.formats.listed import Entry
from retro.formats.played import PlayedHand
from retro.machine.calendar import Day
from retro.machine.hand import AnyHand
from retro.machine.table import Place, short_date
from retro.rules.cards import Deal
from retro.ui.game import AnyGame, Games
from retro.ui.shell import requests
from retro.ui.shell.requests import ShowHands
from retro.ui.shell.window import LIST_WIDTH, WIDER, Choice, Row, Window, clock, question

LIST = "Hands"
HAND_PAGE = "This hand"
ROWS = 6  # Hands on a page of the list.
NONE_YET = "None yet. A hand is listed here when it ends, or when you leave it."
NONE_KEPT = "None is kept yet. Choose a hand, and then Keep."


class Listing(NamedTuple):
    """How a hand stands in the list."""

    name: str | None  # Its entry's, if it has one.
    played: date
    is_kept: bool


def title(game: AnyGame, played: PlayedHand) -> str:
    """A hand's title, such as "Game, draw 1, deal 7" or "Game, daily of 2027-03-01"."""
    hand = played.hand
    which = f"daily of {hand.day}" if hand.day else f"deal {hand.number}"
    parts = [game.label, _rules_label(game, hand.rules), which]
    return ", ".join(part for part in parts if part)


def outcome(game: AnyGame, played: PlayedHand, par: str = "") -> str:
    """How a hand went, how long it took, and whether it had hints or was only practice."""
    hand = played.hand
    summary = game.words.summary(hand)
    if par:
        summary += f" (par {par})"
    words = f"{summary}, {clock(hand.frames)}."
    if hand.hinted:
        return f"{words} With hints."
    return f"{words} As practice." if played.place is Place.PRACTICE else words


def in_brief(game: AnyGame, hand: AnyHand) -> str:
    """How a hand went, for its row in the list. A finished one has its time too."""
    summary = game.words.summary(hand)
    return f"{summary}, {clock(hand.frames)}" if hand.over else summary


def score_words(game: AnyGame, score: int, over: bool) -> str:
    """A result in a word or a figure, as the calendar gives it."""
    return game.words.day_result(Day(score=score, over=over)).words


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def list_page(
    games: Games,
    request: ShowHands,
    entries: dict[str, Entry | None],
    total: int,
    today: date,
    can_open: bool,
) -> Window:
    """A page of the list. `entries` are its hands by name, with None for any that is damaged."""
    rows: list[Row] = []
    for name, entry in entries.items():
        if entry:
            rows.append((_row(games[entry.game], name, entry, request, today),))
        else:
            delete = requests.AskToDelete(name, request)
            rows.append((Choice("This entry cannot be read", delete, stays=True),))
    heading = "Kept hands" if request.kept_only else LIST
    text = ""
    if not entries:
        text = NONE_KEPT if request.kept_only else NONE_YET
    elif total > ROWS:
        heading += f" {request.first + 1}-{request.first + len(entries)} of {total}"
    boxes = _list_boxes(request, total, can_open)
    return Window(heading, text, (*rows, boxes), LIST_WIDTH, name=LIST)


def _row(game: AnyGame, name: str, entry: Entry, page: ShowHands, today: date) -> Choice:
    """A hand's box in the list: what it is on the left, and how it went on the right."""
    when = short_date(entry.played)
    if entry.played.year != today.year:
        when += f" {entry.played.year}"
    facts = [_rules_label(game, entry.rules), when]
    if entry.from_friend:
        facts.append("from a friend")
    elif entry.place is Place.PRACTICE:
        facts.append("practice")
    if listed.is_kept(name):
        facts.append("kept")
    return Choice(
        f"{game.label} {_which_deal(entry.deal, entry.day)}",
        requests.ShowListed(name, page),
        detail=", ".join(fact for fact in facts if fact),
        aside=(score_words(game, entry.score, entry.over), entry.result),
    )


def _list_boxes(request: ShowHands, total: int, can_open: bool) -> Row:
    """The boxes under the list: Newer and Older if it has several pages, Kept or All, Recordings,
    and Open if files can be opened."""
    boxes = []
    if total > ROWS:  # A request that runs past an end of the list gets the nearest full page.
        newer = ShowHands(request.first - ROWS, request.kept_only)
        older = ShowHands(request.first + ROWS, request.kept_only)
        boxes += [Choice("Newer", newer), Choice("Older", older)]
    if request.kept_only:
        boxes.append(Choice("All", ShowHands()))
    elif total:
        boxes.append(Choice("Kept", ShowHands(kept_only=True)))
    boxes.append(Choice("Recordings", requests.ShowRecordings(), width=92))
    if can_open:
        boxes.append(Choice("Open", requests.OpenFile(), "o", stays=True))
    return tuple(boxes)


def hand_page(
    game: AnyGame, played: PlayedHand, listing: Listing, comparison: str, back: ShowHands | None
) -> Window:
    """What a hand is, how it went, and all that can be done with it.

    `comparison` sets it beside a friend's try, if there is one. `back` leads to the list.
    """
    origin = (
        f"From a friend on {listing.played}"
        if played.from_friend
        else f"Played on {listing.played}"
    )
    how = comparison or capitalised(outcome(game, played))
    if not played.hand.moves and not played.hand.over:
        how = "No move has been made yet."
    lines = [title(game, played), origin, "", how]
    rows = (
        _ways_to_play(played),
        _ways_to_show(game, played),
        _keep_delete_and_back(game, played, listing, back),
    )
    return Window(HAND_PAGE, "\n".join(lines), rows, WIDER, back=back)


def _ways_to_play(played: PlayedHand) -> Row:
    """The boxes that play a hand: "Beat it" for a friend's, or else "Retry", with "Go on" if the
    hand is not over."""
    if played.from_friend:
        return (Choice("Beat it", requests.BeatIt(played), "p"),)
    retry = Choice("Retry", requests.RetryHand(played), "r", stays=True)
    if played.hand.over:
        return (retry,)
    return (Choice("Go on", requests.GoOn(played), "g"), retry)


def _ways_to_show(game: AnyGame, played: PlayedHand) -> Row:
    """Watch, Share and, in a game that has a solver, Review."""
    watch = Choice("Watch", requests.WatchHand(played), "b", stays=True)
    review = Choice("Review", requests.ReviewHand(played.game, played.hand), "v", stays=True)
    share = Choice("Share", requests.ShareHand(played), "s", stays=True)
    return (watch, review, share) if game.has_solver else (watch, share)


def _keep_delete_and_back(
    game: AnyGame, played: PlayedHand, listing: Listing, back: ShowHands | None
) -> Row:
    """The last row of a hand's page: Keep and Delete, where they apply, and Back or Close."""
    boxes = []
    if listing.is_kept:
        boxes.append(Choice("► Kept ◄", stays=True))
    elif played.hand.moves:
        boxes.append(Choice("Keep", requests.KeepHand(played), "k", stays=True))
    is_one_try_daily = played.place is Place.DAILY and not game.table.DAILY_RETRIES
    is_mine_to_finish = not played.hand.over and not played.from_friend
    must_stay = is_one_try_daily and is_mine_to_finish  # If deleted, it could never be finished.
    if listing.name and not must_stay:
        boxes.append(Choice("Delete", requests.AskToDelete(listing.name, back), stays=True))
    boxes.append(Choice("Back" if back else "Close", back))
    return tuple(boxes)


def ask_to_delete(request: requests.AskToDelete) -> Window:
    which = "this KEPT hand" if listed.is_kept(request.name) else "this hand"
    text = f"Delete {which} from the list, for good? Your statistics stay as they are."
    return question("Delete", text, requests.DeleteHand(request.name, request.back))


def _rules_label(game: AnyGame, rules: str) -> str:
    """The name of a rule set as a player reads it, or "" in a game that has none."""
    label: str = game.table.RULES.get(rules, "")
    return label.lower()


def _which_deal(deal: Deal, day: date | None) -> str:
    if day:
        return f"daily, {short_date(day)}"
    return f"#{deal}" if isinstance(deal, int) else "deal file"
