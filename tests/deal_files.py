"""Deal files, as `pysol-cards` prints them."""

from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from retro.rules.cards import shuffled


def printed(game, deal=1, tens=True):
    return Game(game, deal, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(tens))


def rows(deal=5):
    return "".join(" ".join(shuffled(deal)[at : at + 13]) + "\n" for at in range(0, 52, 13))
