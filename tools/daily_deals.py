"""Prove that every daily Klondike deal can be won: python -m tools.daily_deals [--until DATE].

With --until, pick deals for the days that the table lacks, up to that date, and add them to it.
"""

import argparse
import sys
import textwrap
from datetime import date, timedelta
from functools import reduce
from itertools import islice
from pathlib import Path

from retro.rules import daily, daily_picks, klondike
from retro.solver.klondike import search

CANDIDATES = 10  # A pick is one digit.
FIRST_PATIENCE = 600  # Slices of search. Trying the next candidate is cheaper than waiting.
PROOF_PATIENCE = 1_000_000
DIGITS_A_LINE = 90
HEADER = '''"""One digit a day: which of the day's candidates is its Klondike deal. See daily.py.

Written by tools/daily_deals.py. A released digit never changes.
"""
'''


def winning_line(deal: int, patience: int) -> klondike.Line:
    """A win under the 1988 rules, checked by playing it. Empty if none is found in time."""
    start = klondike.deal(deal)
    for answer in islice(search(start), patience):
        if answer and answer.proved and reduce(klondike.play, answer.line, start).won:
            return answer.line
    return ()


def pick(day_number: int) -> int:
    """The first of a day's candidates that is proved winnable."""
    patience = FIRST_PATIENCE
    while patience < PROOF_PATIENCE:
        for digit in range(CANDIDATES):
            if winning_line(daily.candidate(day_number, digit), patience):
                return digit
        patience *= 4
    sys.exit(f"No candidate of day {day_number} can be won")


def extend_table(last_day: date) -> None:
    days = (last_day - daily.FIRST_DAY).days + 1
    new_days = range(len(daily_picks.PICKS), days)
    picks = daily_picks.PICKS + "".join(str(pick(day_number)) for day_number in new_days)
    lines = "".join(f'    "{digits}"\n' for digits in textwrap.wrap(picks, DIGITS_A_LINE))
    Path(daily_picks.__file__).write_text(f"{HEADER}\nPICKS = (\n{lines})\n")
    print(f"Added {len(new_days)} days")


def prove_table() -> None:
    for day_number in range(len(daily_picks.PICKS)):
        day = daily.FIRST_DAY + timedelta(day_number)
        if not winning_line(daily.klondike_deal(day), PROOF_PATIENCE):
            sys.exit(f"No win was found for {day}")
    print(f"All {len(daily_picks.PICKS)} days can be won")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--until", type=date.fromisoformat, metavar="DATE")
    last_day = parser.parse_args().until
    if last_day:
        extend_table(last_day)
    else:
        prove_table()


if __name__ == "__main__":
    main()
