"""The name that the game gives a sitting: its time, a serial number, and its first hand."""

import re
from collections.abc import Iterable
from typing import NamedTuple

STAMP = "%Y-%m-%d-%H%M%S"
_NAME = r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d(?:-(\d+))?-(.+)"  # 2027-01-31-184502-12-GAME-DEAL


class Sitting(NamedTuple):
    serial: int  # Sittings are numbered, since a clock may go back.
    name: str
    when: str
    hand: str


def read(name: str) -> Sitting | None:
    """Split a name such as 2027-01-31-184502-12-GAME-DEAL. None if it has another form."""
    found = re.fullmatch(_NAME, name)
    if not found:
        return None
    date, hour, minute, digits, first_hand = found.groups()
    serial = int(digits) if digits else 0  # A name need not have a serial number.
    return Sitting(serial, name, when=f"{date} {hour}:{minute}", hand=first_hand)


def latest_first(games: Iterable[str], names: Iterable[str]) -> list[str]:
    """The names of sittings, latest first, leaving out any that a player has renamed."""
    game_and_deal = rf"({'|'.join(games)})-(\d+|file)"  # How a name ends until it is renamed.
    ours = [each for each in map(read, names) if each and re.fullmatch(game_and_deal, each.hand)]
    return [sitting.name for sitting in sorted(ours, reverse=True)]


def next_name(names: list[str], stamp: str, hand: str) -> str:
    """The name for a new sitting, numbered after all of these."""
    serials = [sitting.serial for sitting in map(read, names) if sitting]
    return f"{stamp}-{max(serials, default=0) + 1}-{hand}"
