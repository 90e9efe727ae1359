"""Painting primitives: text, cards, frames and boxes."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from retro.geometry import Rect
from retro.ui.video import atlas, palette
from retro.ui.video.atlas import Sprite
from retro.ui.video.layout import Box
from retro.ui.video.palette import BLACK, CLEAR, LIGHT_BLUE, LIGHT_CYAN, SCORING_RED, WHITE, YELLOW

if TYPE_CHECKING:
    from pyxel import Font
    from pyxel import Image as Image
else:  # Replaying and solving import the games, and must work without Pyxel.
    Font = Image = object

LETTER = 8  # The large font's width and height,
CAPITAL_H = 7  # of which a capital fills this much.
SMALL_LETTER = 6  # The small font's height.
_DRAWN = atlas.LETTERS | {atlas.THIN_SPACE}
_DASH, _DASH_PITCH = 3, 5  # Of the focus's frame.
_DASH_THICKNESS = 2
_LINE_W = 310  # The room for a line of words across the screen.
_TAG_SIDE, _TAG_TOP = 3, 2  # The margins beside a tag's words, and above and below them.
_SCORE_BAND_H, _BLANK_BAND_H = 8, 2  # The red band on a scored card, with a label and without.
_SLOT_RANK_Y, _SLOT_SUIT_Y = 8, 18  # From the top of an empty cell's outline.
_KEY_W = 10  # What a box's hotkey takes from the room for its label.


@cache
def _font(name: str) -> Font:
    import pyxel

    return pyxel.Font(str(atlas.ASSETS.with_name(f"{name}.bdf")))


def blank(w: int, h: int) -> Image:
    """A new image that is see-through all over."""
    import pyxel

    image = pyxel.Image(w, h)
    image.cls(CLEAR)
    return image


def sprite(screen: Image, x: int, y: int, art: Sprite, white_as: int = WHITE) -> None:
    """Paint a sprite, with another colour instead of its white if one is given."""
    if white_as == WHITE:
        screen.blt(x, y, *art, CLEAR)
        return
    screen.pal(WHITE, white_as)
    screen.blt(x, y, *art, CLEAR)
    screen.pal()


def stamp(screen: Image, rect: Rect, paint: Callable[..., None], *details: Hashable) -> None:
    """A faster `paint(screen, rect, *details)`: paint once into a cached image, and copy that to
    the screen each time."""
    image = _stamp(rect.w, rect.h, paint, details)
    screen.blt(rect.x, rect.y, image, 0, 0, rect.w, rect.h, CLEAR)


@lru_cache(maxsize=200)
def _stamp(w: int, h: int, paint: Callable[..., None], details: tuple[Hashable, ...]) -> Image:
    """A new image of this size, painted by `paint`."""
    image = blank(w, h)
    paint(image, Rect(0, 0, w, h), *details)
    return image


def text(screen: Image, x: int, y: int, words: str, colour: int) -> None:
    """Words in the large font. A letter that it lacks shows as a question mark."""
    if not _DRAWN.issuperset(words):
        words = "".join(letter if letter in _DRAWN else "?" for letter in words)
    screen.text(x, y, words, colour, _font("large"))


def centred(screen: Image, x: int, y: int, words: str, colour: int, room: int = _LINE_W) -> None:
    """Large words, centred on x. If they are wider than their room, their spaces are halved."""
    width = LETTER * len(words)
    if width > room:
        width = _thinned_width(words)
        words = words.replace(" ", atlas.THIN_SPACE)
    text(screen, x - width // 2, y, words, colour)


def _thinned_width(words: str) -> int:
    """The width of large words whose spaces are halved."""
    return LETTER * len(words) - LETTER // 2 * words.count(" ")


def enlarged(screen: Image, x: int, y: int, words: str, colour: int, scale: int) -> None:
    """Large words at so many times their size, centred on x and y."""
    if not words:
        return
    width = LETTER * len(words)
    image = blank(width, LETTER)
    text(image, 0, 0, words, colour)
    screen.blt(x - width // 2, y - LETTER // 2, image, 0, 0, width, LETTER, CLEAR, scale=scale)


def small(screen: Image, x: int, y: int, words: str, colour: int) -> None:
    """Small capitals, centred on x."""
    small_from(screen, x - small_width(words) // 2, y, words, colour)


def small_from(screen: Image, left: int, y: int, words: str, colour: int) -> None:
    """Small capitals that begin at `left`."""
    screen.text(left, y, words.upper(), colour, _font("small"))


def small_until(screen: Image, right: int, y: int, words: str, colour: int) -> None:
    """Small capitals that end at `right`."""
    small_from(screen, right - small_width(words), y, words, colour)


def small_width(words: str) -> int:
    """The width of words in small capitals, without the one-pixel gap after the last letter."""
    return _font("small").text_width(words.upper()) - 1


def tag(screen: Image, x: int, y: int, words: str, colour: int = YELLOW) -> None:
    """Small black words on a coloured rectangle. They are centred on x, and their top is at y."""
    width = small_width(words)
    left = x - width // 2 - _TAG_SIDE
    rect = Rect(left, y - _TAG_TOP, width + 2 * _TAG_SIDE, SMALL_LETTER + 2 * _TAG_TOP)
    screen.rect(*rect, colour)
    screen.rectb(*rect, BLACK)
    small(screen, x, y, words, BLACK)


def shade(screen: Image, rect: Rect, colour: int, share: float = 0.5) -> None:
    """Paint this share of a rectangle's pixels, in an even pattern."""
    screen.dither(share)
    screen.rect(*rect, colour)
    screen.dither(1)


def outline(screen: Image, rect: Rect, colour: int) -> None:
    """A rectangle's edge without its four corner pixels, so that it looks rounded like a card."""
    x, y, w, h = rect
    for top in (y, y + h - 1):
        screen.rect(x + 1, top, w - 2, 1, colour)
    for left in (x, x + w - 1):
        screen.rect(left, y + 1, 1, h - 2, colour)


def mark(screen: Image, rect: Rect, colour: int) -> None:
    """A thick coloured frame with a black lining, so that it shows on any monitor."""
    screen.rectb(*rect, BLACK)
    screen.rectb(*rect.grown(1), colour)
    outline(screen, rect.grown(2), colour)


def focus(screen: Image, rect: Rect) -> None:
    """The frame round what the keyboard points at: black and white dashes, unlike any other
    mark."""
    frame = rect.grown(1)
    inner_right = frame.right - _DASH_THICKNESS
    inner_bottom = frame.bottom - _DASH_THICKNESS
    screen.rectb(*rect, BLACK)
    screen.rectb(*frame, BLACK)
    for x in range(frame.x, inner_right, _DASH_PITCH):
        screen.rect(x, frame.y, _DASH, _DASH_THICKNESS, WHITE)
        screen.rect(x, inner_bottom, _DASH, _DASH_THICKNESS, WHITE)
    for y in range(frame.y, inner_bottom, _DASH_PITCH):
        screen.rect(frame.x, y, _DASH_THICKNESS, _DASH, WHITE)
        screen.rect(inner_right, y, _DASH_THICKNESS, _DASH, WHITE)


def box(screen: Image, box: Box, lit: bool) -> None:
    """A raised button, which is lit while it is pointed at."""
    stamp(screen, box.rect, _box, box.label, box.dimmed, lit, box.key)


def face_of(rect: Rect) -> Rect:
    """The flat part of a box, inside its edge and its bevel."""
    return rect.grown(-2)


def _box(screen: Image, rect: Rect, label: str, dimmed: bool, lit: bool, key: str) -> None:
    """A button's black edge, its bevel, its face and its words. A dimmed one's words are faint."""
    bevel = rect.grown(-1)
    face = face_of(rect)
    colour = WHITE if lit and not dimmed else palette.GREY
    outline(screen, rect, BLACK)
    screen.rect(*bevel, palette.DARK_GREY)
    screen.rect(bevel.x, bevel.y, bevel.w - 1, bevel.h - 1, WHITE)
    screen.rect(*face, colour)
    _label(screen, face, label, key)
    if dimmed:
        shade(screen, face, colour)


def _label(screen: Image, face: Rect, label: str, key: str) -> None:
    """A box's label in one line or two, with its hotkey, if it has one, on the right.

    Two lines are both small, unless they are a "Name:" and its value, which is large.
    """
    if key:
        small_in(screen, face._replace(x=face.right - _KEY_W, w=_KEY_W), key, palette.BLUE)
        face = face._replace(w=face.w - _KEY_W)
    first, _, second = label.partition("\n")
    if second:
        _label_line(screen, upper_half(face), first, prefers_large=False)
        _label_line(screen, lower_half(face), second, prefers_large=first.endswith(":"))
    else:
        _label_line(screen, face, first, prefers_large=True)


def _label_line(screen: Image, room: Rect, words: str, prefers_large: bool) -> None:
    """Black words in the middle of their room: large if preferred and they fit, or else small."""
    fits_large = prefers_large and _thinned_width(words) < room.w
    if fits_large or not words.isascii():  # The small font has no arrows or suits.
        x, _ = room.centre
        centred(screen, x, room.y + (room.h - CAPITAL_H) // 2, words, BLACK, room.w - LETTER)
    else:
        small_in(screen, room, words)


def upper_half(face: Rect) -> Rect:
    """The room for the first of two lines on a box."""
    return Rect(face.x, face.y + 1, face.w, LETTER)


def lower_half(face: Rect) -> Rect:
    """The room for the second of two lines on a box."""
    return Rect(face.x, face.bottom - 1 - LETTER, face.w, LETTER)


def plate(screen: Image, room: Rect, words: str, colour: int) -> None:
    """Small words in a colour on a black plate, which stands out from a box on any monitor."""
    screen.rect(room.x + 1, room.y, room.w - 2, room.h, BLACK)
    small_in(screen, room, words, colour)


def small_in(screen: Image, room: Rect, words: str, colour: int = BLACK) -> None:
    """Small words in the middle of their room."""
    x, y = room.centre
    small(screen, x, y - SMALL_LETTER // 2, words, colour)


def scored(screen: Image, rect: Rect, label: str) -> None:
    """Mark a small card as scored: a red border, with any label on a red band at its foot. The band
    shows even on a monitor that has no red."""
    inside = rect.grown(-1)
    band_h = _SCORE_BAND_H if label else _BLANK_BAND_H
    band_top = rect.bottom - band_h
    middle, _ = rect.centre
    outline(screen, rect, SCORING_RED)
    screen.rect(inside.x, inside.y, inside.w, 1, SCORING_RED)  # It thickens the top edge.
    screen.rect(inside.x, band_top, inside.w, band_h, SCORING_RED)
    small(screen, middle, band_top + 1, label, BLACK)


def slot(screen: Image, rect: Rect, label: str | None) -> None:
    """An empty cell for a small card, showing the rank and suit in `label`, such as "7♥". If
    `label` is None, no card can go there, and the cell is crossed out."""
    edge = rect.grown(-1)
    inside = edge.grown(-1)
    if label is None:
        outline(screen, edge, LIGHT_BLUE)
        screen.line(inside.x, inside.y, inside.right - 1, inside.bottom - 1, LIGHT_BLUE)
        screen.line(inside.right - 1, inside.y, inside.x, inside.bottom - 1, LIGHT_BLUE)
        return
    screen.rect(*inside, BLACK)
    outline(screen, edge, LIGHT_CYAN)
    rank, suit = label[:-1], label[-1:]
    middle = edge.x + rect.w // 2
    centred(screen, middle, edge.y + _SLOT_RANK_Y, rank, LIGHT_CYAN)
    centred(screen, middle, edge.y + _SLOT_SUIT_Y, suit, LIGHT_CYAN)
