"""The deal of each date (D1). Once released, a date's deal never changes."""

from datetime import date
from zlib import crc32

from retro.rules.cards import LAST_DEAL
from retro.rules.daily_picks import PICKS

FIRST_DAY = date(2026, 1, 1)  # The date of the first of the PICKS.
LOWEST_CANDIDATE = 1_000_000_000  # Far from the deals that are dealt in order, and from any date.


def gambler_deal(day: date) -> int:
    """The date as a number, YYYYMMDD."""
    return int(day.isoformat().replace("-", ""))


def klondike_deal(day: date) -> int:
    """A deal that can be won under the 1988 rules. Dates outside the table wrap round it."""
    day_number = (day - FIRST_DAY).days % len(PICKS)
    return candidate(day_number, int(PICKS[day_number]))


def candidate(day_number: int, pick: int) -> int:
    """One of the deal numbers from which a day's Klondike deal was picked.

    A checksum scatters them, because deals with neighbouring numbers have similar cards.
    """
    checksum = crc32(f"{day_number} {pick}".encode())
    return LOWEST_CANDIDATE + checksum % (LAST_DEAL - LOWEST_CANDIDATE + 1)
