"""Each date's deal (D1)."""

from datetime import date, timedelta
from functools import reduce
from hashlib import sha256
from itertools import pairwise

import pytest

from retro.rules import daily, klondike
from retro.rules.cards import LAST_DEAL, shuffled
from retro.solver.klondike import search
from tools import daily_deals

DAYS = [date(2026, 1, 1) + timedelta(days) for days in range(11_688)]  # To the end of 2057.


def test_no_released_date_ever_changes_its_deal():
    deals = " ".join(str(daily.klondike_deal(day)) for day in DAYS)
    assert sha256(deals.encode()).hexdigest()[:16] == "51f60963e04d2874"


def test_gamblers_deal_is_the_date():
    assert daily.gambler_deal(date(2027, 3, 1)) == 20270301


def test_every_day_has_its_own_klondike_deal_which_is_no_date():
    deals = {daily.klondike_deal(day) for day in DAYS}
    assert len(deals) == len(DAYS)
    assert daily.gambler_deal(date.max) < min(deals) <= max(deals) <= LAST_DEAL


def test_one_days_cards_are_unlike_the_next_days():
    decks = [shuffled(daily.klondike_deal(day)) for day in DAYS[:400]]
    alike = sum(a == b for one, other in pairwise(decks) for a, b in zip(one, other, strict=True))
    assert alike < 1.2 * len(decks)  # By chance, one card of 52 lies where it did the day before.


@pytest.mark.parametrize("day", [*DAYS[::1500], DAYS[-1], date(2027, 1, 5), date.min, date.max])
def test_a_daily_can_be_won_under_every_rule_set(day):
    for rules in klondike.RULES.values():
        start = klondike.deal(daily.klondike_deal(day), rules)
        *_, answer = filter(None, search(start))
        assert reduce(klondike.play, answer.line, start).won


def test_the_tool_takes_no_lost_deal_for_a_win():
    assert daily_deals.winning_line(1, daily_deals.PROOF_PATIENCE)
    assert not daily_deals.winning_line(7, daily_deals.PROOF_PATIENCE)
