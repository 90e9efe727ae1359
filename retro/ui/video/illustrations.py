"""The pictures in windows: a table in miniature, or a row of cards and signs.

A row is written as words:

    7H  7H/6S   a card, or a pile      s7H  s7H:$5   a small card, or one that has been scored
    ##  []      a back, an empty pile  s[]  sXX      a small box that is live, or dead
    _           a gap                  anything else is a sign, such as an arrow
"""

from retro.geometry import WIDTH, Rect
from retro.ui.shell.window import MARGIN, Diagram
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import CARD_H, CARD_W, SMALL_H, SMALL_W
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, BLUE, GREEN, LIGHT_GREEN, WHITE, YELLOW

DIAGRAM_H = 78
ROW_H = 56
GAP = 4
FOOT = 5  # Between a picture and the text under it.
MINIATURE_W, MINIATURE_H = 13, 16  # A card in a diagram.
FACE_STRIP, BACK_STRIP = 9, 3  # How much shows of a covered card.

# The words of a row.
EMPTY_PILE = "[]"
CARD_BACK = "##"
SPACER = "_"
SMALL_PREFIX = "s"
CROSSED_OUT = "XX"


def height(picture: str | Diagram) -> int:
    """The room that a picture takes in its window."""
    if isinstance(picture, Diagram):
        return DIAGRAM_H
    if not picture:
        return 0
    tallest = max(_pile_height(word) for word in picture.split())
    return ROW_H if tallest < ROW_H else GAP + tallest + FOOT


def paint(screen: Image, picture: str | Diagram, top: int, back: str) -> None:
    """A diagram or a row, from `top` down. `back` names the card back to use."""
    if isinstance(picture, Diagram):
        _paint_diagram(screen, picture, top)
    else:
        _paint_row(screen, picture.split(), top + (height(picture) - FOOT) // 2, back)


def _paint_diagram(screen: Image, diagram: Diagram, top: int) -> None:
    """A strip of felt with tiny cards on it, and tags that name them."""
    screen.rect(MARGIN, top, WIDTH - 2 * MARGIN, DIAGRAM_H - FOOT, GREEN)
    for x, y, kind in diagram.cards:
        rect = Rect(x, top + y, MINIATURE_W, MINIATURE_H)
        if kind != "empty":
            screen.rect(*rect.grown(-1), WHITE)
        if kind == "down":
            screen.rect(*rect.grown(-2), BLUE)
        ink.outline(screen, rect, LIGHT_GREEN if kind == "empty" else BLACK)
    for x, y, label in diagram.labels:
        ink.tag(screen, x, top + y, label)


def _paint_row(screen: Image, words: list[str], middle: int, back: str) -> None:
    """The cards and signs that the words stand for, centred across the screen at this height."""
    whole_width = sum(_width(word) + GAP for word in words) - GAP
    x = (WIDTH - whole_width) // 2
    for word in words:
        if _is_large(word):
            _paint_large(screen, word, x, middle - _pile_height(word) // 2, back)
        elif _is_small(word):
            _paint_small(screen, word, Rect(x, middle - SMALL_H // 2, SMALL_W, SMALL_H))
        else:
            sign = word.strip(SPACER)  # A spacer takes up room, but is not painted.
            ink.text(screen, x + GAP // 2, middle - ink.CAPITAL_H // 2, sign, YELLOW)
        x += _width(word) + GAP


def _paint_large(screen: Image, word: str, x: int, y: int, back: str) -> None:
    """An empty pile, or a pile of full-size cards such as "##/7H/6S", from `y` down."""
    if word == EMPTY_PILE:
        ink.outline(screen, Rect(x, y, CARD_W, CARD_H), LIGHT_GREEN)
        return
    for card in word.split("/"):
        ink.sprite(screen, x, y, atlas.CARDS[back if card == CARD_BACK else card])
        y += _strip(card)


def _pile_height(word: str) -> int:
    *covered, _ = word.split("/")
    return CARD_H + sum(_strip(card) for card in covered)


def _strip(card: str) -> int:
    """How much shows of a card that is covered."""
    return BACK_STRIP if card == CARD_BACK else FACE_STRIP


def _paint_small(screen: Image, word: str, rect: Rect) -> None:
    """A small card ("s7H"), an empty cell ("s[]") or a crossed-out one ("sXX"). A score after a
    colon ("s7H:$5") gives it a red border."""
    card, _, score = word.removeprefix(SMALL_PREFIX).partition(":")
    if card in atlas.SMALL_CARDS:
        ink.sprite(screen, rect.x, rect.y, atlas.SMALL_CARDS[card])
    elif card == CROSSED_OUT:
        ink.slot(screen, rect, label=None)
    else:
        ink.slot(screen, rect, label="")
    if score:
        ink.scored(screen, rect, score)


def _is_large(word: str) -> bool:
    """Whether a word of a row stands for full-size cards, or for their empty pile."""
    return word in (EMPTY_PILE, CARD_BACK) or word.split("/")[-1] in atlas.CARDS


def _is_small(word: str) -> bool:
    """Whether a word of a row stands for a small card or box."""
    return word.startswith(SMALL_PREFIX)


def _width(word: str) -> int:
    """How many pixels across a word of a row is painted."""
    if _is_large(word):
        return CARD_W
    return SMALL_W if _is_small(word) else ink.LETTER * len(word) + GAP
