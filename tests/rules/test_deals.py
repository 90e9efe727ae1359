import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from retro.rules import gambler, klondike
from retro.rules.cards import LAST_DEAL, next_deal, parse_deal

DEALS = [1, 2, 11982, 32000, 32001, LAST_DEAL, *random.Random(1).sample(range(1, LAST_DEAL), 60)]


def reference(game, deal):
    return Game(game, deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True)).splitlines()


def test_klondike_deals_are_pysols():
    for deal in DEALS:
        stock, *piles = reference("klondike", deal)
        position = klondike.deal(deal)
        assert stock.split()[1:] == list(position.stock[::-1])
        assert piles == [
            " ".join([*(f"<{c}>" for c in down), *up]) for down, up in position.tableau
        ]


def test_gamblers_deals_are_in_freecells_order():
    for deal in DEALS:
        columns = [line.split() for line in reference("freecell", deal)]
        order = [columns[at % 8][at // 8] for at in range(52)]
        assert gambler.deal(deal) == tuple(None if card[0] == "A" else card for card in order)


def test_the_documented_deals():
    position = klondike.deal(11982)
    assert " ".join(pile.up[0] for pile in position.tableau) == "8C 5C 5D JC 3C 9S JH"
    assert klondike.play(position, klondike.DEAL).talon == ("9D", "TD", "KH")
    row = " ".join(card or "--" for card in gambler.deal(11982)[:13])
    assert row == "-- -- 4H -- 2D 6S TS JS 3D 3H QS QC 8S"
    assert [gambler.deal(deal)[::13].count(None) for deal in (5, 11, 52)] == [2, 2, 2]


def test_numbers_run_from_one_to_the_last():
    assert (parse_deal("1"), parse_deal("2147483647")) == (1, LAST_DEAL)
    assert (next_deal(7), next_deal(LAST_DEAL)) == (8, 1)
    for text in ("0", "-1", "2147483648", "1.5", "", "seven", "9" * 5000):
        with pytest.raises(ValueError, match="not a deal number"):
            parse_deal(text)
