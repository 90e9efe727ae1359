"""The name that the game gives a play: its date and time, a serial number, and its first hand."""

import re
from collections.abc import Iterable
from typing import NamedTuple

STAMP = "%Y-%m-%d-%H%M%S"
_NAME = r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d(?:-(\d+))?-(.+)"


class Play(NamedTuple):
    serial: int  # Plays are numbered, since a clock may go back.
    name: str
    when: str
    hand: str


def read(name: str) -> Play | None:
    found = re.fullmatch(_NAME, name)
    return found and Play(int(found[4] or 0), name, "{} {}:{}".format(*found.groups()), found[5])


def latest_first(games: Iterable[str], names: Iterable[str]) -> list[str]:
    """Those that have not been renamed."""
    hand, plays = rf"({'|'.join(games)})-(\d+|file)", filter(None, map(read, names))
    return [play.name for play in sorted(plays, reverse=True) if re.fullmatch(hand, play.hand)]


def next_name(names: list[str], stamp: str, hand: str) -> str:
    serial = max((play.serial for play in map(read, names) if play), default=0) + 1
    return f"{stamp}-{serial}-{hand}"
