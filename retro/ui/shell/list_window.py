"""The window that lists the hands."""

from datetime import date

from retro.formats import list_entry
from retro.formats.list_entry import Entry
from retro.machine.table import Place, short_date
from retro.rules.cards import Deal
from retro.ui.game import AnyGame, Games
from retro.ui.shell import requests
from retro.ui.shell.requests import ShowHands
from retro.ui.shell.results import rules_label, score_words
from retro.ui.shell.window import LIST_WIDTH, Choice, Row, Window, question

LIST = "Hands"
ROWS = 6  # Hands on a page of the list.
NONE_YET = "None yet. A hand is listed here when it ends, or when you leave it."
NONE_KEPT = "None is kept yet. Choose a hand, then More, then Keep."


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
    keys = {"o": requests.OpenFile()} if can_open else {}
    return Window(heading, text, (*rows, boxes), LIST_WIDTH, shortcuts=keys, name=LIST)


def _row(game: AnyGame, name: str, entry: Entry, page: ShowHands, today: date) -> Choice:
    """A hand's box in the list: what it is on the left, and how it went on the right."""
    when = short_date(entry.played_on)
    if entry.played_on.year != today.year:
        when += f" {entry.played_on.year}"
    facts = [rules_label(game, entry.rules), when]
    if entry.from_friend:
        facts.append("from a friend")
    elif entry.place is Place.PRACTICE:
        facts.append("practice")
    if list_entry.is_kept(name):
        facts.append("kept")
    return Choice(
        f"{game.label} {_which_deal(entry.deal, entry.day)}",
        requests.ShowListed(name, page),
        detail=", ".join(fact for fact in facts if fact),
        aside=(score_words(game, entry.score, entry.over), entry.result),
    )


def _list_boxes(request: ShowHands, total: int, can_open: bool) -> Row:
    """The boxes under the list."""
    boxes = []
    if total > ROWS:  # A request that runs past an end of the list gets the nearest full page.
        newer = ShowHands(request.first - ROWS, request.kept_only)
        older = ShowHands(request.first + ROWS, request.kept_only)
        boxes += [Choice("Newer", newer), Choice("Older", older)]
    if request.kept_only:
        boxes.append(Choice("All", ShowHands()))
    elif total:
        boxes.append(Choice("Kept", ShowHands(kept_only=True)))
    boxes.append(Choice("Recordings", requests.ShowRecordings(), width=56))
    boxes.append(Choice("Paste", requests.Paste(), stays=True))
    if can_open:
        boxes.append(Choice("Open", requests.OpenFile(), stays=True))
    return tuple(boxes)


def ask_to_delete(request: requests.AskToDelete) -> Window:
    which = "this KEPT hand" if list_entry.is_kept(request.name) else "this hand"
    text = f"Delete {which} from the list, for good? Your statistics stay as they are."
    return question("Delete", text, requests.DeleteHand(request.name, request.back))


def _which_deal(deal: Deal, day: date | None) -> str:
    if day:
        return f"daily, {short_date(day)}"
    return f"#{deal}" if isinstance(deal, int) else "deal file"
