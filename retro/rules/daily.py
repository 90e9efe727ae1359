"""The deal of each date (D1). Once released, a date's deal never changes."""

import re
from datetime import date
from zlib import crc32

from retro.rules.cards import LAST_DEAL, parse_deal
from retro.rules.daily_picks import PICKS

FIRST_DAY = date(2026, 1, 1)  # The date of the first of the PICKS.
LOWEST_CANDIDATE = 1_000_000_000  # Far from the deals that are dealt in order, and from any date.


def names_a_day(text: str) -> bool:
    """Whether the text is `today`, or has the look of a date."""
    return bool(re.fullmatch(r"today|\d{4}-\d\d?-\d\d?", text, re.IGNORECASE))


def parse_deal_or_day(text: str, today: date) -> int | date:
    """The deal number, or the day of a daily, that a person has typed. May raise ValueError."""
    if not names_a_day(text):
        return parse_deal(text)
    if text.lower() == "today":
        return today
    try:
        year, month, day = map(int, text.split("-"))
        return date(year, month, day)
    except ValueError:
        raise ValueError(f"{text!r} is not a date: write year-month-day, as in {today}") from None


def gambler_deal(day: date) -> int:
    """The date as a number, YYYYMMDD."""
    return int(day.isoformat().replace("-", ""))


def klondike_deal(day: date) -> int:
    """A day's Klondike deal, which can be won under the 1988 rules.

    PICKS has a digit for each day, to say which of its candidate deals to use, and then repeats.
    """
    day_number = (day - FIRST_DAY).days % len(PICKS)
    return candidate(day_number, int(PICKS[day_number]))


def candidate(day_number: int, pick: int) -> int:
    """One of the deal numbers that a day could have; `pick` says which.

    A checksum scatters the numbers, because neighbouring deals have similar cards.
    """
    checksum = crc32(f"{day_number} {pick}".encode())
    return LOWEST_CANDIDATE + checksum % (LAST_DEAL - LOWEST_CANDIDATE + 1)
