"""A daily asked for as `today` or by its date, in a link and on the command line."""

from datetime import date
from urllib.parse import parse_qsl

import pytest

from retro.formats import links
from retro.games import GAMES
from retro.rules import daily
from tests.command import refused, reports

TODAY = date(2027, 1, 1)
MARCH = date(2027, 3, 1)


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("today", TODAY),
        ("Today.", TODAY),
        ("2027-03-01", MARCH),
        ("2027-3-1", MARCH),
        ("2027", 2027),
    ],
)
def test_a_link_names_a_day(text, deal):
    query = parse_qsl(f"game=gambler&deal={text}")
    assert links.read_deal(GAMES, query, TODAY) == ("gambler", deal, "")


def test_a_dailys_link_names_its_date():
    assert links.to_deal("klondike", MARCH, "draw1") == "?game=klondike&deal=2027-03-01&rules=draw1"


def test_solving_a_day_gives_its_deals_number():
    before = date.today()
    dated, today = reports("solve", "klondike", "2027-03-01", "today", "--seconds", "0.01")
    assert dated["deal"] == daily.klondike_deal(MARCH)
    assert today["deal"] in map(daily.klondike_deal, (before, date.today()))


@pytest.mark.parametrize("words", ["solve gambler 2027-02-30", "gambler --deal 2027-31-01"])
def test_a_date_that_does_not_exist_is_named(words):
    assert "is not a date: write year-month-day" in refused(*words.split())


def test_a_day_needs_a_game():
    assert "--deal needs a game" in refused("--deal", "today")
