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

_DRAWN = atlas.LETTERS | {atlas.THIN_SPACE}


@cache
def _font(name: str) -> Font:
    import pyxel

    return pyxel.Font(str(atlas.ASSETS.with_name(f"{name}.bdf")))


def blank(w: int, h: int) -> Image:
    import pyxel

    image = pyxel.Image(w, h)
    image.cls(CLEAR)
    return image


def sprite(screen: Image, x: int, y: int, art: Sprite, white_as: int = WHITE) -> None:
    if white_as == WHITE:
        screen.blt(x, y, *art, CLEAR)
        return
    screen.pal(WHITE, white_as)
    screen.blt(x, y, *art, CLEAR)
    screen.pal()


def stamp(screen: Image, rect: Rect, paint: Callable[..., None], *details: Hashable) -> None:
    """What `paint(image, rect, *details)` paints, in one blit from the second time on."""
    screen.blt(rect.x, rect.y, _stamp(rect.w, rect.h, paint, details), 0, 0, rect.w, rect.h, CLEAR)


@lru_cache(maxsize=200)
def _stamp(w: int, h: int, paint: Callable[..., None], details: tuple[Hashable, ...]) -> Image:
    paint(image := blank(w, h), Rect(0, 0, w, h), *details)
    return image


def text(screen: Image, x: int, y: int, words: str, colour: int) -> None:
    if not _DRAWN.issuperset(words):
        words = "".join(letter if letter in _DRAWN else "?" for letter in words)
    screen.text(x, y, words, colour, _font("large"))


def centred(screen: Image, x: int, y: int, words: str, colour: int, room: int = 310) -> None:
    """Words that would crowd their room are set closer together."""
    width = 8 * len(words)
    if width > room:
        width, words = width - 4 * words.count(" "), words.replace(" ", atlas.THIN_SPACE)
    text(screen, x - width // 2, y, words, colour)


def enlarged(screen: Image, x: int, y: int, words: str, colour: int, scale: int) -> None:
    """Centred on x and y."""
    if words:
        text(image := blank(8 * len(words), 8), 0, 0, words, colour)
        screen.blt(x - 4 * len(words), y - 4, image, 0, 0, image.width, 8, CLEAR, scale=scale)


def small(screen: Image, x: int, y: int, words: str, colour: int) -> None:
    """Small capitals, centred on x."""
    screen.text(x - small_width(words) // 2, y, words.upper(), colour, _font("small"))


def small_width(words: str) -> int:
    return _font("small").text_width(words.upper()) - 1


def tag(screen: Image, x: int, y: int, words: str, colour: int = YELLOW) -> None:
    """A small label on a ground of its own, centred on x."""
    width = small_width(words)
    rect = Rect(x - width // 2 - 3, y - 2, width + 6, 10)
    screen.rect(*rect, colour)
    screen.rectb(*rect, BLACK)
    small(screen, x, y, words, BLACK)


def shade(screen: Image, rect: Rect, colour: int, share: float = 0.5) -> None:
    screen.dither(share)
    screen.rect(*rect, colour)
    screen.dither(1)


def outline(screen: Image, rect: Rect, colour: int) -> None:
    """A card's rounded edge."""
    x, y, w, h = rect
    for top in (y, y + h - 1):
        screen.rect(x + 1, top, w - 2, 1, colour)
    for left in (x, x + w - 1):
        screen.rect(left, y + 1, 1, h - 2, colour)


def mark(screen: Image, rect: Rect, colour: int) -> None:
    """A thick frame, which shows on any monitor."""
    screen.rectb(*rect, BLACK)
    screen.rectb(*rect.grown(1), colour)
    outline(screen, rect.grown(2), colour)


def focus(screen: Image, rect: Rect) -> None:
    """Black and white dashes, unlike any other mark."""
    screen.rectb(*rect, BLACK)
    screen.rectb(*rect.grown(1), BLACK)
    x, y, w, h = rect.grown(1)
    for across in range(x, x + w - 2, 5):
        screen.rect(across, y, 3, 2, WHITE)
        screen.rect(across, y + h - 2, 3, 2, WHITE)
    for down in range(y, y + h - 2, 5):
        screen.rect(x, down, 2, 3, WHITE)
        screen.rect(x + w - 2, down, 2, 3, WHITE)


def box(screen: Image, box: Box, lit: bool) -> None:
    stamp(screen, box.rect, _box, box.label, box.dimmed, lit, box.key)


def _box(screen: Image, rect: Rect, label: str, dimmed: bool, lit: bool, key: str) -> None:
    """A raised button. A label goes small if it is wide or in two lines, but for a name's value."""
    x, y, w, h = rect.grown(-1)
    face = WHITE if lit and not dimmed else palette.GREY
    outline(screen, Rect(x, y, w, h), BLACK)
    screen.rect(x + 1, y + 1, w - 2, h - 2, palette.DARK_GREY)
    screen.rect(x + 1, y + 1, w - 3, h - 3, WHITE)
    screen.rect(x + 2, y + 2, w - 4, h - 4, face)
    if key:
        small(screen, x + w - 7, y + 8, key, palette.BLUE)
    middle, lines = x + w // 2 - 4 * bool(key), label.split("\n")
    two = len(lines) > 1
    for top, line in zip((y + 3, y + 11) if two else (y + 7,), lines, strict=True):
        is_value = label.endswith(f":\n{line}")
        if line.isascii() and ((two and not is_value) or 8 * len(line) > w - 4):
            small(screen, middle, top + (not two), line, BLACK)
        else:
            centred(screen, middle, top - two, line, BLACK, w - 8 - 18 * bool(key))
    if dimmed:
        shade(screen, Rect(x + 2, y + 2, w - 4, h - 4), face)


def scored(screen: Image, rect: Rect, label: str) -> None:
    """A red border. Its foot, with the label on it, shows on a monitor that has no red."""
    outline(screen, rect, SCORING_RED)
    foot = 8 if label else 2
    screen.rect(rect.x + 1, rect.y + 1, rect.w - 2, 1, SCORING_RED)
    screen.rect(rect.x + 1, rect.y + rect.h - foot, rect.w - 2, foot, SCORING_RED)
    small(screen, rect.centre[0], rect.y + rect.h - 7, label, BLACK)


def slot(screen: Image, rect: Rect, label: str | None) -> None:
    """The place of a small card. A dead one has no label, not even an empty one."""
    x, y, w, h = rect.grown(-1)
    if label is None:
        outline(screen, Rect(x, y, w, h), LIGHT_BLUE)
        screen.line(x + 1, y + 1, x + w - 2, y + h - 2, LIGHT_BLUE)
        screen.line(x + w - 2, y + 1, x + 1, y + h - 2, LIGHT_BLUE)
        return
    screen.rect(x + 1, y + 1, w - 2, h - 2, BLACK)
    outline(screen, Rect(x, y, w, h), LIGHT_CYAN)
    centred(screen, x + 11, y + 8, label[:-1], LIGHT_CYAN)
    centred(screen, x + 11, y + 18, label[-1:], LIGHT_CYAN)
