"""The message that holds a challenge, the Share window, and where a file has been saved."""

import re
from datetime import date

from retro.formats.played_hand import PlayedHand
from retro.machine.calendar import Calendar, Day, streak
from retro.machine.table import Place
from retro.ui.game import AnyGame
from retro.ui.shell import requests, results
from retro.ui.shell.window import WIDER, Choice, Window, counted

TITLE = "Share"
COPYING = "Copying..."
COPIED = "Copied"  # The host's news, if all went well.
HOW_TO_SEND = "Copied. Paste it into a chat."
PATH_COLUMNS = 33
PATH_LENGTH = 200  # Of a longer path, only the end is shown.


def result(game: AnyGame, played: PlayedHand, par: str, daily_words: str) -> str:
    """What a message says of the hand."""
    title = results.title(game, played)
    if not played.hand.moves and not played.hand.over:
        return f"{title}."
    return f"{title}: {results.outcome(game, played, par)} {daily_words}".strip()


def daily_words(played: PlayedHand, calendar: Calendar, today: date, is_last_try: bool) -> str:
    """Which try at a daily this was, whether it was late, and the streak."""
    day = played.hand.day
    if not day or played.place is not Place.DAILY or played.from_friend:
        return ""
    record = calendar.get(day, Day())
    if record.tries <= 1:
        which = "First try"
    else:
        which = f"Try {record.tries}" if is_last_try else f"One of {record.tries} tries"
    late = "" if record.on_time else ", played late"
    days = streak(calendar, today)
    return f"{which}{late}. Streak: {counted(days, 'day')}." if days else f"{which}{late}."


def message(result: str, code: str, address: str) -> str:
    """The result, and the challenge: a link if the game has an address, and otherwise its code."""
    if address:
        return f"{result}\nBeat it: {address}#{code}"
    return f"{result}\nTo beat it, paste this into Retro Solitaire: {code}"


def window(played: PlayedHand, result: str, message: str, can_film: bool) -> Window:
    """Its last line is for news of the copying."""
    copy = Choice("Copy the challenge", requests.Copy(message), "c", stays=True)
    others = [
        Choice("Recording", requests.SaveRecording(played), "r", True, detail="save as a file")
    ]
    if can_film:
        others.append(Choice("GIF", requests.SaveGif(played), "g", detail="save as a film"))
    rows = ((copy,), (*others, Choice("Close")))
    close_box = len(others) + 1
    return Window(TITLE, f"{result}\n\n{COPYING}", rows, WIDER, default=close_box, takes_news=True)


def with_news(share_window: Window, news: str) -> Window:
    """The Share window with news of a copy, such as "Copied", in place of its last line."""
    earlier, _, _ = share_window.text.rpartition("\n")
    one_line = HOW_TO_SEND if news == COPIED else news.replace("\n", ". ")
    return share_window._replace(text=f"{earlier}\n► {one_line}")


def saved(what: str, where: str) -> str:
    return f"{what} is saved as\n{_folded(where)}"


def _folded(path: str) -> str:
    """A path on as many lines as it needs, each broken after a slash. Of a very long path, only the
    end is shown."""
    parts_with_slashes = re.split(r"(?<=[/\\])", path[-PATH_LENGTH:])
    lines = [""]
    for part in parts_with_slashes:
        if len(lines[-1] + part) > PATH_COLUMNS:
            lines.append("")
        lines[-1] += part
    return "\n".join(lines).lstrip("\n")  # A long first part leaves the first line empty.
