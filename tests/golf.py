"""Golf: a whole game, which test_third_game.py plays. It is the model for adding one.

Seven columns of five cards lie face up. The top card of a column goes onto the waste if it is one
rank above or below the card there, but nothing goes on a king. The stock deals one card at a time,
once through. Clearing the columns wins.
"""

from typing import NamedTuple

from retro.machine.hand import RIGHT, TABLE, UNDO, Hand
from retro.machine.wins import WinTable
from retro.rules.cards import KING, Refusal, name, rank, shuffled
from retro.rules.deal_files import OtherGame
from retro.ui.game import Game, Page
from retro.ui.shell.wins import WinWords
from retro.ui.video.piles import COLUMN, STOCK, TOP, Anchor, Fan, PileBoard

WASTE = "waste"
COLUMNS = tuple(f"column.{number}" for number in range(1, 8))


# The rules. A move is the name of the place that its card leaves.


class Position(NamedTuple):
    stock: tuple
    waste: tuple
    columns: tuple


def deal(number):
    cards = shuffled(number)
    return Position(cards[:35:-1], cards[35:36], tuple(cards[at:35:7] for at in range(7)))


def top(position, place):
    pile = position.stock if place == STOCK else position.columns[COLUMNS.index(place)]
    if not pile:
        raise Refusal("The stock is used up" if place == STOCK else "That column is clear")
    return pile[-1]


def fits(card, position):
    base = rank(position.waste[-1])
    return base != KING and abs(rank(card) - base) == 1


def play(position, place):
    card = top(position, place)
    stock, waste, columns = position
    if place == STOCK:
        return Position(stock[:-1], (*waste, card), columns)
    if not fits(card, position):
        raise Refusal(f"{name(card)} does not go on {name(waste[-1])}")
    columns = tuple(column[:-1] if column[-1:] == (card,) else column for column in columns)
    return Position(stock, (*waste, card), columns)


# What a click means. Selection, UNDO, practice and statistics come with Hand and WinTable.


class GolfHand(Hand):
    TARGETS = frozenset((STOCK, WASTE, *COLUMNS, TABLE, UNDO))

    @classmethod
    def dealt(cls, number, rules):
        if isinstance(number, str):
            raise OtherGame("Golf has no deal files")
        return cls(deal=number, position=deal(number))

    def move_for(self, button, target):
        if target == WASTE:
            return self.selected
        if target == STOCK or button == RIGHT:
            return target
        if self.selected not in (None, target):
            raise Refusal("A card goes only to the waste")
        return None

    def lift(self, place):
        if place == WASTE:
            raise Refusal("Nothing leaves the waste")
        return (top(self.position, place),)

    def play(self, move):
        position = play(self.position, move)
        return position, not any(position.columns)

    def cards(self):
        stock, waste, columns = self.position
        return "/".join(map(" ".join, (stock, waste, *columns)))

    def remark(self):
        stock, _, columns = self.position
        playable = any(fits(column[-1], self.position) for column in columns if column)
        return "" if stock or playable or self.over else "No move is left"


class GolfTable(WinTable):
    HAND, TITLE = GolfHand, "Golf"


# Where the piles lie. Painting, dragging, dropping and motion come with PileBoard.


class GolfBoard(PileBoard):
    ANCHORS = {
        STOCK: Anchor(2, TOP),
        WASTE: Anchor(2, 60, shows=3),
        **{column: Anchor(50 + 38 * at, TOP, COLUMN) for at, column in enumerate(COLUMNS)},
    }
    KEYS = {"d": STOCK, "t": WASTE, **dict(zip("1234567", COLUMNS, strict=True))}

    def fans(self, hand):
        stock, waste, columns = hand.position
        fans = {place: Fan(up=cards) for place, cards in zip(COLUMNS, columns, strict=True)}
        return fans | {STOCK: Fan(down=stock), WASTE: Fan(up=waste)}


class GolfWords(WinWords):
    WELCOME = Page("Golf", "6S → 7H ← 8C", "Clear the columns onto the waste.")

    def help(self, table):
        goal = "Clear the columns onto the waste, a rank up or down at a time."
        return (Page("The goal", "6S → 7H ← 8C", goal, "The stock deals once through."),)


GAME = Game(GolfTable(), GolfBoard(), GolfWords())
