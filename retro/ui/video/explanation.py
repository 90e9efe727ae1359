"""The page that says why a move was wrong: its words, the table in miniature, and the stock."""

from textwrap import wrap

from retro.geometry import WIDTH, Rect
from retro.rules.cards import Card, Cards, name
from retro.ui.explanation import Explanation
from retro.ui.video import atlas, ink, stock_row
from retro.ui.video.atlas import CARD_W
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, MESSAGE_H
from retro.ui.video.palette import BLACK, BLUE, GREEN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW

MARGIN = 4
COLUMNS = (WIDTH - 2 * MARGIN) // ink.LETTER
LINE_H = 9
SMALL_LINE_H = 8
TEXT_TOP = MESSAGE_H + SMALL_LINE_H + 3
STRIP_H = 10  # Of a card in the miniature: just its rank and suit.
FOLD_H = 3  # What is left of the cards in the middle of a long run.
PITCH = CARD_W + 2
HOME_X = WIDTH - 2 * PITCH
STOCK_X = 48
STOCK_PITCH = stock_row.HEIGHT + 3

Colours = dict[Card, int]


def paint(screen: Image, page: Explanation) -> None:
    """Paint all between the message line and the boxes. The table has the room that is left."""
    colours = dict.fromkeys(page.named, LIGHT_CYAN)
    if page.played:
        colours[page.played] = YELLOW
    screen.rect(0, MESSAGE_H, WIDTH, BAR_Y - MESSAGE_H, BLACK)
    ink.small(screen, WIDTH // 2, MESSAGE_H + 1, page.remark, YELLOW)
    table_top = _paint_words(screen, page, colours)
    table_foot = _paint_stocks(screen, page, colours)
    _paint_table(screen, page, Rect(0, table_top, WIDTH, table_foot - table_top), colours)


def _paint_words(screen: Image, page: Explanation, colours: Colours) -> int:
    """Paint the reason, with its cards' names in colour, and the better line. Return their foot."""
    y = TEXT_TOP
    for line in wrap(page.why, COLUMNS, break_on_hyphens=False):
        ink.text(screen, MARGIN, y, line, WHITE)
        for card, colour in colours.items():
            _pick_out(screen, y, line, name(card), colour)
        y += LINE_H
    for line in wrap(page.better, COLUMNS):
        ink.text(screen, MARGIN, y, line, LIGHT_GREEN)
        y += LINE_H
    return y + 1


def _pick_out(screen: Image, y: int, line: str, word: str, colour: int) -> None:
    for at in range(len(line)):
        if line.startswith(word, at):
            ink.text(screen, MARGIN + ink.LETTER * at, y, word, colour)


def _paint_stocks(screen: Image, page: Explanation, colours: Colours) -> int:
    """Paint the rows of the stock at the foot of the page, with a key to them. Return their top."""
    has_key = any(row.group > 1 for row in page.stocks)
    foot = BAR_Y - SMALL_LINE_H if has_key else BAR_Y
    top = foot - STOCK_PITCH * len(page.stocks)
    if has_key:
        ink.small_from(screen, STOCK_X, foot, stock_row.KEY, GREY)
    for number, row in enumerate(page.stocks):
        y = top + STOCK_PITCH * number
        for at, word in enumerate(row.label.split()):
            ink.small_from(screen, MARGIN, y + 3 + SMALL_LINE_H * at, word, WHITE)
        stock_row.paint(screen, row, STOCK_X, y, colours)
    return top - 2


def _paint_table(screen: Image, page: Explanation, felt: Rect, colours: Colours) -> None:
    """The piles, and beside them the foundations, two by two."""
    screen.rect(*felt, GREEN)
    screen.clip(*felt)
    top = felt.y + 2
    for at, (down, run) in enumerate(page.piles):
        room = Rect(2 + PITCH * at, top, CARD_W, felt.bottom - top)
        _paint_pile(screen, down, run, room, colours)
    middle = HOME_X + PITCH - 1
    ink.small(screen, middle, top, "home", BLACK)
    for at, card in enumerate(page.home):
        row, column = divmod(at, 2)
        y = top + SMALL_LINE_H + (STRIP_H + 2) * row
        _paint_strip(screen, card, HOME_X + PITCH * column, y, colours)
    if page.played:
        ink.small_until(screen, WIDTH - 2, felt.bottom - SMALL_LINE_H, "after your move", BLACK)
    screen.clip()


def _paint_pile(screen: Image, down: int, run: Cards, room: Rect, colours: Colours) -> None:
    """A count of the face-down cards, and the run, folded to the cards that matter if long."""
    x, y, _, _ = room
    if down:
        back = Rect(x, y, CARD_W, SMALL_LINE_H + 1)
        screen.rect(*back, BLUE)
        ink.small_in(screen, back, f"{down} down", WHITE)
        y = back.bottom
    if not down and not run:
        _paint_strip(screen, None, x, y, colours)
    fits = y + STRIP_H * len(run) < room.bottom
    is_folded = False
    for card in run:
        if fits or card in (run[0], run[-1]) or card in colours:
            _paint_strip(screen, card, x, y, colours)
            y += STRIP_H
            is_folded = False
        elif not is_folded:
            screen.rect(x, y, CARD_W, FOLD_H, WHITE)
            ink.shade(screen, Rect(x, y, CARD_W, FOLD_H), BLACK)
            y += FOLD_H
            is_folded = True


def _paint_strip(screen: Image, card: Card | None, x: int, y: int, colours: Colours) -> None:
    """The top edge of a card, in its colour if it has one, or the outline of an empty place."""
    if card is None:
        ink.outline(screen, Rect(x, y, CARD_W, STRIP_H), LIGHT_GREEN)
        return
    ink.sprite(screen, x, y, atlas.CARDS[card]._replace(h=STRIP_H), colours.get(card, WHITE))
    screen.rect(x, y + STRIP_H, CARD_W, 1, BLACK)
