"""The page that says why a move was wrong: its words, the table in miniature, and the stock."""

from collections.abc import Container, Iterator
from itertools import chain, groupby, pairwise

from retro.geometry import WIDTH, Rect
from retro.rules.cards import Card, Cards, name
from retro.ui.explanation import Explanation, StockRow
from retro.ui.video import atlas, ink, stock_row
from retro.ui.video.atlas import CARD_W
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, MESSAGE_H
from retro.ui.video.palette import BLACK, BLUE, GREEN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW

MARGIN = 4
SPACE = ink.LETTER // 2  # Narrow, to leave more of the page for the cards.
LINE_H = 9
SMALL_LINE_H = 8
TEXT_TOP = MESSAGE_H + SMALL_LINE_H + 3
STRIP_H = 10  # Of a card in the miniature: just its rank and suit.
FOLD_H = 3  # What is left of the cards in the middle of a long run.
PITCH = CARD_W + 2
HOME_X = WIDTH - 2 * PITCH
HOME_PITCH = STRIP_H + 2
STOCK_X = 52
STOCK_PITCH = stock_row.HEIGHT + 3
SHIFT_KEY = "the stock, dealt in threes: bright cards come up, grey do not"
UNSEEN_KEY = "each ? is a card that you had not seen yet"

Colours = dict[Card, int]


def paint(screen: Image, page: Explanation) -> None:
    """Paint all between the message line and the boxes. The table has the room that is left."""
    colours = dict.fromkeys(page.advised, LIGHT_GREEN) | dict.fromkeys(page.named, LIGHT_CYAN)
    if page.played:
        colours[page.played] = YELLOW
    screen.rect(0, MESSAGE_H, WIDTH, BAR_Y - MESSAGE_H, BLACK)
    ink.small(screen, WIDTH // 2, MESSAGE_H + 1, page.remark, YELLOW)
    table_top = _paint_words(screen, page, colours)
    table_foot = _paint_stocks(screen, page, colours)
    _paint_table(screen, page, Rect(0, table_top, WIDTH, table_foot - table_top), colours)


def _paint_words(screen: Image, page: Explanation, colours: Colours) -> int:
    """Paint the reason, with its cards' names in colour, and the better line. Return their foot."""
    y = _paint_paragraph(screen, TEXT_TOP, page.why, WHITE, colours)
    return _paint_paragraph(screen, y + 1, page.better, LIGHT_GREEN, colours={}) + 1


def _paint_paragraph(screen: Image, y: int, words: str, plain: int, colours: Colours) -> int:
    """Paint words across the page, with the names of some cards in colour. Return their foot."""
    by_name = {name(card): colour for card, colour in colours.items()}
    x = MARGIN
    for word in words.split():
        width = ink.LETTER * len(word)
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + LINE_H
        ink.text(screen, x, y, word, by_name.get(word.rstrip(".,:"), plain))
        x += width + SPACE
    return y + LINE_H


def _paint_stocks(screen: Image, page: Explanation, colours: Colours) -> int:
    """Paint the rows of the stock at the foot of the page, with a key to them. Return their top."""
    key = _key_to(page.stocks)
    foot = BAR_Y - SMALL_LINE_H if key else BAR_Y
    top = foot - STOCK_PITCH * len(page.stocks)
    ink.small(screen, WIDTH // 2, foot, key, GREY)
    if len(page.stocks) > 1:  # Picking out more cards would hide the one that has shifted.
        colours = {card: colours[card] for card in page.named}
    for number, row in enumerate(page.stocks):
        y = top + STOCK_PITCH * number
        for at, line in enumerate(row.label.splitlines()):
            ink.small_from(screen, 2, y + 3 + SMALL_LINE_H * at, line, WHITE)
        stock_row.paint(screen, row, STOCK_X, y, colours)
    return top - 2


def _key_to(stocks: tuple[StockRow, ...]) -> str:
    if len(stocks) > 1:
        return SHIFT_KEY
    return UNSEEN_KEY if any(None in row.cards for row in stocks) else ""


def _paint_table(screen: Image, page: Explanation, felt: Rect, colours: Colours) -> None:
    """The piles, and beside them the foundations, two by two."""
    screen.rect(*felt, GREEN)
    screen.clip(*felt)
    top = felt.y + 2
    for at in range(len(page.piles)):
        _paint_pile(screen, page, at, Rect(2 + PITCH * at, top, CARD_W, felt.bottom - top), colours)
    ink.small(screen, HOME_X + PITCH - 1, top, "home", BLACK)
    for at, card in enumerate(page.home):
        row, column = divmod(at, 2)
        y = top + SMALL_LINE_H + HOME_PITCH * row
        _paint_strip(screen, card, HOME_X + PITCH * column, y, colours)
    y = top + SMALL_LINE_H + HOME_PITCH * 2
    if page.aside:
        whereabouts, card = page.aside
        ink.small_until(screen, HOME_X + CARD_W, y + 4, whereabouts, BLACK)
        _paint_strip(screen, card, HOME_X + PITCH, y + 2, colours)
        y += HOME_PITCH + 2
    caption_y = felt.bottom - SMALL_LINE_H
    if page.played and y <= caption_y:
        ink.small_until(screen, WIDTH - 2, caption_y, "after your move", BLACK)
    screen.clip()


def _paint_pile(screen: Image, page: Explanation, at: int, room: Rect, colours: Colours) -> None:
    """A count of a pile's face-down cards, its run, and the place that the moved card left."""
    down, run = page.piles[at]
    x, y, _, _ = room
    if down:
        back = Rect(x, y, CARD_W, SMALL_LINE_H + 1)
        screen.rect(*back, BLUE)
        ink.small_in(screen, back, f"{down} down", WHITE)
        y = back.bottom
    if not down and not run:
        _paint_strip(screen, None, x, y, colours)
    for card in _fitted(run, page, room.bottom - y):
        if card:
            _paint_strip(screen, card, x, y, colours)
        else:
            screen.rect(x, y, CARD_W, FOLD_H, WHITE)
            ink.shade(screen, Rect(x, y, CARD_W, FOLD_H), BLACK)
        y += _height(card)
    if at == page.came_from and page.played and not run:
        place = Rect(x, y, CARD_W, STRIP_H)
        ink.outline(screen, place, YELLOW)
        ink.small_in(screen, place, "from", YELLOW)


def _fitted(run: Cards, page: Explanation, height: int) -> list[Card | None]:
    """As much of a run as fits, with None for each fold. The reason's cards are the last to go."""
    host = [card for card, guest in pairwise(run) if guest == page.played]
    wanted = [(page.played, *page.named), run[-1:], host, page.advised, run[:1], run]
    while True:
        shown = list(_folded(run, set(chain(*wanted))))
        if sum(map(_height, shown)) <= height or len(wanted) == 1:
            return shown
        wanted.pop()


def _folded(run: Cards, kept: Container[Card | None]) -> Iterator[Card | None]:
    for is_kept, cards in groupby(run, key=lambda card: card in kept):
        yield from cards if is_kept else [None]


def _height(card: Card | None) -> int:
    return STRIP_H if card else FOLD_H


def _paint_strip(screen: Image, card: Card | None, x: int, y: int, colours: Colours) -> None:
    """The top edge of a card, in its colour if it has one, or the outline of an empty place."""
    if card is None:
        ink.outline(screen, Rect(x, y, CARD_W, STRIP_H), LIGHT_GREEN)
        return
    ink.sprite(screen, x, y, atlas.CARDS[card]._replace(h=STRIP_H), colours.get(card, WHITE))
    screen.rect(x, y + STRIP_H, CARD_W, 1, BLACK)
