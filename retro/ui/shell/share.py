"""The Share window, and the words that say where a file has been saved."""

import re
from typing import NamedTuple

from retro.formats.played import PlayedHand
from retro.ui.shell import requests
from retro.ui.shell.window import WIDER, Choice, Window, in_rows

TITLE = "Share"
HOW_TO_SEND = "A friend can open it in the game."
PATH_COLUMNS = 33
PATH_LENGTH = 200  # Of a longer path, only the end is shown.


class Shared(NamedTuple):
    """A hand that has been saved as a recording, and what there is to tell a friend of it."""

    played: PlayedHand
    where: str  # The recording's file.
    result: str
    way_to_deal: str  # A link or a command, or "" for a deal file.
    links: dict[str, str]  # By kind.


def window(shared: Shared, can_film: bool) -> Window:
    """The result, where the hand was saved, and what can be copied. Copying leaves it open."""
    line = f"{shared.result} {shared.way_to_deal}".strip()
    choices = [Choice("Copy the result", requests.Copy(line), "c", stays=True)]
    for kind, link in shared.links.items():
        choices.append(Choice(f"Copy {kind} link", requests.Copy(link), kind[0], stays=True))
    if can_film:
        choices.append(Choice("Save a GIF", requests.SaveGif(shared.played), "g"))
    lines = (shared.result, "", saved("This hand", shared.where), HOW_TO_SEND)
    return Window(TITLE, "\n".join(lines), in_rows([*choices, Choice("Close")], 2), WIDER)


def with_news(share_window: Window, news: str) -> Window:
    """The Share window with news of a copy, such as "Copied", in place of its last line."""
    earlier, _, _ = share_window.text.rpartition("\n")
    one_line = news.replace("\n", ". ")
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
